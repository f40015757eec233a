"""Where sentences begin: after a danda, a pipe, a full stop or a line break."""

from collections.abc import Callable

import numpy as np

from .abbreviations import ABBREVIATIONS, INITIALS
from .fold import fold

# The kinds of token that the rule tells apart. The blank ones come first, and the end marks last.
SPACE, LINE_BREAK, WORD, CLOSER, QUOTE, SHORTENABLE, INITIAL, END, DOT, VERB_OR_INITIAL = range(10)
_LINE_BREAKS = frozenset("\n\r\v\f\x85\u2028\u2029")


def token_kinds(texts: list[str]) -> np.ndarray:
    return np.fromiter(map(_kind, texts), np.int8, len(texts))


def _kind(text: str) -> int:
    key = fold(text)
    if not key:
        return SPACE if _LINE_BREAKS.isdisjoint(text) else LINE_BREAK
    if key[-1] == ".":
        if key[0] == ".":
            return DOT
        if key == "आई.":  # "came", or the letter I
            return VERB_OR_INITIAL
        return INITIAL if key[:-1] in INITIALS else WORD
    if key[0] in "।?!":
        return END
    if text[0] in ")]}”’":
        return CLOSER
    if key[0] in "\"'":
        return QUOTE
    return SHORTENABLE if key in ABBREVIATIONS and key != "आई" else WORD


def sentence_starts(
    kinds: np.ndarray, is_glued: Callable[[int], bool], firsts: np.ndarray
) -> np.ndarray:
    """Which words start a sentence, for the words of some texts laid end to end.

    `firsts` marks the first word of each line or text, and `is_glued` says whether a word has
    no blank before it.
    """
    starts = firsts.copy()
    # Blank kinds at both ends stand for the edge of the text.
    padded = bytes([SPACE]) + kinds.tobytes() + bytes([SPACE])
    for i in (kinds >= END).nonzero()[0].tolist():
        before = SPACE if firsts[i] else padded[i]
        if padded[i + 1] == DOT and before == SHORTENABLE:
            continue
        if padded[i + 1] == VERB_OR_INITIAL and INITIAL in (before, padded[i + 2]):
            continue
        # Closing marks stay with the sentence. A further end mark will take its own turn.
        i += 1
        while padded[i + 1] in (CLOSER, QUOTE) and not firsts[i]:
            if padded[i + 1] == QUOTE and not is_glued(i):
                break
            i += 1
        if padded[i + 1] not in (SPACE, END, DOT):
            starts[i] = True
    return starts
