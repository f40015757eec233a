from hypothesis import given, seed, settings
from hypothesis import strategies as st

from spacy_hindi_ner.text.pieces import inside_syllable, pieces


@seed(1)
@settings(deadline=None, database=None)
@given(st.text("कि। .\n"), st.integers(1, 20))
def test_pieces_are_short_and_join_to_the_text(text, longest):
    parts = pieces(text, longest)
    assert "".join(parts) == text
    assert max(map(len, parts)) <= longest


def test_a_sentence_end_is_preferred_to_a_space():
    # Mohan came. Sita Verma went.
    assert pieces("मोहन आया। सीता वर्मा गई।", 16) == ["मोहन आया। ", "सीता वर्मा गई।"]


def test_signs_and_conjuncts_are_not_parted():
    word = "वत्सला"  # Vatsala
    assert [at for at in range(len(word) + 1) if not inside_syllable(word, at)] == [0, 1, 4, 6]
