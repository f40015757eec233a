import pytest

from spacy_hindi_ner.corpus.name_lists import read_name_list
from spacy_hindi_ner.errors import InputError


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [
        ("client.txt", "# ours\nAsha  Rao\n\nमोहन\n", {"CLIENT": ["Asha Rao", "मोहन"]}),
        ("client.csv", 'Asha Rao\n"Tata Sons, Ltd"\n', {"CLIENT": ["Asha Rao", "Tata Sons, Ltd"]}),
        ("client.csv", "\ufeffID;Name\r\n1;Asha Rao\r\n2;\r\n", {"CLIENT": ["Asha Rao"]}),
        ("all.tsv", "Label\tname\nBANK\tSBI\n\tAsha\n", {"BANK": ["SBI"], "ALL": ["Asha"]}),
        ("all.txt", "Our banks\nname\tlabel\nSBI\tBANK\n", {"BANK": ["SBI"]}),
        ("all.txt", "Name,Label\nSBI,BANK\n", {"BANK": ["SBI"]}),
        ("all.txt", "Tata Sons, Ltd\nAgra, UP\n", {"ALL": ["Tata Sons, Ltd", "Agra, UP"]}),
        (
            "all.json",
            '[\n "Asha",\n {"Name": "SBI", "label": "B"}]',
            {"ALL": ["Asha"], "B": ["SBI"]},
        ),
        ("all.json", '{\n "BANK": [\n  "SBI"\n ]\n}\n', {"BANK": ["SBI"]}),
        ("all.json", '{"label": "BANK", "names": ["SBI"]}', {"BANK": ["SBI"]}),
        ("all.jsonl", '{"name": "Asha", "id": 1}\n"Mohan"\n', {"ALL": ["Asha", "Mohan"]}),
        ("all.txt", '["Asha", "Mohan"]', {"ALL": ["Asha", "Mohan"]}),
    ],
)
def test_lists_as_people_save_them(tmp_path, file, text, expected):
    (tmp_path / file).write_text(text, "utf8", newline="")
    assert read_name_list(tmp_path / file) == expected


def test_a_given_label_wins(tmp_path):
    (tmp_path / "all.csv").write_text("name,label\nSBI,BANK\n")
    assert read_name_list(tmp_path / "all.csv", "CLIENT") == {"CLIENT": ["SBI"]}


def test_a_folder_is_a_list_for_each_file(tmp_path):
    (tmp_path / "person.txt").write_text("Asha\n")
    (tmp_path / "location.txt").write_text("Pune\n")
    (tmp_path / "organization.txt").write_text("")
    (tmp_path / "about.json").write_text('{"sources": ["census"]}')
    assert read_name_list(tmp_path) == {"PERSON": ["Asha"], "LOCATION": ["Pune"]}


@pytest.mark.parametrize(
    ("text", "message"), [("1,Asha\n2,Mohan\n", "no column named 'name'"), ("\n", "no names")]
)
def test_an_unusable_table_is_refused(tmp_path, text, message):
    (tmp_path / "client.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_name_list(tmp_path / "client.csv")


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("a.txt", "# ours\nAsha,client\nSBI\tBANK\n", ":2: .* looks like a name and a label"),
        ("a.jsonl", '{"name": "Asha"}\n{"who": "Mohan"}\n', ":2: is not a name"),
        ("a.json", "[7]", ":1: is not a name"),
        ("a.json", '{\n"BANK": ["SBI"\n}', ":3: is not valid JSON"),
        ("a.csv", "Asha\nName\nMohan\n", ":1: .* Line 2 has such a cell"),
    ],
)
def test_a_list_that_would_be_misread_is_refused(tmp_path, file, text, message):
    (tmp_path / file).write_text(text)
    with pytest.raises(InputError, match=file + message):
        read_name_list(tmp_path / file)
