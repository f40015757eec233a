"""What spaCy works out for each new word. That is most of the time that tokenizing takes."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from spacy.attrs import LIKE_NUM, LIKE_URL, NORM
from spacy.lang import lex_attrs
from spacy.language import Language

from .fold import fold

# The same answers without a Python call.
_BUILT_IN: dict[Any, Callable[[str], Any]] = {
    lex_attrs.lower: str.lower,
    lex_attrs.prefix: itemgetter(0),
    lex_attrs.suffix: itemgetter(slice(-3, None)),
    lex_attrs.is_alpha: str.isalpha,
    lex_attrs.is_ascii: str.isascii,
    lex_attrs.is_digit: str.isdigit,
    lex_attrs.is_lower: str.islower,
    lex_attrs.is_space: str.isspace,
    lex_attrs.is_title: str.istitle,
    lex_attrs.is_upper: str.isupper,
}


def set_getters(nlp: Language) -> None:
    getters: dict[int, Callable[[str], Any]] = nlp.vocab.lex_attr_getters
    # spaCy's Hindi norm is a slow stemmer that damages names, and folds no spellings.
    getters[NORM] = _norm
    getters[LIKE_URL] = _like_url
    for attribute, getter in getters.items():
        getters[attribute] = _BUILT_IN.get(getter, getter)
    if nlp.lang == "hi":
        getters[LIKE_NUM] = _LikeNumber()


def _norm(text: str) -> str:
    return fold(text) or text


def _like_url(text: str) -> bool:
    return ("." in text or "/" in text) and lex_attrs.like_url(text)


class _LikeNumber:
    """spaCy's own test, which walks long lists, for only the words that begin as a number does."""

    def __init__(self) -> None:
        from spacy.lang.hi import lex_attrs as hindi

        self._test = hindi.like_num
        self._openings = {
            word[:2] for word in (*hindi._num_words, *hindi._ordinal_words_one_to_ten)
        }

    def __call__(self, text: str) -> bool:
        opening = text[:2]
        plain = "\u0900" <= opening < "\u0964" and opening[1:] >= "\u0900"
        return (not plain or opening in self._openings) and self._test(text)
