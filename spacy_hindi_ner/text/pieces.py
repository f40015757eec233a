"""Cutting text: a long one into pieces that spaCy accepts, and any one between syllables."""

import unicodedata

from .fold import JOINERS

PIECE_LENGTH = 200_000  # characters; tagging takes about half a kilobyte of memory for each
_VIRAMAS = "\u094d\u0a4d"
# In order of preference. No entity crosses the first three.
_BREAKS = ("\n", "\r", "। ", ". ", " ")


def pieces(text: str, max_length: int) -> list[str]:
    """Pieces that join to the text again: the text itself, if it is short enough."""
    found, start, longest = [], 0, min(max_length, PIECE_LENGTH)
    while len(text) - start > longest:
        end = start + longest
        for mark in _BREAKS:
            if (at := text.rfind(mark, start + longest // 2, end)) >= 0:
                end = at + len(mark)
                break
        found.append(text[start:end])
        start = end
    return [*found, text[start:]]


def inside_syllable(text: str, at: int) -> bool:
    """Whether a cut here would part a letter from its signs, or a conjunct such as त्स (tsa)."""
    if not 0 < at < len(text) or text[at - 1].isspace():
        return False
    if text[at] in JOINERS or unicodedata.category(text[at])[0] == "M":
        return True
    return text[at].isalpha() and text[max(at - 2, 0) : at].rstrip("\u200d")[-1:] in tuple(_VIRAMAS)
