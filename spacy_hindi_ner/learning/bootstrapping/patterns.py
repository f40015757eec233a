"""Context patterns, such as "श्री _ ने" (Mr _ did), learned from the names that are known.

After section 3.5 of the paper on NER without an annotated corpus.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...corpus.tables import TableWriter
from ...models.tags import OUTSIDE
from ..word_corpus import UNKNOWN, WordCorpus
from .resemblance import Resemblance
from .seed_labels import LONGEST_NAME

_SHAPES = ((1, 0), (0, 1), (1, 1), (2, 0), (0, 2))  # how many words before, and how many after
LEAST_PRECISION = 0.9
_FEWEST_NAMES = 5  # different ones; a pattern that goes with one name says nothing of others
_LISTED_SHARE = 0.2  # of a name's mentions must fit a pattern for all of them to be trusted
_NO_NAME = -1
_EDGE = "¶"

Context = tuple[tuple[int, ...], tuple[int, ...]]  # word numbers; -1 is past the sentence's edge


class Pattern(NamedTuple):
    label: int
    precision: float
    names: int


class Patterns:
    """The precise patterns of a corpus. A slot is a run of words that are or may be a name."""

    def __init__(self, corpus: WordCorpus, tags: np.ndarray, resemblance: Resemblance) -> None:
        self._corpus = corpus
        self._types, self._sentence_of = corpus.types.tolist(), corpus.sentence_of.tolist()
        slots = zip(*(a.tolist() for a in corpus.stretches(tags != OUTSIDE)), strict=True)
        self._slots = [(start, end) for start, end in slots if end - start <= LONGEST_NAME]
        # Only uncommon words count against a pattern, since no other can fill its slot.
        uncommon = (resemblance.lettered & ~resemblance.in_lexicon)[corpus.types]
        against = [
            (i, i + 1, _NO_NAME) for i in (uncommon & (tags == OUTSIDE)).nonzero()[0].tolist()
        ]
        seen: dict[Context, set[tuple[int, str]]] = defaultdict(set)
        for start, end, label in corpus.spans(tags) + against:
            filler = label, corpus.name(start, end)
            for context in self._contexts(start, end):
                seen[context].add(filler)
        self.precise: dict[Context, Pattern] = {}
        for context, fillers in seen.items():
            if len(fillers) >= _FEWEST_NAMES:
                [(label, names)] = Counter(label for label, _ in fillers).most_common(1)
                precision = names / len(fillers)
                if label != _NO_NAME and names >= _FEWEST_NAMES and precision >= LEAST_PRECISION:
                    self.precise[context] = Pattern(label, precision, names)

    def matches(self) -> Iterator[tuple[int, int, int]]:
        """The start, end and label of each slot on which the patterns that fit it agree."""
        for start, end in self._slots:
            fitting = filter(None, map(self.precise.get, self._contexts(start, end)))
            if len(labels := {pattern.label for pattern in fitting}) == 1:
                yield start, end, labels.pop()

    def overrule(self, tags: np.ndarray) -> None:
        """A pattern has seen the context, so it wins a conflict of class or boundary."""
        for match in self.matches():
            self._corpus.mark(tags, *match)

    def new_names(self, tags: np.ndarray) -> dict[int, list[str]]:
        """By label, the names in doubt that patterns find often enough, and with no other label."""
        name = self._corpus.name
        mentions = Counter(name(start, end) for start, end in self._slots)
        found: dict[str, list[int]] = defaultdict(list)
        for start, end, label in self.matches():
            if (tags[start:end] == UNKNOWN).any():
                found[name(start, end)].append(label)
        names: dict[int, list[str]] = defaultdict(list)
        for text, labels in found.items():
            if len(set(labels)) == 1 and len(labels) >= _LISTED_SHARE * mentions[text]:
                names[labels[0]].append(text)
        return names

    def write(self, table: TableWriter) -> None:
        """A table for people to read, with the patterns that fit the most names first."""
        keys = [*self._corpus.keys, _EDGE]
        columns = "pattern", "label", "precision", "names"
        table.start(columns)
        for (before, after), found in sorted(self.precise.items(), key=lambda p: -p[1].names):
            text = " ".join([*(keys[i] for i in before), "_", *(keys[i] for i in after)])
            label = self._corpus.tag_set.labels[found.label]
            cells = text, label, f"{found.precision:.2f}", found.names
            table.write([dict(zip(columns, cells, strict=True))])

    def _contexts(self, start: int, end: int) -> list[Context]:
        types, sentence_of = self._types, self._sentence_of
        near = tuple(
            types[i] if 0 <= i < len(types) and sentence_of[i] == sentence_of[start] else -1
            for i in (start - 2, start - 1, end, end + 1)
        )
        return [(near[2 - before : 2], near[2 : 2 + after]) for before, after in _SHAPES]
