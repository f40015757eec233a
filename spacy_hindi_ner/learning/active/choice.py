"""Which spans to ask a person about. After section 5 of the paper on NER without a corpus."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import Literal

import numpy as np

from ...models.decoder import Decoder
from ...models.tags import OUTSIDE
from ..committee import MEMBERS, Committee
from ..word_corpus import WordCorpus
from .pool import Pool
from .queue import Question

Strategy = Literal["committee", "confidence", "random"]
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
    numbers = [i for i, name in enumerate(corpus.tag_set.labels) if name in labels or not labels]
    if strategy == "random":
        doubts = {(start, end): 0.0 for start, end, n in corpus.spans(tags) if n in numbers}
    else:
        # The tagger has learned the most from the answers, so it has as many votes as the others.
        judges = [(pool.decoder, len(MEMBERS))] if fold is None else []
        if strategy == "committee" or not judges:
            members = MEMBERS if strategy == "committee" else MEMBERS[:1]
            decoders = committee.train(tags, rest, members, seed, checked * _ANSWER_ODDS)
            judges += [(decoder, 1) for decoder in decoders]
        doubts = _doubts(corpus, tags, judges, wanted, numbers)

    asked = pool.asked()
    free = wanted & ~checked & ~asked
    spans = [s for s in doubts if not corpus.starts[s[0] + 1 : s[1]].any()]
    names = {span: corpus.name(*span) for span in spans}
    # One answer bears on every doubt about the same name, and a second answer tells less.
    stakes: dict[str, float] = defaultdict(float)
    for span, name in names.items():
        stakes[name] += doubts[span]
    times_asked = Counter(map(corpus.name, *corpus.stretches(asked)))
    worth = {
        s: doubts[s] * stakes[name] ** 0.5 / (1 + times_asked[name]) for s, name in names.items()
    }
    spans = [spans[i] for i in np.random.default_rng(seed).permutation(len(spans))]
    questions: dict[str, Question] = {}
    for start, end in sorted(spans, key=lambda span: -worth[span]):
        name = names[start, end]
        if len(questions) < count and name not in questions and free[start:end].all():
            questions[name] = pool.question(start, end, tags)
            free[start:end] = False
    return list(questions.values())


def _doubts(
    corpus: WordCorpus,
    tags: np.ndarray,
    judges: list[tuple[Decoder, int]],
    wanted: np.ndarray,
    labels: list[int],
) -> dict[tuple[int, int], float]:
    """The share of the votes against the tags. A judge splits its own by its probabilities."""
    against, possible = np.zeros(len(corpus)), np.zeros(len(corpus))
    chosen = np.isin(corpus.tag_set.label_of, labels)
    for judge, votes in judges:
        share = votes / sum(votes for _, votes in judges)
        for here, chances in corpus.probabilities(judge, wanted):
            against[here] += share * (1 - chances[np.arange(len(chances)), tags[here].clip(0)])
            possible[here] += share * (chances @ chosen)
    possible = (possible >= _POSSIBLE) | chosen[tags.clip(0)]
    names = [(start, end) for start, end, _ in corpus.spans(tags) if possible[start:end].any()]
    starts, ends = corpus.stretches(possible & (tags <= OUTSIDE))
    missed = zip(starts.tolist(), ends.tolist(), strict=True)
    return {(start, end): against[start:end].max() for start, end in (*names, *missed)}
