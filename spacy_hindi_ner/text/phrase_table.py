"""Labelled names looked up by their exact keys, in a form that loads quickly."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

WHOLE, BEGINS = 1, 2  # a row may be a name, and the start of a longer one
ROW_BITS = 32
_LAST_EDGE = 2**63 - 1  # so that a search never runs off the end

Entry = tuple[tuple[str, ...], str, str]  # keys, label, and the list's own spelling


class PhraseTable:
    """A trie with a row for each word, and one for each longer name or start of a name.

    Row 0 is any other word. The rows after the words' are reached by `edges`, in which a row and
    the row of its next word are packed into one integer; they are sorted, and need no dictionary.
    """

    def __init__(self, state: dict[str, Any]) -> None:
        self.state = state
        self.labels: list[str] = state["labels"]
        self.roles: bytes = state["roles"]
        self.edges: np.ndarray = state["edges"]
        keys = state["keys"].split("\n")
        self.row_of = dict(zip(keys, range(len(keys)), strict=True))
        self._followed: dict[int, int] = {}
        self._names: dict[int, list[tuple[str, str]]] = {}

    @classmethod
    def build(cls, entries: Iterable[Entry]) -> "PhraseTable":
        """Of several spellings with the same keys and label, the first is kept."""
        names: dict[tuple[str, ...], dict[str, str]] = {}
        for keys, label, spelling in entries:
            names.setdefault(keys, {}).setdefault(label, spelling)
        starts = {keys[:end] for keys in names for end in range(1, len(keys))}
        words = sorted({""}.union(*names))
        phrases = sorted(sorted(keys for keys in starts.union(names) if len(keys) > 1), key=len)
        row_of = {keys: row for row, keys in enumerate([*zip(words, strict=True), *phrases])}
        edges = [row_of[keys[:-1]] << ROW_BITS | row_of[keys[-1:]] for keys in phrases]
        # A row's names stay one piece of text until a match needs them.
        texts = ["\0".join(map("\0".join, sorted(names.get(keys, {}).items()))) for keys in row_of]
        return cls(
            {
                "keys": "\n".join(words),
                "edges": np.array([*edges, _LAST_EDGE], dtype=np.int64),
                "roles": bytes(WHOLE * (k in names) | BEGINS * (k in starts) for k in row_of),
                "labels": sorted(set().union(*names.values())),
                "names": "".join(texts).encode(),
                "bounds": np.cumsum([0, *(len(text.encode()) for text in texts)], dtype=np.int32),
            }
        )

    def entries(self) -> Iterator[Entry]:
        rows: list[tuple[str, ...]] = [(key,) for key in self.row_of]
        for edge in self.edges[:-1].tolist():
            start, word = divmod(edge, 1 << ROW_BITS)
            rows.append(rows[start] + rows[word])
        for row, keys in enumerate(rows):
            if self.roles[row] & WHOLE:
                yield from ((keys, *name) for name in self._read(row))

    def longer(self, row: int, word: int) -> int:
        """The row one word further on, or 0."""
        edge = row << ROW_BITS | word
        if found := self._followed.get(edge):
            return found
        at = bisect_left(self.edges.data, edge)
        if self.edges.item(at) != edge:
            return 0
        return self._followed.setdefault(edge, len(self.row_of) + at)

    def have_longer(self, rows: np.ndarray, words: np.ndarray) -> np.ndarray:
        edges = rows << ROW_BITS | words
        return self.edges.take(self.edges.searchsorted(edges)) == edges

    def names(self, row: int) -> list[tuple[str, str]]:
        """The label and spelling of each name with this row's keys."""
        return self._names.get(row) or self._names.setdefault(row, self._read(row))

    def _read(self, row: int) -> list[tuple[str, str]]:
        bounds = self.state["bounds"]
        parts = self.state["names"][bounds[row] : bounds[row + 1]].decode().split("\0")
        return list(zip(parts[::2], parts[1::2], strict=True))
