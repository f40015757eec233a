import json

import pytest
import spacy
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from spacy_hindi_ner.corpus.formats import read_docs, read_labelled, write_labelled
from spacy_hindi_ner.corpus.labelled import WEIGHTS, Labelled, from_tags
from spacy_hindi_ner.errors import InputError
from spacy_hindi_ner.text.tokenizer import HindiTokenizer

TEXT = "सीता वर्मा पटना गई"  # Sita Verma went to Patna
SPANS = [(0, 10, "PER"), (11, 15, "LOC")]
OBJECTS = [{"start": s, "end": e, "label": label} for s, e, label in SPANS]
VALUES = [{"start": s, "end": e, "text": TEXT[s:e], "labels": [label]} for s, e, label in SPANS]
SSF = """<Story id="">
<Sentence id="">
0\t((\tSSF\t
1\t((\tNP\t<ne=PER>
1.1\t((\tNP\t<ne=INNER>
1.1.1\tसीता\t\t
\t))
1.2\tवर्मा\t\t
\t))
2\t((\tNP\t<fs ne='LOC'>
2.1\tपटना\t\t
\t))
3\tगई\t\t
\t))
</Sentence>
</Story>
"""


def task(text, values):
    return {"data": {"text": text}, "annotations": [{"result": [{"value": v} for v in values]}]}


SAMPLES = {
    "iob2": "सीता\tB-PER\nवर्मा\tI-PER\nपटना\tB-LOC\nगई\tO\n",
    "iob": "-DOCSTART- X O O\n\nसीता N I-NP I-PER\nवर्मा N I-NP I-PER\nपटना N I-NP I-LOC\nगई V O O",
    "bilou": "सीता B-PER\nवर्मा L-PER\nपटना U-LOC\nगई O\n \n",
    "numbered": "# id = O\n1\tसीता\tB-PER\t-\n2\tवर्मा\tI-PER\t-\n3\tपटना\tB-LOC\t-\n4\tगई\tO\t-\n",
    "from 0": "0 सीता B-PER\n1 वर्मा I-PER\n2 पटना B-LOC\n3 गई O\n",
    "run on": "41 सीता B-PER\n42 वर्मा I-PER\n43 पटना B-LOC\n44 गई O\n",
    "two numbers": "7 1 सीता B-PER\n7 2 वर्मा I-PER\n7 3 पटना B-LOC\n7 4 गई O\n",
    "padded": "\n# id 7\tdomain=hi\nसीता _ _ B-PER\nवर्मा _ _ I-PER\nपटना _ _ B-LOC\nगई _ _ O\n",
    "word-tag": "सीता/PER वर्मा/PER पटना/LOC गई/Other /OTHER\n",
    "ssf": SSF,
    "doccano": json.dumps({"text": TEXT, "label": SPANS}),
    "old doccano": json.dumps({"text": TEXT, "labels": SPANS[::-1]}),
    "prodigy": json.dumps({"text": TEXT, "spans": OBJECTS, "answer": "accept"})
    + '\n{"text": "x", "spans": [], "answer": "reject"}',
    "label studio": json.dumps([task(TEXT, VALUES), {"data": {"text": "x"}}], indent=2),
    "json-min": json.dumps([{"text": TEXT, "label": VALUES}]),
}


@pytest.fixture(scope="module")
def blank():
    nlp = spacy.blank("hi")
    nlp.tokenizer = HindiTokenizer(nlp.vocab)
    return nlp


def saved(tmp_path, content, encoding="utf-8"):
    path = tmp_path / "a.txt"
    path.write_bytes(content.encode(encoding))
    return path


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_each_format_is_told_by_its_content(tmp_path, name, encoding, end):
    path = saved(tmp_path, SAMPLES[name].replace("\n", end), encoding)
    assert [(r.text, r.spans) for r in read_labelled(path)] == [(TEXT, SPANS)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a O\nb PERSON\n", ":2: needs a word and a tag"),
        ("0 a O\n1 O\n2 b O\n", ":2: needs a number, a word and a tag"),
        ("a/O b/O\nc/O d e/O\n", ":2: 'd' is not written as word/TAG"),
        ('{"text": "a", "label": []}\n{"text": "a"}', ":2: is not a text with labelled spans"),
        ('[{"text": "a", "label": []},\n\n{"text": "a", "label": [[0, 5, "X"]]}]', ":3: X at 0-5"),
        (json.dumps([task("moved " + TEXT, VALUES)]), ":1: PER .* is not at its offsets"),
        ("<Sentence>\n1\t((\tNP\t<ne=X>\n1.1\ta\n</Sentence>", ":2: .* never closed"),
        (TEXT, ": is not labelled text"),
    ],
)
def test_bad_input_is_named_with_its_line(tmp_path, content, message):
    with pytest.raises(InputError, match=rf"a\.txt{message}"):
        list(read_labelled(saved(tmp_path, content)))


