"""The words of a name as lookup keys, cut in the same way for a list's entry and for a text."""

import re
from functools import cache

from .abbreviations import LETTER_NAMES
from .fold import fold

# Marks that come and go inside a name: Coca-Cola, A.P.J., St John's.
_LINKS = "-.'"
_ACCENTS_AND_APOSTROPHES = dict.fromkeys([*range(0x300, 0x370), ord("'")])


def word_key(text: str) -> str:
    """A token's fold, less accents, apostrophes and a last dot. A link has the empty key."""
    key = fold(text).rstrip(".")
    if key >= "\u0900":
        return key
    return key.translate(_ACCENTS_AND_APOSTROPHES) if key.strip(_LINKS) else ""


def name_keys(name: str) -> list[str]:
    """The keys that the tokens of this name would have in a text, links aside."""
    pieces = _patterns()["piece"].findall
    keys = (word_key(piece) for chunk in name.split() for piece in pieces(chunk))
    return [key for key in keys if key]


def is_word(key: str) -> bool:
    return key[:1].isalnum()


def latin_letters(key: str) -> str:
    """The letters that a word spells out, "bjp" for बीजेपी; or "" if it spells none."""
    if not _patterns()["letters"].fullmatch(key):
        return ""
    letter_of = _letter_of()
    return "".join(letter_of[name] for name in _patterns()["letter"].findall(key))


@cache
def _letter_of() -> dict[str, str]:
    return {fold(name): letter for letter, names in LETTER_NAMES.items() for name in names.split()}


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    letter = "(?:{})".format("|".join(sorted(_letter_of(), key=len, reverse=True)))
    # Vowel signs, accents and joiners are not letters to `re`.
    inside = "[\u0300-\u036f\u0900-\u0963\u0971-\u0a65\u0a70-\u0dff\u00ad\u200c-\u200f\u2060'’]"
    return {
        "piece": re.compile(rf"(?:[^\W\d_]|{inside})+|\d+(?:[.,:/]\d+)*|\S"),
        "letter": re.compile(letter),
        "letters": re.compile(letter + "+"),
    }
