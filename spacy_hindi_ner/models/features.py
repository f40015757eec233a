"""Every feature's definition. To add one, write a function here and name it in a config.

A word feature depends on the word alone, so it is worked out once for each word type.
A context feature reads the Docs. Both give 64-bit values, and 0 means "nothing to say".
"""

import re
from collections.abc import Callable
from functools import partial
from operator import itemgetter

import numpy as np
from spacy.attrs import POS
from spacy.parts_of_speech import VERB
from spacy.strings import hash_string

from ..text.abbreviations import INITIALS
from ..text.fold import fold
from ..text.keys import KEYS
from ..text.words import Words, neighbours
from .spans import SLOTS, evidence_columns
from .word_table import CLUSTER_SIZES, WordTable


class Types:
    """Some distinct words, with what several features want to know of them."""

    def __init__(self, texts: list[str], table: WordTable) -> None:
        self.texts, self.table = texts, table
        self.keys = list(map(fold, texts))
        self.rows = table.rows(self.keys)
        self.clusters = table.clusters.take(self.rows, axis=0)


Values = np.ndarray | list[int]
_DIGIT = re.compile("[0-9]")


def _word(types: Types) -> Values:
    # Only small numbers, which may be days or months, are worth telling apart.
    keys = [_DIGIT.sub("0", key) if key[:1] < ":" and key[2:] else key for key in types.keys]
    return list(map(hash_string, keys))


def _shape(text: str, key: str) -> str:
    """Case for the scripts that have it, digits, initials, and the kind of punctuation."""
    first = key[:1]
    if key[-1:] == "." and first != ".":
        return "initial" if key[:-1] in INITIALS else "short"
    if "\u0900" <= first < "\u0964":
        return "letter" if key in INITIALS else "devanagari"
    if first.isdigit():
        year = len(key) == 4 and "1000" <= key < "2100" and key.isdigit()
        return "year" if year else _DIGIT.sub("1", key)[:6]
    if not first.isalpha():
        return first if first < "\u2000" else "symbol"
    if not key.isalpha():
        return "a1" if key.isascii() else "other script"
    return "AA" if text.isupper() else "Cc" if text[0].isupper() else "bb"


def _part(part: slice) -> Callable[[Types], Values]:
    cut = itemgetter(part)
    return lambda types: list(map(hash_string, map(cut, types.keys)))


def _cluster(column: int, types: Types) -> Values:
    return types.clusters[:, column]


WORD_FEATURES: dict[str, Callable[[Types], Values]] = {
    "bias": lambda types: [1] * len(types.keys),
    "word": _word,
    "shape": lambda types: list(map(hash_string, map(_shape, types.texts, types.keys))),
    "length": lambda types: [min(len(key), 14) for key in types.keys],
    "frequency": lambda types: types.table.frequency.take(types.rows),
    "lexicon": lambda types: types.table.prose.take(types.rows),
    **{f"prefix{n}": _part(slice(n)) for n in range(1, 7)},
    **{f"suffix{n}": _part(slice(-n, None)) for n in range(1, 7)},
    **{f"cluster{size}": partial(_cluster, i) for i, size in enumerate(CLUSTER_SIZES)},
}
# What a network is given of each word, where no config says.
NETWORK_FEATURES = (
    "word shape length prefix2 prefix3 suffix1 suffix2 suffix3 suffix4",
    "lexicon frequency cluster64 cluster256 cluster1024",
)
# These are 0 for a word that the raw corpus lacks.
TABLE_FEATURES = ("frequency", "lexicon", *(f"cluster{size}" for size in CLUSTER_SIZES))


def _nearest_verb(step: int, words: Words) -> np.ndarray:
    verbs = (words.column(POS) == VERB).nonzero()[0]
    here = np.arange(len(words))
    if not len(verbs):
        return np.zeros(len(words))
    at = verbs.searchsorted(here, "right") if step > 0 else verbs.searchsorted(here) - 1
    verb = verbs.take(at, mode="clip")
    found = ((verb - here) * step > 0) & (words.sentence_of[verb] == words.sentence_of)
    return words.lookup(KEYS)[verb] * found


def _bag(words: Words) -> np.ndarray:
    """The words within two on either side, whatever their place."""
    near = neighbours(words.sentence_of, (-2, -1, 1, 2))
    return words.lookup(KEYS)[near] * (near >= 0)


CONTEXT_FEATURES: dict[str, Callable[[Words], np.ndarray]] = {
    "pos": lambda words: words.column(POS),
    **{key: partial(evidence_columns, key) for key in SLOTS},
    "previous_verb": partial(_nearest_verb, -1),
    "next_verb": partial(_nearest_verb, 1),
    "bag": _bag,
}
