import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from spacy_hindi_ner.text.fold import fold
from spacy_hindi_ner.text.name_index import NAME_LIKENESS
from spacy_hindi_ner.text.name_keys import latin_letters, name_keys
from spacy_hindi_ner.text.phonetic import MAX_READINGS, readings, usual_skeleton
from spacy_hindi_ner.text.sound_index import SoundIndex

WORDS = st.one_of(
    st.text("abcdefghijklmnopqrstuvwxyz", max_size=30),
    st.text(st.characters(min_codepoint=0x900, max_codepoint=0x97F), max_size=30),
    st.text(st.characters(min_codepoint=0xA00, max_codepoint=0xA7F), max_size=30),
    st.text(max_size=10),
).map(fold)


def sounds_like(listed, written):
    index = SoundIndex()
    index.add(fold(listed), 1)
    return 1 in index.find([fold(written)], NAME_LIKENESS)[0]


@pytest.mark.parametrize("latin", ["surabhi", "suravi", "shurabhee", "Surbhi"])
def test_the_papers_spellings_meet(latin):
    assert sounds_like(latin, "सुरभि")


@pytest.mark.parametrize(
    ("listed", "written"),
    [
        ("Kamla", "कमला"),  # the inherent vowel, unwritten
        ("Kamala", "कमला"),
        ("Champaran", "चंपारण"),  # nasals
        ("Champaran", "चम्पारण"),
        ("Singh", "सिंह"),
        ("Malegaon", "मालेगांव"),
        ("Chopra", "चोपड़ा"),
        ("Laxmi", "लक्ष्मी"),
        ("Gyanendra", "ज्ञानेंद्र"),
        ("Krishna", "कृष्णा"),
        ("Michael", "माइकल"),  # English spelling
        ("Wright", "राइट"),
        ("National", "नेशनल"),
        ("Ltd", "लिमिटेड"),
        ("BJP", "बीजेपी"),
        ("बीजेपी", "BJP"),
        ("Gurpreet", "ਗੁਰਪ੍ਰੀਤ"),
        ("गुरप्रीत", "ਗੁਰਪ੍ਰੀਤ"),
        ("सुरभि", "Surabhi"),
        ("सुरभि", "सुरभी"),
        ("Surabhi", "Suravi"),
    ],
)
def test_one_name_in_two_spellings(listed, written):
    assert sounds_like(listed, written)


@pytest.mark.parametrize(
    ("listed", "written"),
    [
        ("Surabhi", "शराब"),  # liquor
        ("Kiran", "कोरोना"),  # corona
        ("Mohan", "महीना"),  # month
        ("कमला", "कमल"),  # Kamala and Kamal
        ("Rima", "Rama"),
    ],
)
def test_a_shared_skeleton_is_not_enough(listed, written):
    assert usual_skeleton(fold(listed)) == usual_skeleton(fold(written))
    assert not sounds_like(listed, written)


def test_a_name_is_cut_like_a_text():
    assert name_keys("A.P.J. D'Souza-Pérez, 2") == ["a", "p", "j", "dsouza", "perez", ",", "2"]


def test_letters_are_read_only_from_a_whole_word():
    assert latin_letters("आरबीआई") == "rbi"
    assert latin_letters("बीमार") == ""  # ill


@seed(0)
@settings(deadline=None, database=None)
@given(WORDS)
def test_readings_are_bounded_and_have_a_gap_around_each_consonant(key):
    said = readings(key)
    assert len(said) <= MAX_READINGS
    assert all(len(pieces) == 2 * len(skeleton) + 1 for skeleton, pieces in said)
    assert all(skeleton == usual_skeleton(key) for skeleton, _ in said[:1])


@seed(0)
@settings(deadline=None, database=None, max_examples=40)
@given(st.lists(WORDS.filter(bool), min_size=1, max_size=8, unique=True))
def test_a_word_finds_itself_whatever_is_looked_up_beside_it(keys):
    index = SoundIndex()
    for id_, key in enumerate(keys, 1):
        index.add(key, id_)
    together = index.find(keys, NAME_LIKENESS)
    assert together == [index.find([key], NAME_LIKENESS)[0] for key in keys]
    assert all(id_ in found for id_, found in enumerate(together, 1))
