"""Which spans to ask a person about. After section 5 of the paper on NER without a corpus."""

from collections import Counter
from collections.abc import Collection
from typing import Literal

import numpy as np

from ..models.decoder import Decoder
from ..models.tags import OUTSIDE
from .committee import Committee
from .pool import Pool
from .queue import Question
from .word_corpus import WordCorpus

Strategy = Literal["committee", "confidence", "random"]
Doubts = dict[tuple[int, int, int], float]  # by start, end and label
_POSSIBLE = 0.15  # the least chance of being a name for which an unlabelled word is a candidate
_ANSWER_ODDS = 100  # so that the committee's sample holds the answered sentences


def choose(
    pool: Pool,
    committee: Committee,
    strategy: Strategy,
    count: int,
    fold: int | None = None,
    labels: Collection[str] = (),
    seed: int = 0,
) -> list[Question]:
    """The most doubtful spans, and no name twice.

    With a `fold`, they come from that tenth of the text, judged by models trained on the rest.
    With `labels`, only spans that may have one of those count.
    """
    corpus, (tags, checked) = pool.corpus, pool.tags()
    wanted = pool.given & (True if fold is None else corpus.fold_of == fold)
    rest = np.ones(len(corpus), dtype=bool) if fold is None else ~wanted

    def train(*members: str) -> list[Decoder]:
        return committee.train(tags, rest, members, seed, checked * _ANSWER_ODDS)

    if strategy == "committee":
        votes = committee.votes(train("CRF", "MaxEnt", "SVM"), wanted)
        doubts = _disagreement(corpus, np.vstack((tags, votes)))
    elif strategy == "confidence":
        doubts = _uncertainty(
            corpus, tags, pool.decoder if fold is None else train("CRF")[0], wanted
        )
    else:
        doubts = dict.fromkeys(corpus.spans(tags), 0.0)

    numbers = [i for i, name in enumerate(corpus.tag_set.labels) if name in labels or not labels]
    free = wanted & ~checked & ~pool.asked()
    spans = [s for s in doubts if s[2] in numbers and not corpus.starts[s[0] + 1 : s[1]].any()]
    rng = np.random.default_rng(seed)
    spans = [spans[i] for i in rng.permutation(len(spans))]
    questions: dict[str, Question] = {}
    for start, end, _ in sorted(spans, key=lambda span: -doubts[span]):
        name = corpus.name(start, end)
        if len(questions) < count and name not in questions and free[start:end].all():
            questions[name] = pool.question(start, end, tags)
            free[start:end] = False
    return list(questions.values())


def _disagreement(corpus: WordCorpus, votes: np.ndarray) -> Doubts:
    """The present labels are the first row of votes. An even split is the most doubtful."""
    backers = Counter(span for row in votes for span in corpus.spans(row))
    disputed = {span: min(n, len(votes) - n) for span, n in backers.items() if n < len(votes)}
    # One answer bears on every dispute about the same name.
    by_name = Counter[str]()
    for (start, end, _), split in disputed.items():
        by_name[corpus.name(start, end)] += split
    return {span: split * by_name[corpus.name(*span[:2])] for span, split in disputed.items()}


def _uncertainty(
    corpus: WordCorpus, tags: np.ndarray, judge: Decoder, wanted: np.ndarray
) -> Doubts:
    """How unlikely the judge finds the present tags, at names and at words that may be names."""
    unlikely, likeliest = np.zeros(len(corpus)), np.zeros(len(corpus), dtype=int)
    for at, words in corpus.parts(wanted):
        here = slice(at, at + len(words))
        chances = np.zeros((len(words), corpus.tag_set.size), dtype=np.float32)
        chances[:, : judge.tags.size] = judge(words).tag_probabilities()
        unlikely[here] = 1 - chances[np.arange(len(words)), tags[here].clip(0)]
        likeliest[here] = corpus.tag_set.label_of[1 + chances[:, 1:].argmax(axis=1)]
    missed = corpus.stretches((tags <= OUTSIDE) & (unlikely >= _POSSIBLE))
    spans = corpus.spans(tags) + [
        (int(s), int(e), likeliest[s]) for s, e in zip(*missed, strict=True)
    ]
    return {span: unlikely[span[0] : span[1]].max() for span in spans}
