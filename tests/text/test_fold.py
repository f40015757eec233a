import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_hindi_ner.text.fold import MAX_KEY_LENGTH, fold

HINDI = st.text("कजडनदमबषत्ािीेंँ़", max_size=12)


@pytest.mark.parametrize(
    "spellings",
    [
        ["ज़मीन", "जमीन", "\u095bमीन"],  # land
        ["चाँद", "चांद", "चान्द"],  # moon
        ["मुंबई", "मुम्बई"],  # Mumbai
        ["कक्षा", "कक्\u200dषा", "कक्\u200cषा"],  # class
        ["आगरा", "अागरा"],  # Agra
        ["डॉ.", "डा॰", "डा०", "डा0"],  # Dr
        ["१९४७", "1947", "੧੯੪੭"],
        ["।", "|", "॥", "।।"],
        ["Delhi", "DELHI"],
    ],
)
def test_spellings_share_a_key(spellings):
    assert len(set(map(fold, spellings))) == 1


def test_different_words_keep_different_keys():
    # Sita, cold, of (three forms), birth, rust
    words = ["सीता", "शीत", "का", "की", "के", "जन्म", "जंग", "10", "1."]
    assert len(set(map(fold, words))) == len(words)


@pytest.mark.parametrize("blank", [" ", "\u00a0", "\r\n", "\ufeff", "\u200b"])
def test_blanks_have_the_empty_key(blank):
    assert fold(blank) == ""


@given(HINDI)
def test_respelling_never_changes_the_key(word):
    respelt = word.replace("़", "").replace("ँ", "ं").replace("न्द", "ंद").replace("्", "्\u200d")
    assert fold(respelt) == fold(word)


def test_a_huge_word_has_a_short_key():
    assert len(fold("क" * 100_000)) == MAX_KEY_LENGTH
