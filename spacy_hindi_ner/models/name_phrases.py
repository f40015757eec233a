"""Names of several words: pairs of nouns with a high PMI, judged by the word that follows."""

from collections import Counter, defaultdict
from collections.abc import Container
from math import log2

from ..corpus.counts import Counts
from .word_table import IN_LEXICON, WordTable

# की is left out: after two nouns it is often the verb, as in ख्याति अर्जित की (earned fame).
CASE_MARKERS = frozenset(("में", "से", "ने", "के", "को"))
LEAST_PMI = 7.0  # in bits


def name_phrases(counts: Counts, table: WordTable, names: Container[str]) -> dict[str, int]:
    """Phrases of two or three folded words, each with its count. `names` are the one-word names."""
    followers: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for entry, times in counts.noun_pairs.items():
        first, second, follower = entry.split("\t")
        followers[first, second][follower] = times
    keys = list(counts.as_noun)
    levels = table.prose[table.rows(keys)].tolist()
    uncommon = {key for key, level in zip(keys, levels, strict=True) if level < IN_LEXICON}
    total, phrases = counts.words.total(), {}
    for (first, second), after in followers.items():
        times = after.total()
        pmi = log2(times * total / (counts.words[first] * counts.words[second]))
        # PMI is always high for a pair of rare words that met once.
        if times < 2 or pmi < LEAST_PMI or not (first in names or second in names):
            continue
        [(usual, usual_times)] = after.most_common(1)
        if 4 * usual_times >= 3 * times and 2 * counts.as_noun[usual] > counts.words[usual]:
            phrases[f"{first} {second} {usual}"] = (
                usual_times  # ईस्ट इंडिया कंपनी (East India Company)
            )
        elif CASE_MARKERS.intersection(after) or 2 * len(uncommon.intersection(after)) > len(after):
            phrases[f"{first} {second}"] = times
    return phrases
