"""hindi_global: the probable names of a corpus, from how its words spread over its documents."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.language import Language

from ..corpus.counts import MEASURES, Counts
from ..models.word_table import WordTable
from ..text.cache import TypeCache
from ..text.fold import fold
from ..text.keys import KEYS, find, hashes, pair
from ..text.words import Words
from .component import Component

LABEL = "NAME"
# The bits of a word's role: a name alone, and the first or second of two words of a phrase.
_ALONE, _FIRST, _SECOND = 1, 2, 4


@Language.factory("hindi_global", assigns=["doc.spans"])
def make_global(nlp: Language, name: str) -> "Global":
    return Global(name)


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
    ) -> None:
        """Replace the statistics and the list. With no threshold, one is estimated."""
        # Imported here, as every spaCy pipeline in any language imports this module.
        from ..models.name_phrases import name_phrases
        from ..models.name_words import Nouns

        nouns = Nouns(counts, table)
        if threshold is None:
            threshold = nouns.best_threshold(measure, counts.as_proper_noun)
        words = nouns.select(measure, threshold)
        self.set_names(counts, [*words, *name_phrases(counts, table, words)], min_count)

    def set_names(self, counts: Counts, names: Iterable[str], min_count: int = 1) -> None:
        """Each name is folded words joined by spaces. Words below `min_count` are forgotten."""
        roles = {key: 0 for key, times in counts.words.items() if times >= min_count}
        firsts, seconds = [], []
        for keys in map(str.split, names):
            if all(key in roles for key in keys):
                roles[keys[0]] |= _ALONE * (len(keys) == 1)
                for first, second in pairwise(keys):
                    roles[first] |= _FIRST
                    roles[second] |= _SECOND
                firsts += keys[:-1]
                seconds += keys[1:]
        hashed = hashes(list(roles))
        order = hashed.argsort()
        self.set_state(
            {
                "documents": counts.documents,
                "keys": hashed[order],
                "frequencies": np.array(counts.frequencies(roles), dtype=np.uint32)[:, order],
                "roles": np.array([0, *np.array(list(roles.values()))[order]], dtype=np.uint8),
                "links": np.unique(pair(hashes(firsts), hashes(seconds))),
            }
        )

    def measures(self, word: str) -> dict[str, float] | None:
        """The five measures of a word in any spelling, or None if the corpus lacks it."""
        row = find(self._state["keys"], hashes([fold(word)])).item()
        if not row:
            return None
        cf, df = self._state["frequencies"][:, row - 1].astype(float)
        return {name: float(f(cf, df, self._state["documents"])) for name, f in MEASURES.items()}

    def annotate(self, words: Words) -> None:
        roles = words.lookup(self._roles)
        starts = (roles & _ALONE).nonzero()[0]
        ends = starts + 1
        linked = (roles[:-1] << 1 & roles[1:] & _SECOND).nonzero()[0]
        if linked.size:
            keys = words.lookup(KEYS)
            linked = linked[find(self._state["links"], pair(keys[linked], keys[linked + 1])) > 0]
        if linked.size:
            joined = np.zeros(len(words) + 1, dtype=bool)  # to the word before
            joined[linked + 1] = ~words.starts[linked + 1]
            named = (roles & _ALONE).astype(bool) | joined[:-1] | joined[1:]
            starts, ends = (named > joined[:-1]).nonzero()[0], (named > joined[1:]).nonzero()[0] + 1
        groups = words.make_spans(starts, ends, [words.strings.add(LABEL)] * len(starts))
        for doc, spans in zip(words.docs, groups, strict=True):
            doc.spans["global"] = spans

    def _describe(self, texts: list[str]) -> np.ndarray:
        return self._state["roles"][find(self._state["keys"], hashes(list(map(fold, texts))))]

    def get_state(self) -> dict[str, Any]:
        return self._state

    def set_state(self, state: dict[str, Any]) -> None:
        self._state = state
        self._roles = TypeCache(self._describe)
