from math import log2

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_hindi_ner.corpus.counts import Counts
from spacy_hindi_ner.errors import InputError

# Ram, Sita, house, "to", the danda, and Ghazi in two spellings
POS = {"राम": "PROPN", "सीता": "PROPN", "घर": "NOUN", "को": "ADP", "।": "PUNCT"}
POS |= {"ग़ाज़ी": "PROPN", "गाजी": "PROPN"}
CORPORA = st.lists(st.lists(st.sampled_from(list(POS)), max_size=8), max_size=5)


def count(texts):
    vocab = Vocab()
    return Counts().add(Doc(vocab, words, pos=[POS[word] for word in words]) for words in texts)


@given(CORPORA, CORPORA)
def test_merging_equals_counting_together(first, second):
    merged = count(first)
    merged += count(second)
    assert merged == count(first + second)


def test_spellings_of_a_word_are_counted_as_one():
    counts = count([["ग़ाज़ी", "गाजी"], ["गाजी"], []])
    assert (counts.documents, counts.words["गाजी"], counts.in_documents["गाजी"]) == (2, 3, 2)
    assert counts.spellings == {"ग़ाज़ी": 1, "गाजी": 2}


def test_noun_pairs_stay_within_a_document():
    assert count([["राम", "घर", "को", "सीता"], ["घर"]]).noun_pairs == {"राम\tघर\tको": 1}


@pytest.mark.parametrize(
    ("name", "value"),
    [("rf", 4), ("idf", 2), ("ridf", 2 + log2(0.632121)), ("gain", 0.159074), ("x_prime", 3)],
)
def test_measures_of_a_word_that_keeps_to_one_document_in_four(name, value):
    counts = count([["राम"] * 4, ["घर"], ["घर"], ["घर"]])
    assert counts.measure(name, ["राम"]).item() == pytest.approx(value, abs=1e-5)


def test_an_unknown_measure_is_refused():
    with pytest.raises(InputError, match="ridf"):
        count([["राम"]]).measure("tfidf", ["राम"])
