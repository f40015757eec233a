"""NGI (Gupta and Bhattacharyya 2010): a corpus's probable names, from its statistics alone."""

from collections.abc import Collection

from ..corpus.counts import Counts
from .name_phrases import name_phrases
from .name_words import HEURISTICS, Nouns
from .word_table import WordTable


def name_list(
    counts: Counts,
    table: WordTable,
    measure: str = "ridf",
    threshold: float | None = None,
    heuristics: Collection[str] = HEURISTICS,
) -> dict[str, int]:
    """Each name as folded words joined by spaces, with its count."""
    nouns = Nouns(counts, table)
    if threshold is None:
        # With no labels, the words that were tagged as proper nouns stand in for them.
        threshold = nouns.best_threshold(measure, counts.as_proper_noun, heuristics)
    words = nouns.select(measure, threshold, heuristics)
    return words | name_phrases(counts, table, words) if "phrases" in heuristics else words
