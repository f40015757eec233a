"""The gazetteer's matches from users' lists, which are found by sound while tagging."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..text.cache import TypeCache
from ..text.name_index import WORD_LIKENESS, NameIndex, Steps
from ..text.name_keys import word_key
from ..text.words import Words
from .name_context import NAMEABLE, NOMINAL, Context, Match

# Below this likeness a match is uncertain, and a common word that no clue supports is no match.
CLOSE_LIKENESS = 5
_MOST_RIVALS = 5  # names kept for one stretch of text
_WHOLE, _BEGINS, _FOLLOWS, _COMMON, _JOINS, _LINK = (1 << bit for bit in range(6))
_TRAITS, _KEY, _STEPS, _NAMES = range(4)
_SHORT_WORD = 3  # characters; a common word this short is grammar, not half of a name


class UserNames:
    """`is_common` says whether a token's text is an everyday word."""

    def __init__(self, is_common: Callable[[str], bool]) -> None:
        self._is_common = is_common
        self._index = NameIndex()
        self.entries: list[tuple[str, str]] = []  # label and spelling
        self.always: dict[tuple[str, str], bool] = {}
        self.forget_words()

    def add(self, label: str, names: list[str], always: bool) -> None:
        for name in names:
            entry = label, name
            if entry not in self.always:
                self._index.add(name, len(self.entries))
                self.entries.append(entry)
            self.always[entry] = always or self.always.get(entry, False)
        self.forget_words()

    def forget_words(self) -> None:
        self._cache = TypeCache(self._describe)

    def matches(self, words: Words, context: Context) -> Iterator[Match]:
        """Where several names match the same words, the best comes first."""
        rows = words.lookup(self._cache)
        traits = rows[:, _TRAITS].astype(np.uint8)
        places = (traits & _LINK == 0).nonzero()[0]
        rows, traits, at = rows[places], traits[places], places.tolist()
        common = (traits & _COMMON).tolist()
        for (i, j), names in self._candidates(rows, traits, words.sentence_of[places]).items():
            start, end = at[i], at[j - 1] + 1
            ranked = sorted(names, key=lambda number: (-names[number], number))
            judged = []
            for number in ranked[:_MOST_RIVALS]:
                entry = self.entries[number]
                close = names[number] >= CLOSE_LIKENESS
                confident = self._judge(entry, close, common[i:j], start, end, context)
                if confident is not None:
                    judged.append((start, end, *entry, confident, True))
            yield from sorted(judged, key=lambda match: not match[4])

    def _judge(
        self,
        entry: tuple[str, str],
        close: bool,
        common: list[int],
        start: int,
        end: int,
        context: Context,
    ) -> bool | None:
        """Whether a match is confident, or None if it is no match here."""
        if (close and self.always[entry]) or context.supports(start, end, entry[0]):
            return close
        pos = context.pos[start:end]
        if not all(common):
            return close and (len(common) > 1 or pos[0] in NOMINAL)
        if len(common) > 1:
            return close and (len(common) > 2 or NAMEABLE.issuperset(pos))
        return False if close and pos[0] in NAMEABLE else None

    def _candidates(
        self, rows: np.ndarray, traits: np.ndarray, sentences: np.ndarray
    ) -> dict[tuple[int, int], dict[int, int]]:
        """For each stretch of these words, the likeness of each name that it may be."""
        found = {(i, i + 1): rows[i, _NAMES] for i in (traits & _WHOLE).nonzero()[0].tolist()}
        unbroken = sentences[:-1] == sentences[1:]
        # Ramkumar is as often written राम कुमार.
        both = traits[:-1] & traits[1:]
        halves = (unbroken & (both & (_JOINS | _COMMON) == _JOINS)).nonzero()[0]
        joined = self._index.sounds.find(
            (rows[halves, _KEY] + rows[halves + 1, _KEY]).tolist(), CLOSE_LIKENESS
        )
        pairs = {i: steps for i, steps in zip(halves.tolist(), joined, strict=True) if steps}
        follows = traits & _FOLLOWS > 0
        follows[list(pairs)] = True
        begins = (unbroken & (traits[:-1] & _BEGINS > 0) & follows[1:]).nonzero()[0]
        starts = sorted({*begins.tolist(), *pairs})
        stops = sentences.searchsorted(sentences[starts], side="right").tolist()
        steps = rows[:, _STEPS].tolist()
        for i, stop in zip(starts, stops, strict=True):
            for j, number, likeness in self._index.walk(i, steps, pairs, stop):
                names = found.setdefault((i, j), {})
                names[number] = max(likeness, names.get(number, likeness))
        return found

    def _describe(self, texts: list[str]) -> np.ndarray:
        keys = list(map(word_key, texts))
        found = self._index.sounds.find(keys, WORD_LIKENESS)
        rows = np.empty((len(texts), 4), dtype=object)
        for i, text in enumerate(texts):
            rows[i] = self._row(keys[i], found[i], self._is_common(text))
        return rows

    def _row(self, key: str, steps: Steps, common: bool) -> tuple[Any, ...]:
        names = dict(sorted(self._index.whole_names(steps), key=lambda name: name[1]))
        traits = (
            _WHOLE * bool(names)
            | _BEGINS * self._index.may_begin(steps)
            | _FOLLOWS * self._index.may_follow(steps)
            | _COMMON * common
            | _JOINS * (key[:1].isalpha() and not (common and len(key) <= _SHORT_WORD))
            | _LINK * (not key)
        )
        return traits, key, steps, names
