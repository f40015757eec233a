import pytest
import spacy

from spacy_hindi_ner.learning.base import name_sources
from spacy_hindi_ner.learning.base.name_sources import build_background, weigh_listings


def labels(listings, vocabulary):
    return {(" ".join(keys), label) for keys, label, _ in weigh_listings(listings, vocabulary)}


def test_a_persons_words_are_listed_singly_but_not_titles_or_initials():
    assert labels([("PERSON", "Dr K. Asha Rao (singer)", 1)], {}) == {
        (name, "PERSON") for name in ("dr k asha rao", "asha", "rao")
    }


def test_a_stray_label_gives_way_across_scripts():
    found = labels([("LOCATION", "बिहार", 20), ("PERSON", "Bihar", 1)], {"बिहार": 3})
    assert {label for name, label in found if name == "बिहार"} == {"LOCATION"}


def test_a_frequent_word_needs_more_mentions():
    vocabulary = {"सरकार": 2000, "चटर्जी": 2}  # government, and Chatterjee
    found = labels([("PERSON", "Sarkar", 1), ("PERSON", "Chatterjee", 1)], vocabulary)
    assert ("चटर्जी", "PERSON") in found
    assert ("सरकार", "PERSON") not in found


@pytest.mark.parametrize(
    ("english_only", "expected"),
    [(False, ["भारत", "India", "प्रेमचंद", "सुरभि"]), (True, ["India", "सुरभि"])],
)
def test_sources_reach_the_gazetteer(tmp_path, monkeypatch, english_only, expected):
    files = {
        "names/countries.tsv": "en\thi\nIndia\tभारत\n",
        "gold/links.conll": "# id 1\nप्रेमचंद _ _ B-Artist\n\nगोदान _ _ B-WrittenWork\n",
        "harvest/person.txt": "Surabhi\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text, "utf8")
    monkeypatch.setattr(name_sources, "_TABLES", {"countries.tsv": ("LOCATION", 1, ["en"], ["hi"])})
    monkeypatch.setattr(name_sources, "_CORPORA", ["links.conll"])
    nlp = spacy.blank("hi")
    gazetteer = nlp.add_pipe("hindi_gazetteer")
    build_background(gazetteer, tmp_path, {"सुरभि": 1}, tmp_path / "harvest", english_only)
    doc = nlp("भारत India प्रेमचंद गोदान सुरभि")
    assert [s.text for s in doc.spans["gazetteer"]] == expected
