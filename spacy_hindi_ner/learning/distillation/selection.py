"""Which raw sentences are worth a teacher's time: doubtful ones, new names, every kind of text."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from spacy.language import Language

from ...corpus.counts import FOLDED
from ...corpus.files import read_texts
from ...corpus.held_out import HeldOut
from ...pipeline.tagger import find_tagger
from ...text.words import batches, words_of

_SHORTEST, _LONGEST = 3, 60
_POOL = 6  # candidates for each sentence that is chosen


def select_sentences(
    nlp: Language, files: Sequence[Path], words: int, held_out: Iterable[str]
) -> list[str]:
    """About `words` words in all. A file's share grows with the square root of its size.

    Sentences that share a passage with a `held_out` text are never chosen.
    """
    banned = HeldOut(map(nlp.tokenizer, held_out))
    shares = np.sqrt([file.stat().st_size for file in files])
    chosen: dict[str, None] = {}
    times_chosen = Counter[str]()
    for file, quota in zip(files, words * shares / shares.sum(), strict=True):
        candidates = list(_candidates(nlp, file, banned, quota * _POOL))

        def worth(candidate: tuple[str, int, dict[str, float]]) -> float:
            _, length, doubts = candidate
            return sum(d / (1 + times_chosen[key]) for key, d in doubts.items()) / (length + 10)

        # In rounds, so that a word loses its pull once a few of its sentences are in.
        for _ in range(20):
            candidates.sort(key=worth)
            left = quota / 20
            while candidates and left > 0:
                text, length, doubts = candidates.pop()
                if text not in chosen:
                    chosen[text], left = None, left - length
                    times_chosen.update(doubts.keys())
    # Shuffled, so that any part of the list is a fair sample.
    return random.Random(0).sample(list(chosen), len(chosen))


def _candidates(
    nlp: Language, file: Path, banned: HeldOut, most_words: float
) -> Iterator[tuple[str, int, dict[str, float]]]:
    """Each sentence's text and length, and how much each of its words could teach."""
    tagger = find_tagger(nlp)
    assert tagger.decoder
    lines = [line for text in read_texts([file]) for line in text.splitlines()]
    order = np.random.default_rng(0).permutation(len(lines))
    docs = nlp.pipe(map(nlp.tokenizer, (lines[i] for i in order)), disable=[tagger.name])
    for batch in batches(docs):
        words = words_of(batch)
        by_label = tagger.decoder(words).probabilities()
        entity = by_label.sum(axis=1)
        # A name that the tagger is sure of still teaches its spelling, and that it is a name.
        doubt = 1 - np.maximum(1 - entity, by_label.max(axis=1, initial=0)) + 0.1 * entity
        keys, copied = words.lookup(FOLDED), banned.copied(words)
        bounds = np.append(words.starts.nonzero()[0], len(words))
        spans = words.make_spans(bounds[:-1], bounds[1:], [0] * len(bounds))
        for span, (a, b) in zip(
            (s for of_doc in spans for s in of_doc), pairwise(bounds), strict=True
        ):
            if _SHORTEST <= b - a <= _LONGEST and not copied[a:b].any():
                doubtful = a + (doubt[a:b] > 0.02).nonzero()[0]
                doubts = dict(zip(keys[doubtful], doubt[doubtful].tolist(), strict=True))
                if sum("\u0900" <= key < "\u0980" for key in keys[a:b]) * 2 > b - a:
                    yield span.text, int(b - a), doubts
        most_words -= len(words)
        if most_words < 0:
            return
