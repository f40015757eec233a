"""Labelled names looked up by their exact keys, in a form that loads in a few milliseconds."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

WHOLE, BEGINS, FOLLOWS = 1, 2, 4  # a row may be a name, the start of one, and a later word of one

Entry = tuple[str, str, str]  # keys joined by spaces, label, and the list's own spelling


class PhraseTable:
    """One row for each name, each start of a name and each later word. Row 0 is none of them."""

    def __init__(self, state: dict[str, Any]) -> None:
        self.state = state
        self.labels: list[str] = state["labels"]
        self.roles: bytes = state["roles"]
        self.keys = state["keys"].split("\n")
        self.row_of = dict(zip(self.keys, range(len(self.keys)), strict=True))
        self._bounds = memoryview(state["bounds"])
        self._label_numbers = memoryview(state["label_numbers"])
        self._spellings = state["spellings"].split("\n")

    def __reduce__(self) -> tuple[Any, ...]:
        return PhraseTable, (self.state,)

    @classmethod
    def build(cls, entries: Iterable[Entry]) -> "PhraseTable":
        """Of several spellings with the same keys and label, the first is kept."""
        names: dict[str, dict[str, str]] = {}
        roles = {"": 0}
        for phrase, label, spelling in entries:
            names.setdefault(phrase, {}).setdefault(label, " ".join(spelling.splitlines()))
            keys = phrase.split(" ")
            roles[phrase] = roles.get(phrase, 0) | WHOLE
            for i in range(1, len(keys)):
                start = " ".join(keys[:i])
                roles[start] = roles.get(start, 0) | BEGINS
                roles[keys[i]] = roles.get(keys[i], 0) | FOLLOWS
        phrases = sorted(roles)
        listed = [item for phrase in phrases for item in sorted(names.get(phrase, {}).items())]
        labels = sorted({label for label, _ in listed})
        sizes = [len(names.get(phrase, ())) for phrase in phrases]
        return cls(
            {
                "keys": "\n".join(phrases),
                "roles": bytes(roles[phrase] for phrase in phrases),
                "bounds": np.cumsum([0, *sizes], dtype=np.int32),
                "labels": labels,
                "label_numbers": np.array([labels.index(label) for label, _ in listed], np.uint16),
                "spellings": "\n".join(spelling for _, spelling in listed),
            }
        )

    def entries(self) -> Iterator[Entry]:
        for phrase, (first, last) in zip(self.keys, pairwise(self._bounds), strict=True):
            for i in range(first, last):
                yield phrase, self.labels[self._label_numbers[i]], self._spellings[i]

    def names(self, row: int) -> list[tuple[str, str]]:
        """The label and spelling of each name with this row's keys."""
        return [
            (self.labels[self._label_numbers[i]], self._spellings[i])
            for i in range(self._bounds[row], self._bounds[row + 1])
        ]
