import csv
import io

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from spacy_hindi_ner.corpus.tables import TableWriter, read_rows, read_table
from spacy_hindi_ner.errors import InputError

# Sita, Gita came. Mohan went.
ROWS = [{"id": "1", "text": "सीता, गीता आईं"}, {"id": "2", "text": "मोहन गया"}]


def read(tmp_path, content, **settings):
    path = tmp_path / "a.csv"
    path.write_bytes(content.encode())
    return list(read_table(path, ["text"], **settings))


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n1,"सीता, गीता आईं"\n2,मोहन गया\n',
        "id;text\r\n1;सीता, गीता आईं\r\n2;मोहन गया",
        "id\t TEXT \n1\tसीता, गीता आईं\n\n\t\n2\tमोहन गया\n",
        "sep=;\nNews, 2024;;\n;;\nid;Text;\n1;सीता, गीता आईं;\n2;मोहन गया;\n",
        'id, "text"\n1, "सीता, गीता आईं"\n2, मोहन गया\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    assert [row for _, row in read(tmp_path, content)] == ROWS


def test_one_column_keeps_its_commas(tmp_path):
    rows = read(tmp_path, 'text\na, b; c\n"d, e"\n')
    assert rows == [(2, {"text": "a, b; c"}), (3, {"text": "d, e"})]


def test_bad_rows_are_named_and_the_rest_are_read(tmp_path):
    errors = []
    rows = read(tmp_path, 'id,text\n1,"two\nlines"\n2,a,b\n3,fine\n', on_error=errors.append)
    assert [(line, row["id"]) for line, row in rows] == [(2, "1"), (5, "3")]
    assert "a.csv:4: has 3 cells" in str(errors[0])


@pytest.mark.parametrize(
    "content",
    [
        'id,text\n1,fine\n2,"he said "no"\nMohan, come"\n3,late\n',
        'id;text\n1;fine\n2;"open\nMohan; come\n',
        'id\ttext\tnote\n1\tfine\tx\n2\t"he said "no"\nMohan came"\tx\n',
    ],
)
def test_a_broken_quote_ends_the_table(tmp_path, content):
    errors = []
    assert [row["id"] for _, row in read(tmp_path, content, on_error=errors.append)] == ["1"]
    assert len(errors) == 1
    assert "a.csv:3: has a double quote" in str(errors[0])


@pytest.mark.parametrize(
    "content",
    [
        "author,kind\nMohan,text\nSita,audio\n",
        "author;body\nMohan;Sita, text\n",
        ",author,kind\n0,Mohan,text\n",
        'id;body\n1;"a\nMohan,text\nb"\n',
        "body\ntext\nMohan\n",
    ],
)
def test_a_row_of_data_is_not_taken_for_the_header(tmp_path, content):
    with pytest.raises(InputError, match=r"a\.csv:1: has no column named 'text'\. Line [23] "):
        read(tmp_path, content)


def test_a_title_may_hold_quotes(tmp_path):
    assert read(tmp_path, '"News" of May\nid,text\n1,a\n') == [(3, {"id": "1", "text": "a"})]


def test_a_column_can_be_named_with_its_spaces(tmp_path):
    (tmp_path / "a.csv").write_text("id,Body \n1,a\n")
    assert list(read_table(tmp_path / "a.csv", ["Body "])) == [(2, {"id": "1", "Body ": "a"})]


def test_quotes_in_an_unquoted_tsv_are_text(tmp_path):
    assert read(tmp_path, 'id\ttext\n1\t"No," she said\n')[0][1]["text"] == '"No," she said'


def test_a_missing_column_is_named(tmp_path):
    with pytest.raises(InputError, match=r"no column named 'text'.*id,body"):
        read(tmp_path, "id,body\n1,x\n")


def test_columns_of_one_name_are_all_kept(tmp_path):
    (_, row), *_ = read(tmp_path, ",Text,text,a,a\n1,2,3,4,5\n")
    assert row == {"column_1": "1", "Text": "2", "text": "3", "a": "4", "a_5": "5"}


def test_rows_need_no_header(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("Rao, K;PERSON\n\nPuri;LOCATION\n")
    assert list(read_rows(path)) == [(1, ["Rao, K", "PERSON"]), (3, ["Puri", "LOCATION"])]


@seed(1)
@settings(deadline=None, database=None)
@given(st.lists(st.text('कि ,;\t"\n'), max_size=5), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_writes_is_read_back(tmp_path_factory, texts, delimiter):
    content = io.StringIO()
    csv.writer(content, delimiter=delimiter).writerows([("id", "text"), *enumerate(texts)])
    rows = read(tmp_path_factory.getbasetemp(), content.getvalue())
    assert [row["text"] for _, row in rows] == texts


def test_a_formula_is_written_as_text():
    output = io.StringIO()
    TableWriter(output).write([{"a": "=1+1", "b": "-3.5", "c": " @x", "d": ["क"]}])
    assert list(csv.reader(output.getvalue().splitlines()))[1] == ["'=1+1", "-3.5", "' @x", '["क"]']
