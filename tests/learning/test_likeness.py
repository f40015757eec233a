from itertools import product

from spacy_hindi_ner.learning.likeness import fit_likeness
from spacy_hindi_ner.text.likeness import Likeness, as_rows
from spacy_hindi_ner.text.phonetic import readings


def test_fitted_scores_prefer_the_right_vowel_in_a_word_never_seen():
    consonants = {"k": "क", "m": "म", "l": "ल", "r": "र"}
    vowels = {"i": "ि", "u": "ु", "o": "ो"}
    pairs = {
        (a + v + b, consonants[a] + vowels[v] + consonants[b])
        for a, v, b in product(consonants, vowels, consonants)
        if a + b != "kl"
    }
    likeness = Likeness(*fit_likeness(pairs))

    def score(*words):
        codes = (likeness.encode(readings(word)[0][1], word.isascii()) for word in words)
        return likeness.compare(*(as_rows([code], 5) for code in codes))[0]

    assert score("kul", "कुल") == score("कुल", "kul") > 0 > score("kul", "किल")
