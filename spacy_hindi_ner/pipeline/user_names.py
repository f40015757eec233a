"""The gazetteer's matches from users' lists, which are found by sound while tagging."""

from collections.abc import Iterator
from itertools import chain
from math import exp
from typing import Any

import numpy as np

from ..text.cache import TypeCache
from ..text.name_index import WORD_LIKENESS, NameIndex, Steps
from ..text.name_keys import word_key
from ..text.phonetic import usual_skeleton
from ..text.words import Words
from .name_context import NAMEABLE, NOMINAL, Context, Match, is_common

# Below this likeness a match is uncertain, and a common word that no clue supports is no match.
CLOSE_LIKENESS = 5
_EVEN_LIKENESS = -20  # where a name in the text is as likely another as the listed one
_JOIN_LIKENESS = 0
_MOST_RIVALS = 5  # names kept for one stretch of text
_WHOLE, _BEGINS, _FOLLOWS, _COMMON, _JOINS, _LINK = (1 << bit for bit in range(6))
_TRAITS, _KEY, _SKELETON, _STEPS, _ONWARD, _NAMES = _COLUMNS = range(6)
# Common words are most of a text, so inside a name too they have to be more alike than others.
_COMMON_WORD_LIKENESS = -18
_SHORT_WORD = 3  # characters; a common word this short is grammar, not half of a name


class UserNames:
    def __init__(self, common: frozenset[str]) -> None:
        self._index = NameIndex()
        self.entries: list[tuple[str, str]] = []  # label and spelling
        self.always: dict[tuple[str, str], bool] = {}
        self.set_common(common)

    def add(self, label: str, names: list[str], always: bool) -> None:
        for name in names:
            entry = label, name
            if entry not in self.always:
                self._index.add(name, len(self.entries))
                self.entries.append(entry)
            self.always[entry] = always or self.always.get(entry, False)
        self._cache = TypeCache(self._describe)

    def set_common(self, common: frozenset[str]) -> None:
        self._common = common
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
                    same = 1.0 if close else 1 / (1 + exp((_EVEN_LIKENESS - names[number]) / 10))
                    judged.append((start, end, *entry, confident, same))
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
        pairs = self._joined(rows, traits, unbroken)
        begins = (unbroken & (traits[:-1] & _BEGINS > 0) & (traits[1:] & _FOLLOWS > 0)).nonzero()[0]
        steps = rows[:, _STEPS].tolist()
        # Nearly every walk would end at its second word, which sets can tell far sooner.
        starts = {
            i
            for i, onward in zip(begins.tolist(), rows[begins, _ONWARD].tolist(), strict=True)
            if not all(map(set(steps[i + 1]).isdisjoint, onward))
        }
        for i in sorted(starts.union(pairs, (i - 1 for i in pairs if i and unbroken[i - 1]))):
            stop = sentences.searchsorted(sentences[i], side="right")
            for j, number, likeness in self._index.walk(i, steps, pairs, stop):
                names = found.setdefault((i, j), {})
                names[number] = max(likeness, names.get(number, likeness))
        return found

    def _joined(
        self, rows: np.ndarray, traits: np.ndarray, unbroken: np.ndarray
    ) -> dict[int, Steps]:
        """The steps of each two words that make one listed word, as राम कुमार makes Ramkumar."""
        both = traits[:-1] & traits[1:]
        halves = (unbroken & (both & (_JOINS | _COMMON) == _JOINS)).nonzero()[0]
        skeletons = rows[halves, _SKELETON] + rows[halves + 1, _SKELETON]
        sounds = self._index.sounds
        halves = halves[[skeleton in sounds.word_skeletons for skeleton in skeletons]]
        found = sounds.find((rows[halves, _KEY] + rows[halves + 1, _KEY]).tolist(), _JOIN_LIKENESS)
        return {i: steps for i, steps in zip(halves.tolist(), found, strict=True) if steps}

    def _describe(self, texts: list[str]) -> np.ndarray:
        keys = list(map(word_key, texts))
        found = self._index.sounds.find(keys, WORD_LIKENESS) if keys else []
        rows = list(map(self._row, texts, keys, found))
        cells = np.fromiter(chain.from_iterable(rows), object, len(rows) * len(_COLUMNS))
        return cells.reshape(-1, len(_COLUMNS))

    def _row(self, text: str, key: str, steps: Steps) -> tuple[Any, ...]:
        common = is_common(text, key, self._common)
        traits = _COMMON * common | _LINK * (not key)
        if key[:1].isalpha() and not (common and len(key) <= _SHORT_WORD):
            traits |= _JOINS
        if not steps:
            return traits, key, usual_skeleton(key), None, None, None
        if common:
            steps = {step: n for step, n in steps.items() if n >= _COMMON_WORD_LIKENESS}
        names, onward = self._index.whole_names(steps), self._index.onward(steps)
        traits |= _WHOLE * bool(names) | _BEGINS * bool(onward)
        traits |= _FOLLOWS * self._index.may_follow(steps)
        return traits, key, usual_skeleton(key), steps, onward, names
