"""The gazetteer's matches from built-in lists, whose sounds were matched ahead of time."""

from collections.abc import Callable, Iterator

import numpy as np

from ..text.cache import TypeCache
from ..text.name_keys import word_key
from ..text.phrase_table import BEGINS, FOLLOWS, WHOLE, PhraseTable
from ..text.words import Words
from .name_context import NAMEABLE, NOMINAL, Context, Match

# A token's description is one integer: its row's roles, these two bits, and then the row.
_COMMON, _LINK = 8, 16
_ROW_SHIFT = 5


class BackgroundNames:
    """`is_common` says whether a token's text is an everyday word."""

    def __init__(self, table: PhraseTable, is_common: Callable[[str], bool]) -> None:
        self.table, self._is_common = table, is_common
        self._cache = TypeCache(self._describe)

    def matches(self, words: Words, context: Context) -> list[Match]:
        described = words.lookup(self._cache)
        traits = [*described.tolist(), 0]
        found: list[Match] = []
        for start in (described & (WHOLE | BEGINS)).nonzero()[0].tolist():
            first = traits[start]
            if first & WHOLE and (not first & _COMMON or start in context.beside_clues):
                found += self._judge(start, start + 1, first >> _ROW_SHIFT, first, context)
            if first & BEGINS and traits[start + 1] & (FOLLOWS | _LINK):
                for end, row in self._phrases(start, traits, context):
                    found += self._judge(start, end, row, 0, context)
        return found

    def _phrases(
        self, start: int, traits: list[int], context: Context
    ) -> Iterator[tuple[int, int]]:
        table, row, end = self.table, traits[start] >> _ROW_SHIFT, start + 1
        while table.roles[row] & BEGINS:
            last = end + 1 if traits[end] & _LINK else end
            if not traits[last] & FOLLOWS:
                return
            row = table.row_of.get(f"{table.keys[row]} {table.keys[traits[last] >> _ROW_SHIFT]}", 0)
            if not row or context.starts[end] or context.starts[last]:
                return
            end = last + 1
            if table.roles[row] & WHOLE:
                yield end, row

    def _judge(self, start: int, end: int, row: int, traits: int, context: Context) -> list[Match]:
        names = self.table.names(row)
        common = traits & _COMMON
        if common and context.pos[start] not in NAMEABLE:
            return []
        plain = not common and (end - start > 1 or context.pos[start] in NOMINAL)
        beside = start in context.beside_clues or end - 1 in context.beside_clues
        found: list[Match] = []
        for label, spelling in names:
            if beside and label == "PERSON" and context.before_place_ending(end):
                found.append((start, end + 1, "LOCATION", spelling, plain, False))
            elif beside and context.supports(start, end, label):
                found.append((start, end, label, spelling, True, False))
            elif not common:
                found.append((start, end, label, spelling, plain and len(names) == 1, False))
        return found

    def _describe(self, texts: list[str]) -> np.ndarray:
        row_of, roles = self.table.row_of.get, self.table.roles
        described = [
            row << _ROW_SHIFT | roles[row] | _COMMON * self._is_common(text)
            if (row := row_of(key := word_key(text), 0))
            else _LINK * (not key)
            for text in texts
        ]
        return np.array(described, dtype=np.int32)
