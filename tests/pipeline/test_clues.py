import pytest

from spacy_hindi_ner.errors import InputError
from spacy_hindi_ner.text.tokenizer import blank


@pytest.fixture
def alone():
    nlp = blank()
    nlp.add_pipe("hindi_clues")
    return nlp


def clues(nlp, text):
    return [(span.text, span.label_) for span in nlp(text).spans["clues"]]


def test_built_in_clues(alone):
    # Dr Renu Sharma went to the Sitapur commission
    assert clues(alone, "डा० रेणु शर्मा जी सीतापुर आयोग गईं") == [
        ("डा०", "TITLE"),
        ("शर्मा", "SURNAME"),
        ("जी", "HONORIFIC"),
        ("सीतापुर", "PLACE_SUFFIX"),
        ("आयोग", "ORGANIZATION_ENDING"),
    ]


def test_users_lists_extend_them_and_are_saved(alone, tmp_path):
    text = "ज्ञानी रामडीह"  # Giani, Ramdih
    assert clues(alone, text) == []
    (tmp_path / "title.txt").write_text("# Sikh titles\nज्ञानी\n", "utf-16")
    (tmp_path / "hamlet.txt").write_text("-डीह\n", "utf8")
    alone.get_pipe("hindi_clues").add_files([tmp_path])
    copy = blank()
    copy.add_pipe("hindi_clues").from_bytes(alone.get_pipe("hindi_clues").to_bytes())
    assert clues(copy, text) == [("ज्ञानी", "TITLE"), ("रामडीह", "HAMLET")]


def test_a_phrase_is_refused(alone):
    with pytest.raises(InputError, match="single word"):
        alone.get_pipe("hindi_clues").add("ROLE", ["प्रधान मंत्री"])  # prime minister
