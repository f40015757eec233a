import unicodedata

import spacy
from hypothesis import given, seed
from hypothesis import strategies as st
from spacy.attrs import NORM
from spacy.lang.hi.lex_attrs import _num_words, _ordinal_words_one_to_ten

from spacy_hindi_ner.text import fold, lexemes

THEIRS, OURS = spacy.blank("hi"), spacy.blank("hi")
lexemes.set_getters(OURS)
PIECES = [*_num_words, *_ordinal_words_one_to_ten, "वाँ", "क", "www.", "http://", "org", "A"]


@seed(0)
@given(st.lists(st.sampled_from(PIECES) | st.sampled_from("+-,./:@1३ "), min_size=1, max_size=4))
def test_a_word_has_the_attributes_that_spacy_gives_it(pieces):
    for text in pieces[0], "".join(pieces):
        for attribute, getter in THEIRS.vocab.lex_attr_getters.items():
            assert attribute == NORM or OURS.vocab.lex_attr_getters[attribute](text) == getter(text)


def test_the_letters_that_fold_passes_over_need_no_folding():
    plain = "".join(filter(fold._PLAIN.fullmatch, map(chr, range(0x3000))))
    assert len(plain) > 50
    assert unicodedata.normalize("NFKD", plain).translate(fold._TABLE).lower() == plain
