import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_hindi_ner.corpus.counts import Counts

# Hori; East India Company; "came"
CORPUS = ["होरी आया होरी आया", "ईस्ट इंडिया कंपनी", "आया"]


def listing(*names, **settings):
    nlp = spacy.blank("hi")
    counts = Counts().add(map(nlp.make_doc, CORPUS))
    nlp.add_pipe("hindi_global").set_names(counts, names, **settings)
    return nlp


def found(doc):
    return [span.text for span in doc.spans["global"]]


@pytest.fixture(scope="module")
def fitted():
    return listing("होरी", "ईस्ट इंडिया कंपनी")


def test_unfitted_it_writes_an_empty_group():
    nlp = spacy.blank("hi")
    assert nlp.add_pipe("hindi_global").measures("होरी") is None
    assert found(nlp("होरी आया")) == found(nlp("")) == []


def test_words_and_phrases_are_found_in_any_spelling(fitted):
    assert found(fitted("होरी ईस्ट  इण्डिया कम्पनी आया कंपनी")) == ["होरी", "ईस्ट  इण्डिया कम्पनी"]


def test_a_phrase_does_not_cross_a_line(fitted):
    assert found(fitted("ईस्ट\nइंडिया")) == []


@given(st.lists(st.lists(st.sampled_from(" ".join(CORPUS).split()), max_size=4).map(" ".join)))
def test_a_batch_changes_nothing(fitted, texts):
    assert list(map(found, fitted.pipe(texts))) == [found(fitted(text)) for text in texts]


def test_measures(fitted):
    measures = fitted.get_pipe("hindi_global").measures("होरी")
    assert set(measures) == {"rf", "idf", "ridf", "gain", "x_prime"}
    assert (measures["rf"], measures["x_prime"]) == (2, 1)


def test_rare_words_are_forgotten():
    nlp = listing("होरी", "ईस्ट इंडिया", min_count=2)
    assert found(nlp("होरी ईस्ट इंडिया")) == ["होरी"]
    assert nlp.get_pipe("hindi_global").measures("ईस्ट") is None


@pytest.mark.parametrize(("keep", "old"), [(True, ["होरी", "ईस्ट इंडिया"]), (False, [])])
def test_refitting_replaces_the_statistics_and_may_keep_the_names(keep, old):
    nlp = listing("होरी", "ईस्ट इंडिया")
    names = nlp.get_pipe("hindi_global")
    names.set_names(Counts().add([nlp("धनिया")]), ["धनिया"], keep=keep)  # Dhaniya
    assert found(nlp("धनिया होरी ईस्ट इंडिया")) == ["धनिया", *old]
    assert names.measures("होरी") is None


def test_it_is_saved_without_text_and_survives_initialize(fitted, tmp_path):
    fitted.to_disk(tmp_path)
    assert "होरी".encode() not in (tmp_path / "hindi_global").read_bytes()
    loaded = spacy.load(tmp_path)
    loaded.initialize()
    assert found(loaded("होरी आया")) == ["होरी"]
