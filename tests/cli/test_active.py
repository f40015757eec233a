import json

import pytest
import spacy
import srsly
import typer
from typer.testing import CliRunner

from spacy_hindi_ner.cli.active import ask, learn
from spacy_hindi_ner.cli.annotate import annotate
from spacy_hindi_ner.cli.queue import export_queue, import_answers
from spacy_hindi_ner.corpus.formats import read_all
from spacy_hindi_ner.errors import InputError

app = typer.Typer()
for command in ask, annotate, export_queue, import_answers, learn:
    app.command()(command)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_round_the_loop_with_an_annotation_tool(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = srsly.read_jsonl(root / "assets/sample/train.jsonl")
    srsly.write_jsonl("noisy.jsonl", ({**row, "id": i} for i, row in enumerate(rows)))
    corpus = ["noisy.jsonl", "--labelled", "--queue", "queue.jsonl"]
    run("ask", *corpus, "--strategy", "random", "--label", "LOCATION", "--fold", 2, "-n", 1)
    with pytest.raises(InputError, match="needs a terminal"):
        run("annotate", "queue.jsonl")
    task = json.loads(run("export-queue", "queue.jsonl", "--to", "doccano").stdout)
    place = next(s for s in task["label"] if task["text"][s[0] : s[1]] == task["check"])
    place[2] = "FESTIVAL"
    (tmp_path / "export.jsonl").write_text(json.dumps(task))
    assert "Still waiting: 0" in run("import-answers", "queue.jsonl", "export.jsonl").stderr
    run("learn", *corpus, "--corrected", "clean.jsonl", "-o", "model")
    before, after = read_all(corpus[:1]), read_all(["clean.jsonl"])
    assert [record.meta["id"] for record in after] == list(range(len(before)))
    changed = [
        new for old, new in zip(before, after, strict=True) if set(new.spans) - set(old.spans)
    ]
    assert [(r.text, tuple(place) in r.spans) for r in changed] == [(task["text"], True)]
    found = [(ent.text, ent.label_) for ent in spacy.load("model")(task["text"]).ents]
    assert (task["check"], "FESTIVAL") in found


def test_a_mistyped_label_starts_no_queue(root, tmp_path):
    corpus = [root / "assets/sample/train.jsonl", "--labelled", "--queue", tmp_path / "queue.jsonl"]
    with pytest.raises(InputError, match="no label PERSN"):
        run("ask", *corpus, "--label", "PERSN")
    assert not list(tmp_path.iterdir())


def test_learn_spares_its_input_and_leaves_nothing_when_it_fails(nlp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    nlp.to_disk("model")
    (tmp_path / "raw.csv").write_text("body\nमोहन पटना गया।\n", "utf8")  # Mohan went to Patna.
    common = ["raw.csv", "--field", "body", "--queue", "queue.jsonl", "--pipeline", "model"]
    run("ask", *common, "--strategy", "random")
    with pytest.raises(InputError, match="would overwrite the input model"):
        run("learn", *common, "-o", "model")
    with pytest.raises(InputError, match="no answers yet"):
        run("learn", *common, "-o", "new", "--corrected", "clean.jsonl")
    assert {path.name for path in tmp_path.iterdir()} == {"model", "raw.csv", "queue.jsonl"}