def test_hashes_and_numbers_can_be_words(tmp_path):
    records = read_labelled(saved(tmp_path, "#\tO\n#tag\tB-X\n\n1 _ _ O\n"))
    assert [record.text for record in records] == ["# #tag", "1"]


def test_a_story_is_one_record(tmp_path):
    (record,) = read_labelled(
        saved(tmp_path, SSF.replace("</Story>\n", "") + SSF.split("\n", 1)[1])
    )
    assert record.text == f"{TEXT}\n{TEXT}"
    assert [record.text[s:e] for s, e, _ in record.spans] == ["सीता वर्मा", "पटना"] * 2


def test_offsets_that_a_browser_counted_are_mended(tmp_path):
    value = {"start": 3, "end": 7, "text": "सीता", "labels": ["PER"]}
    (record,) = read_labelled(saved(tmp_path, json.dumps([task("🙂 सीता आई", [value])])))
    assert record.spans == [(2, 6, "PER")]


def test_spans_that_cut_a_token_are_counted_and_placed(blank, tmp_path, caplog):
    path = saved(tmp_path, "\n" + json.dumps({"text": TEXT, "label": [[11, 13, "LOC"]]}))
    assert [ent.text for ent in read_docs(blank, [path])[0].ents] == ["पटना"]
    assert "line up with tokens: 1" in caplog.text
    assert "a.txt:2: LOC 'पट' cuts a token" in caplog.text


@pytest.mark.parametrize("words", [["सीता", ",", "गीता"], ["सीता,", "गीता"]])
def test_a_docbin_keeps_its_weights_and_unknown_tokens(blank, tmp_path, words):
    doc = Doc(blank.vocab, words)
    doc.set_ents([doc.char_span(0, len(words[0]), "PER")], missing=[doc[-1:]])
    doc.user_data[WEIGHTS] = [0.5] * (len(words) - 1) + [0.25]
    DocBin(store_user_data=True, docs=[doc]).to_disk(tmp_path / "a.spacy")
    (read,) = read_docs(blank, [tmp_path / "a.spacy"])
    assert [(t.text, t.ent_iob_) for t in read] == [("सीता", "B"), (",", "O"), ("गीता", "")]
    assert list(read.user_data[WEIGHTS]) == [0.5, 0.5, 0.25]


def test_label_studio_gets_predictions_which_are_not_gold(blank, tmp_path):
    path = tmp_path / "tasks.json"
    write_labelled(blank, [Labelled(TEXT, SPANS)] * 2, path)
    tasks = json.loads(path.read_bytes())
    assert [result["value"] for result in tasks[1]["predictions"][0]["result"]] == VALUES
    assert list(read_labelled(path)) == []


WORD = st.tuples(
    st.sampled_from(["सीता", "पटना", "12", "O", "Delhi"]),
    st.sampled_from(["O", "B-PER", "I-PER", "B-LOC", "I-LOC", "B-OTHER", "B-Work-Of-Art"]),
)
MARK = st.tuples(st.sampled_from(["#", "/", "<", "।", "{", "["]), st.just("O"))


@pytest.mark.parametrize(
    "format", ["conll", "bilou", "ssf", "word-tag", "docbin", "doccano", "prodigy"]
)
@seed(1)
@settings(max_examples=40, deadline=None, database=None)
@given(st.lists(st.lists(WORD | MARK, min_size=1, max_size=6), min_size=1, max_size=3))
def test_what_is_written_is_read_back(blank, tmp_path_factory, format, sentences):
    records = [from_tags(*zip(*sentence, strict=True)) for sentence in sentences]
    path = tmp_path_factory.getbasetemp() / "round-trip"
    write_labelled(blank, records, path, format)
    read = read_labelled(path, format)
    assert [(r.text, r.spans) for r in read] == [(r.text, r.spans) for r in records]


@pytest.mark.parametrize("format", ["doccano", "prodigy", "label-studio", "docbin"])
def test_other_fields_are_read_back(blank, tmp_path, format):
    path = tmp_path / ("a.spacy" if format == "docbin" else "a.json")
    write_labelled(blank, [Labelled(TEXT, SPANS, meta={"id": 7})], path, format)
    if format == "label-studio":
        path.write_bytes(path.read_bytes().replace(b"predictions", b"annotations"))
    assert [(r.spans, r.meta) for r in read_labelled(path)] == [(SPANS, {"id": 7})]


@pytest.mark.parametrize("format", ["conll", "ssf", "word-tag", "doccano", "prodigy"])
def test_unknown_stretches_are_read_back(blank, tmp_path, caplog, format):
    write_labelled(blank, [Labelled(TEXT, SPANS[:1], unknown=[(11, 15)])], tmp_path / "a", format)
    assert [(r.unknown, r.meta) for r in read_labelled(tmp_path / "a")] == [([(11, 15)], {})]
    assert ("not known: 1" in caplog.text) == (format in ("doccano", "prodigy"))
