import csv
import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_hindi_ner.cli import app
from spacy_hindi_ner.errors import InputError

TEXT = "मोहन शर्मा ने पटना में कहा।"  # Mohan Sharma said in Patna.
MASKED = "[PERSON] ने पटना में कहा।"
CONLL = "मोहन B-PER\nशर्मा I-PER\nने O\nपटना B-PER\nमें O\nकहा O\n"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def loaded(nlp, monkeypatch):
    monkeypatch.setattr("spacy.load", lambda name: nlp)


def run(command, status=0, input=None):
    result = CliRunner().invoke(app, command, input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout


def save(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.encode())


def rows(output):
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.usefixtures("loaded")
class TestTag:
    def test_standard_input_has_a_document_a_line(self):
        first, second = rows(run("tag", input=f"{TEXT}\r\n\r\n{TEXT}"))
        assert first == second
        assert list(first) == ["text", "ents"]
        assert [(e["text"], e["label"]) for e in first["ents"]] == [
            ("मोहन शर्मा", "PERSON"),
            ("पटना", "LOCATION"),
        ]

    @pytest.mark.parametrize(
        ("per", "lines"), [("line", [1, 2, 4]), ("paragraph", [1, 4]), ("file", [1])]
    )
    def test_plain_text_says_where_each_document_starts(self, per, lines):
        save("a.txt", f"{TEXT}\n{TEXT}\n\n{TEXT}\n")
        assert [row["line"] for row in rows(run(f"tag a.txt --per {per}"))] == lines

    def test_other_fields_are_kept_and_filters_apply(self):
        Path("a.csv.gz").write_bytes(gzip.compress(f"id;Body\n7;{TEXT}\n8;\n".encode()))
        full, empty = rows(run("tag a.csv.gz --field body --label LOCATION"))
        assert (full["id"], full["body"], [e["text"] for e in full["ents"]]) == (
            "7",
            TEXT,
            ["पटना"],
        )
        assert empty == {"id": "8", "body": "", "ents": []}
        confidences = [e["confidence"] for e in rows(run("tag", input=TEXT))[0]["ents"]]
        (row,) = rows(run(f"tag --min-confidence {max(confidences)}", input=TEXT))
        assert {e["confidence"] for e in row["ents"]} == {max(confidences)}

    def test_good_records_are_written_and_the_status_tells(self, caplog):
        good = json.dumps({"text": TEXT}).encode()
        Path("a.jsonl").write_bytes(b"\n".join([good, b"{", b'{"text": "\xe9"}', good]))
        assert len(rows(run("tag a.jsonl", status=3))) == 2
        assert [message[:10] for message in caplog.messages] == ["a.jsonl:2:", "a.jsonl:3:"]

    def test_a_hopeless_file_is_given_up_on(self, caplog):
        save("a.jsonl", '{"body": "x"}\n' * 1000)
        save("b.txt", TEXT)
        assert len(rows(run("tag a.jsonl b.txt", status=3))) == 1
        assert len(caplog.messages) == 101

    def test_unreadable_input_leaves_the_old_output(self):
        save("a.csv", "id,body\n1,x\n")
        save("out.jsonl", "old")
        with pytest.raises(InputError, match="No document could be read"):
            run("tag a.csv -o out.jsonl")
        assert Path("out.jsonl").read_text() == "old"

    def test_text_stays_text_in_csv_and_html(self):
        save("a.jsonl", json.dumps({"note": "=1+1", "label": "x", "text": f"<b>{{a}} {TEXT}"}))
        run("tag a.jsonl -o out.csv --label LOCATION")
        (row,) = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())
        assert (row["note"], row["input_label"], row["entity"]) == ("'=1+1", "x", "पटना")
        page = run("tag a.jsonl --to html")
        assert "<b>" not in page and "&lt;" in page and "LOCATION" in page

    def test_a_docbin_holds_whole_texts_with_confidences(self, nlp, monkeypatch):
        monkeypatch.setattr(nlp, "max_length", 60)
        text = " ".join([TEXT] * 5)
        save("a.jsonl", json.dumps({"id": 7, "text": text}))
        run("tag a.jsonl -o out.spacy --label LOCATION")
        (doc,) = DocBin().from_disk("out.spacy").get_docs(nlp.vocab)
        assert (doc.text, doc.user_data["fields"]) == (text, {"id": 7})
        assert [ent.text for ent in doc.ents if ent._.confidence > 0.5] == ["पटना"] * 5

    def test_a_mistyped_label_is_refused(self):
        with pytest.raises(InputError, match="no label PERSONS"):
            run("tag --label PERSONS", input=TEXT)


