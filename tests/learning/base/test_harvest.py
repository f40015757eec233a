import pytest
import spacy
import typer
from typer.testing import CliRunner

from spacy_hindi_ner.cli.harvest import harvest
from spacy_hindi_ner.corpus.name_lists import read_name_list
from spacy_hindi_ner.errors import InputError
from spacy_hindi_ner.learning.base import harvest as harvesting


def test_the_command_keeps_agreed_names_that_are_not_common_words(tmp_path):
    shared = {"Asha Rao": "PERSON", "Table": "PERSON", "Monday": "DATE"}
    systems = {
        "first": shared | {"Pune": "GPE", "the Tata Group": "ORG", "Nashik": "GPE", "Om": "ORG"},
        "second": shared | {"Pune": "LOC", "Tata Group": "ORG", "Nashik": "PER"},
    }
    for name, labels in systems.items():
        nlp = spacy.blank("en")
        patterns = [{"label": label, "pattern": text} for text, label in labels.items()]
        nlp.add_pipe("entity_ruler").add_patterns(patterns)
        nlp.to_disk(tmp_path / name)
    news = tmp_path / "news.txt"
    news.write_text(
        "On Monday Asha Rao left Pune for Nashik.\nTable and Om joined the Tata Group.\n"
    )
    app = typer.Typer()
    app.command()(harvest)
    options = [f"--{name}={tmp_path / name}" for name in systems]
    result = CliRunner().invoke(app, [str(news), "-o", str(tmp_path / "lists"), *options])
    assert result.exit_code == 0, result.output
    assert read_name_list(tmp_path / "lists") == {
        "PERSON": ["Asha Rao"],
        "LOCATION": ["Pune"],
        "ORGANIZATION": ["Tata Group"],
    }


@pytest.mark.parametrize("tries", [1, 3])
def test_a_name_is_read_only_so_many_times(monkeypatch, tries):
    monkeypatch.setattr(harvesting, "common_english_words", lambda: {"we"})
    read = []

    def system(sentences):
        read.extend(sentences)
        return [{("Pune", "LOCATION")} for _ in sentences]

    texts = ["We saw nothing.", *(f"We saw Pune {n} times." for n in range(9))]
    assert harvesting.harvest_names(texts, system, system, tries)["LOCATION"] == ["Pune"]
    assert read == 2 * texts[1 : 1 + tries]


def test_a_missing_spacy_pipeline_is_named_and_no_folder_is_left(tmp_path):
    (tmp_path / "news.txt").write_text("Asha left.")
    app = typer.Typer()
    app.command()(harvest)
    arguments = [f"{tmp_path}/news.txt", f"--output={tmp_path}/new/lists", "--first=en_core_no_md"]
    with pytest.raises(InputError, match="python -m spacy download en_core_no_md"):
        CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert not (tmp_path / "new").exists()
