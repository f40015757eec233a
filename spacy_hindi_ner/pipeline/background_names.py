"""The gazetteer's matches from built-in lists, whose sounds were matched ahead of time."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from ..text.cache import TypeCache
from ..text.name_keys import word_key
from ..text.phrase_table import BEGINS, WHOLE, PhraseTable
from ..text.words import Words
from .name_context import NAMEABLE, NOMINAL, Context, Match, is_common

# A token's description is one integer: its row's roles, these two bits, and then the row.
_COMMON, _LINK = 4, 8
_ROW_SHIFT = 4


class BackgroundNames:
    def __init__(self, table: PhraseTable, common: frozenset[str]) -> None:
        self.table, self._common = table, common
        self._cache = TypeCache(self._describe)

    def matches(self, words: Words, context: Context) -> Iterator[Match]:
        tokens = words.lookup(self._cache)
        return chain(self._single_words(tokens, context), self._phrases(tokens, context))

    def _single_words(self, tokens: np.ndarray, context: Context) -> Iterator[Match]:
        clues, names, pos = context.clues, self.table.names, context.pos
        starts = (tokens & WHOLE).nonzero()[0]
        for start, token in zip(starts.tolist(), tokens[starts].tolist(), strict=True):
            common = token & _COMMON
            if clues[start - 1] or clues[start + 1]:
                if not common or pos[start] in NAMEABLE:
                    yield from _judge(start, start + 1, names(token >> _ROW_SHIFT), common, context)
            elif not common:
                rivals = names(token >> _ROW_SHIFT)
                confident = len(rivals) == 1 and pos[start] in NOMINAL
                for label, spelling in rivals:
                    yield start, start + 1, label, spelling, confident, 0.0

    def _phrases(self, tokens: np.ndarray, context: Context) -> Iterator[Match]:
        table, rows = self.table, tokens >> _ROW_SHIFT
        starts = (tokens[:-1] & BEGINS).nonzero()[0]
        nexts = tokens[1:].take(starts)
        may_go_on = table.have_longer(rows.take(starts), nexts >> _ROW_SHIFT) | (nexts == _LINK)
        for start in starts[may_go_on].tolist():
            row, end = rows.item(start), start + 1
            while table.roles[row] & BEGINS and end < len(rows):
                last = end + 1 if tokens.item(end) == _LINK and end + 1 < len(rows) else end
                row = table.longer(row, rows.item(last))
                if not row or context.starts[end] or context.starts[last]:
                    break
                end = last + 1
                if table.roles[row] & WHOLE:
                    yield from _judge(start, end, table.names(row), 0, context)

    def _describe(self, texts: list[str]) -> np.ndarray:
        row_of, roles = self.table.row_of.get, self.table.roles
        described = [
            row << _ROW_SHIFT | roles[row] | _COMMON * is_common(text, key, self._common)
            if (row := row_of(key, 0))
            else _LINK * (not key)
            for text, key in zip(texts, map(word_key, texts), strict=True)
        ]
        return np.array(described, dtype=np.int64)


def _judge(
    start: int, end: int, names: list[tuple[str, str]], common: int, context: Context
) -> Iterator[Match]:
    """A clue settles name against common word, and one class against another."""
    plain = not common and (end - start > 1 or context.pos[start] in NOMINAL)
    for label, spelling in names:
        if label == "PERSON" and context.before_place_ending(end):
            yield start, end + 1, "LOCATION", spelling, plain, 0.0
        elif context.supports(start, end, label):
            yield start, end, label, spelling, True, 0.0
        elif not common:
            yield start, end, label, spelling, plain and len(names) == 1, 0.0