@pytest.mark.usefixtures("loaded")
class TestRedact:
    def test_a_folder_is_written_again_in_its_own_formats(self):
        save("in/a.txt", f"{TEXT}\r\n\r\n")
        save("in/empty.txt", "")
        save("in/b/c.csv", f"id,text,Title\n1,{TEXT},{TEXT}\n")
        save("in/d.jsonl", json.dumps({"text": TEXT, "id": 1}))
        run("redact in -o out --field text --field title")
        assert Path("out/a.txt").read_bytes() == f"{MASKED}\r\n\r\n".encode()
        assert Path("out/b/c.csv").read_text("utf-8-sig") == f"id,text,Title\n1,{MASKED},{MASKED}\n"
        assert Path("out/empty.txt").read_bytes() == b""
        assert rows(Path("out/d.jsonl").read_text("utf8")) == [{"text": MASKED, "id": 1}]

    def test_fields_that_stay_unmasked_are_named(self, caplog):
        save("a.csv", f"author,text\nमोहन,{TEXT}\n")
        run("redact a.csv")
        assert "Copied without masking: author" in caplog.text

    @pytest.mark.parametrize("source", ["in/a.csv", "in -o out", "--from csv"])
    def test_a_mistyped_field_writes_nothing(self, source):
        table = f"author,text\nमोहन,{TEXT}\n" + "मोहन,\n" * 3000
        save("in/a.csv", table)
        save("in/b.csv", table)
        result = CliRunner().invoke(app, f"redact {source} --field text --field autor", table)
        assert "No record has the field 'autor'" in str(result.exception)
        assert not result.stdout and not Path("out").exists()

    def test_a_field_may_first_come_late_in_a_pipe(self):
        lines = f'{{"text": ""}}\n{{"text": "", "title": "{TEXT}"}}\n'
        output = run("redact --from jsonl --field text --field title", input=lines)
        assert rows(output) == [{"text": ""}, {"text": "", "title": MASKED}]

    def test_text_after_a_broken_quote_is_not_copied(self):
        save("a.csv", f'id,text\n1,{TEXT}\n2,"a "b"\nमोहन शर्मा, c"\n')
        assert run("redact a.csv", status=3).splitlines() == ["id,text", f"1,{MASKED}"]

    def test_a_legacy_font_is_not_passed_as_redacted(self, caplog):
        run("redact", status=3, input="eksgu 'kekZ us dgk")  # Kruti Dev for "Mohan Sharma said"
        assert "Kruti Dev" in caplog.text


@pytest.mark.usefixtures("loaded")
class TestLabelled:
    def test_evaluate_prints_scores_and_mistakes(self):
        save("a.conll", CONLL)
        scores = json.loads(run("evaluate a.conll --rename PER=PERSON --json"))
        assert scores["PERSON"] == {
            "precision": 100,
            "recall": 50,
            "f1": 66.7,
            "gold": 2,
            "found": 1,
        }
        assert (
            sum(scores.get(f"{group} names", {}).get("gold", 0) for group in ("seen", "unseen"))
            == 2
        )
        output = run("evaluate a.conll --rename PER=PERSON --errors")
        assert output.startswith("a.conll:1\tmissed\tPERSON पटना\t-\t")
        (error,) = json.loads(run("evaluate a.conll --rename PER=PERSON --errors --json"))["errors"]
        assert (error["kind"], error["gold"]) == ("missed", "PERSON पटना")

    def test_convert_keeps_the_other_fields(self, caplog):
        save("a.csv", f"id,label,answer,body\n7,news,yes,{TEXT}\n")
        run("tag a.csv --field body --label LOCATION -o a.jsonl")
        others = {"id": "7", "input_label": "news", "input_answer": "yes"}
        assert rows(run("convert a.jsonl --field body --to doccano")) == [
            {"text": TEXT, "label": [[14, 18, "LOCATION"]], **others}
        ]
        run("convert a.jsonl --field body --to conll")
        assert "has no fields: answer, id, label" in caplog.text

    def test_tagged_text_converts_for_an_annotation_tool(self):
        run("tag -o a.jsonl", input=TEXT)
        assert rows(run("convert a.jsonl --to doccano")) == [
            {"text": TEXT, "label": [[0, 10, "PERSON"], [14, 18, "LOCATION"]]}
        ]

    @pytest.mark.parametrize("command", ["tag", "redact", "convert --to conll"])
    def test_no_command_overwrites_its_input(self, command):
        save("a.txt", CONLL)
        with pytest.raises(InputError, match="would overwrite"):
            run(f"{command} a.txt -o ./a.txt")
        assert Path("a.txt").read_text("utf8") == CONLL


@pytest.mark.parametrize("workers", [1, 2])
def test_name_lists_reach_tag_and_redact(monkeypatch, workers):
    monkeypatch.setattr("spacy_hindi_ner.jobs.archive.WORDS_KEPT", 0)
    monkeypatch.setattr("spacy_hindi_ner.jobs.archive.CHUNK_RECORDS", 1)
    save("clients.txt", "Surabhi Chaturvedi\n")
    text = "सुरभि चतुर्वेदी ने पत्र लिखा"  # Surabhi Chaturvedi wrote a letter
    command = f"tag --names CLIENT=clients.txt --workers {workers}"
    *_, row = rows(run(command, input=f"{text}\n" * 4))
    assert [(e["label"], e["id"]) for e in row["ents"]] == [("CLIENT", "Surabhi Chaturvedi")]
    assert run("redact --names CLIENT=clients.txt", input=text) == "[CLIENT] ने पत्र लिखा"


def test_a_closed_pipe_ends_quietly():
    save("a.txt", f"{TEXT}\n" * 3000)
    command = [sys.executable, "-c", "from spacy_hindi_ner.cli import main; main()", "tag", "a.txt"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["text"] == TEXT
        process.stdout.close()
        assert process.stderr.read() == b""
