import json

import pytest
import spacy
import typer
from typer.testing import CliRunner

from spacy_hindi_ner.cli.adapt import adapt
from spacy_hindi_ner.cli.names import names
from spacy_hindi_ner.errors import InputError

NAME = "झुमरूख़ान"  # made up
# "Jhumrukhan said that the work is done. Jhumrukhan lives in the village."
STORY = f"{NAME} ने कहा कि काम हो गया है। {NAME} गांव में रहते हैं।"
WEATHER = "आज गांव में बारिश हुई।"  # "It rained in the village today."


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "corpus.txt"
    path.write_text("\n".join([STORY, *[WEATHER] * 11]), "utf8")
    return path


def run(command, *arguments):
    app = typer.Typer()
    app.command()(command)
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return [line.split("\t") for line in result.stdout.splitlines()]


@pytest.mark.parametrize("workers", [1, 2])
def test_names_are_ranked_as_they_were_spelt(corpus, workers):
    rows = run(names, corpus, "--measure", "rf", "--top", 1, "--workers", workers)
    assert rows == [["name", "score", "mentions"], [NAME, "2.0", "2"]]


def test_a_file_in_a_folder_is_one_document(tmp_path):
    (tmp_path / "story.txt").write_text(STORY.replace("। ", "।\n"), "utf8")
    assert [NAME, "2.0", "2"] in run(names, tmp_path, "--measure", "rf")


def test_a_named_file_holds_one_a_line_beside_a_folder_too(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "folder/weather.txt").write_text(WEATHER, "utf8")
    (tmp_path / "lines.txt").write_text(f"{STORY}\n{STORY}", "utf8")
    ranked = run(names, tmp_path / "folder", tmp_path / "lines.txt", "--measure", "rf")
    assert [NAME, "2.0", "4"] in ranked


def test_the_threshold_is_tuned_on_labelled_text(corpus, tmp_path):
    dev = tmp_path / "dev.jsonl"
    other = "टपरूलाल ने कहा।"  # "Taprulal said." Unlabelled, so one mention is too few.
    mentions = [[at, at + len(NAME), "PERSON"] for at in (0, STORY.rindex(NAME))]
    rows = [{"text": STORY, "label": mentions}, {"text": other, "label": []}]
    dev.write_text("\n".join(map(json.dumps, rows)))
    corpus.write_text(f"{STORY}\n{other}", "utf8")
    listed = run(names, corpus, "--measure", "rf", "--dev", dev)
    assert [row[0] for row in listed[1:]] == [NAME]
    with pytest.raises(InputError, match="not both"):
        run(names, corpus, "--dev", dev, "--threshold", 1)


def test_an_empty_corpus_is_refused(corpus):
    corpus.write_text("\n")
    with pytest.raises(InputError, match="no text"):
        run(names, corpus)


def test_adapting_adds_the_names_of_the_corpus(nlp, corpus, tmp_path):
    run(adapt, corpus, "--output", tmp_path / "adapted")
    text = f"{NAME} लखनऊ गए।"  # "Jhumrukhan went to Lucknow."
    before, after = (
        {span.text for span in pipeline(text).spans["global"]}
        for pipeline in (nlp, spacy.load(tmp_path / "adapted"))
    )
    assert NAME not in before
    assert after == before | {NAME}
