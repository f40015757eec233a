"""hindi_global: the probable names of a corpus, from how its words spread over its documents."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from ..corpus.counts import MEASURES, Counts
from ..models.word_table import WordTable
from ..text.cache import TypeCache
from ..text.fold import fold
from ..text.keys import KEYS, find, hashes, pair
from ..text.proposals import Proposals, propose
from ..text.words import Words
from .component import Component

LABEL = "NAME"
# The bits of a word's role: a name alone, and the first or second of two words of a phrase.
_ALONE, _FIRST, _SECOND = 1, 2, 4
# `roles` starts with that of unknown words. `links` has a hash for each two words of a phrase.
_EMPTY: dict[str, Any] = {"keys": hashes([]), "roles": np.zeros(1, np.uint8), "links": hashes([])}


class Global(Component):
    """Writes each name on its list to `doc.spans["global"]`. `fit` makes the list."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.set_names(Counts(), [])

    def fit(
        self,
        counts: Counts,
        table: WordTable,
        measure: str = "ridf",
        threshold: float | None = None,
        min_count: int = 1,
        keep: bool = False,
    ) -> None:
        """Take a corpus's statistics and list its names. With no threshold, one is estimated."""
        # Imported here, so that loading a pipeline does not wait for training code.
        from ..models.name_list import name_list

        self.set_names(counts, name_list(counts, table, measure, threshold), min_count, keep)

    def set_names(
        self, counts: Counts, names: Iterable[str], min_count: int = 1, keep: bool = False
    ) -> None:
        """Each name is folded words joined by spaces. Words below `min_count` are forgotten.

        With `keep`, the names that are listed now stay so.
        """
        role_of = {key: 0 for key, times in counts.words.items() if times >= min_count}
        firsts, seconds = [], []
        for name in names:
            parts = name.split(" ")
            if all(key in role_of for key in parts):
                role_of[parts[0]] |= _ALONE * (len(parts) == 1)
                for first, second in pairwise(parts):
                    role_of[first] |= _FIRST
                    role_of[second] |= _SECOND
                firsts += parts[:-1]
                seconds += parts[1:]
        old = self._state if keep else _EMPTY
        new_keys, kept = hashes(list(role_of)), old["roles"][1:] > 0
        keys = np.union1d(new_keys, old["keys"][kept])
        rows = find(keys, new_keys)
        roles, frequencies = np.zeros(len(keys) + 1, np.uint8), np.zeros((2, len(keys)), np.uint32)
        roles[rows], frequencies[:, rows - 1] = list(role_of.values()), counts.frequencies(role_of)
        roles[1:] |= old["roles"][find(old["keys"], keys)]
        self.set_state(
            {
                "documents": counts.documents,
                "keys": keys,
                "frequencies": frequencies,
                "roles": roles,
                "links": np.union1d(pair(hashes(firsts), hashes(seconds)), old["links"]),
            }
        )

    def measures(self, word: str) -> dict[str, float] | None:
        """The five measures of a word in any spelling, or None if the corpus lacks it."""
        row = find(self._state["keys"], hashes([fold(word)])).item()
        if not row or not self._state["frequencies"][0, row - 1]:  # 0 for a name that was kept
            return None
        cf, df = self._state["frequencies"][:, row - 1].astype(float)
        return {name: float(f(cf, df, self._state["documents"])) for name, f in MEASURES.items()}

    def annotate(self, words: Words) -> None:
        roles = words.lookup(self._roles)
        starts = (roles & _ALONE).nonzero()[0]
        ends = starts + 1
        # Only where the roles fit is a pair looked up, which spares most short texts the work.
        linked = (roles[:-1] << 1 & roles[1:] & _SECOND).nonzero()[0]
        if linked.size:
            keys = words.lookup(KEYS)
            linked = linked[find(self._state["links"], pair(keys[linked], keys[linked + 1])) > 0]
        if linked.size:
            joined = np.zeros(len(words) + 1, dtype=bool)  # to the word before
            joined[linked + 1] = ~words.starts[linked + 1]
            named = (roles & _ALONE).astype(bool) | joined[:-1] | joined[1:]
            starts, ends = (named > joined[:-1]).nonzero()[0], (named > joined[1:]).nonzero()[0] + 1
        propose(words, "global", Proposals(starts, ends, np.zeros(len(starts), np.intp), [LABEL]))

    def _describe(self, texts: list[str]) -> np.ndarray:
        return self._state["roles"][find(self._state["keys"], hashes(list(map(fold, texts))))]

    def get_state(self) -> dict[str, Any]:
        return self._state

    def set_state(self, state: dict[str, Any]) -> None:
        self._state = state
        self._roles = TypeCache(self._describe)
