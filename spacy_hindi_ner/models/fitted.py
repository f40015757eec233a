"""Word features that are looked up in a table made from the training set."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from ..corpus.counts import FOLDED
from ..text.words import Words, neighbours

# Batches of words, each with the number of every word's label (-1 for none).
Labelled = Sequence[tuple[Words, np.ndarray]]
FOLDS = 5


def _known_lower(batches: Labelled) -> dict[str, str]:
    """Words that were seen in lower case: a capital on one of them says less."""
    return {text: "seen" for words, _ in batches for text in words.texts() if text.islower()}


def _pmi(reach: int, batches: Labelled) -> dict[str, str]:
    """The label with which a word has the highest PMI within `reach` words, and how high."""
    alone, together, label_counts = Counter[str](), Counter[tuple[str, int]](), Counter[int]()
    for words, labels in batches:
        keys = words.lookup(FOLDED)
        near = np.append(labels, -1)[neighbours(words.sentence_of, range(-reach, reach + 1))]
        alone.update(keys.tolist())
        for label in np.unique(near[near >= 0]).tolist():
            beside = keys[(near == label).any(axis=1)].tolist()
            label_counts[label] += len(beside)
            together.update((key, label) for key in beside)
    total, best = alone.total(), dict.fromkeys(alone, (0.0, -1))
    for (key, label), count in together.items():
        pmi = np.log2(count * total / (alone[key] * label_counts[label]))
        best[key] = max(best[key], (pmi, label))
    return {key: f"{label} {round(pmi)}" for key, (pmi, label) in best.items()}


# Training sees each fold through tables from the other folds. Otherwise every word would
# confirm its own label, and the tagger would trust these features far too much.
FITTED_FEATURES: dict[str, Callable[[Labelled], dict[str, str]]] = {
    "known_lower": _known_lower,
    **{f"pmi{reach}": partial(_pmi, reach) for reach in range(3)},
}
