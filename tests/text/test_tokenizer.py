import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.lang.hi import Hindi

from spacy_hindi_ner.text.tokenizer import HindiTokenizer


@pytest.fixture(scope="module")
def tokenizer():
    return HindiTokenizer(Hindi().vocab, names=["रेणु", "भारत", "पटना"], whole_words=["रेणुका"])


@pytest.mark.parametrize(
    "tokens",
    [
        "गया/।/सीता",  # went. Sita
        "आया/|/गया",  # came. went
        "दल/(/आप/)/ने",  # the party (AAP)
        "ए./पी./जे./कलाम",  # A.P.J. Kalam
        "डा०/मोहन",  # Dr Mohan
        "डॉ॰/सीमा",  # Dr Seema
        "था/./फिर",  # was. Then
        "१,००,०००",
        "3.5/%",
        "19/वीं",  # 19th
        "BJP/के",  # of the BJP
        "भारत/-/चीन",  # India-China
        "पटना/में",  # in Patna
        "रेणु/ने",  # Renu (subject)
        "रेणुका",  # Renuka
        "सामने",  # in front
        "रिपोर्ट/ः",  # report:
        "भारत/ः",  # India:
        "अतः",  # therefore
        "दुःख",  # sorrow
        "(/www.example.org/)",
        "a.b@example.org/।",
        "O'Brien/'/s",
        "वाह/👍🏽/🇮🇳",  # wow
        "!!!/??",
    ],
)
def test_splits(tokenizer, tokens):
    expected = tokens.split("/")
    assert [token.text for token in tokenizer("".join(expected))] == expected


@given(st.text() | st.text("कनेमें।.ः०1aA-' \n\u200d\ufeff"))
def test_the_text_is_never_changed(tokenizer, text):
    assert tokenizer(text).text == text


def test_a_lone_surrogate_keeps_the_offsets(tokenizer):
    assert tokenizer("क \ud83d पटना")[-1].idx == 4


def test_its_names_survive_saving_and_spawning(tokenizer):
    saved = HindiTokenizer(tokenizer.vocab)
    assert len(saved("पटनामें")) == 1  # in Patna
    for copy in saved.from_bytes(tokenizer.to_bytes()), pickle.loads(pickle.dumps(tokenizer)):
        assert [len(copy(word)) for word in ("पटनामें", "रेणुका")] == [2, 1]
