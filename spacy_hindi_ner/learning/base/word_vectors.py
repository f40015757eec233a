"""A word table from raw text: SVD of PPMI context vectors, and k-means clusters over them."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ...corpus.counts import FOLDED, Counts
from ...errors import InputError, require
from ...models.word_table import CLUSTER_SIZES, WordTable
from ...text.keys import hashes
from ...text.words import Words, batches
from .lexicon import prose_levels

WIDTH = 80
MOST_WORDS = 130_000
MOST_CONTEXTS = 20_000
_OFFSETS = (-2, -1, 1, 2)


def build_word_table(docs: Iterable[Doc], prose: Counts) -> WordTable:
    """`prose` counts general prose, such as literature, for the lexicon."""
    keys, text = _as_numbers(docs)
    counts = np.bincount(text)
    # Number 0 parts the sentences. It is a context, and its row is given to unknown words.
    by_count = np.argsort(-counts[1:], kind="stable")[:MOST_WORDS] + 1
    by_count = by_count[counts[by_count] > 1]
    if len(by_count) < 2:
        raise InputError("The raw text is too short to learn anything about its words.")
    rank = np.full(len(keys), len(by_count) + 1, dtype=np.int32)
    rank[0], rank[by_count] = 0, np.arange(1, len(by_count) + 1)
    vectors = _vectors(_ppmi(rank[text], len(by_count) + 1)[1:], WIDTH)

    kept = [keys[i] for i in by_count]
    order = hashes(kept).argsort()

    def rows(values: np.ndarray, dtype: type) -> np.ndarray:
        return np.insert(values[order], 0, 0, axis=0).astype(dtype)

    return WordTable(
        keys=hashes(kept)[order],
        # 63 steps a side lose nothing measurable and pack a sixth smaller than 127.
        vectors=rows(np.rint(vectors * 16 * vectors.shape[1] ** 0.5).clip(-63, 63), np.int8),
        clusters=rows(np.stack([_clusters(vectors, k) for k in CLUSTER_SIZES], 1), np.int16),
        frequency=rows(np.log2(counts[by_count]).clip(1, 12), np.int8),
        prose=rows(prose_levels(kept, prose), np.int8),
    )


def _as_numbers(docs: Iterable[Doc]) -> tuple[list[str], np.ndarray]:
    numbers: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    parts = [np.zeros(0, np.int32)]
    for batch in batches(docs):
        words = Words(batch)
        text = np.fromiter(map(numbers.__getitem__, words.lookup(FOLDED).tolist()), np.int32)
        parts.append(np.insert(text, words.starts.nonzero()[0], 0))
    return list(numbers), np.concatenate(parts)


def _ppmi(text: np.ndarray, words: int) -> Any:
    """A row a word, and a column for each frequent word at each offset."""
    sparse = require("scipy.sparse", "train")
    contexts, blocks = min(words, MOST_CONTEXTS), []
    for offset in _OFFSETS:
        near = np.roll(text, -offset)
        seen = (text < words) & (near < contexts)
        ones = np.ones(seen.sum(), dtype=np.float32)
        block = sparse.csr_matrix((ones, (text[seen], near[seen])), (words, contexts)).tocoo()
        # The power keeps rare contexts from having the highest scores.
        of_word, of_context = block.sum(1).A1, block.sum(0).A1 ** 0.75
        expected = of_word[block.row] * of_context[block.col] / of_context.sum()
        block.data = np.log(block.data / expected).clip(0) / abs(offset) ** 0.5
        blocks.append(block)
    matrix = sparse.hstack(blocks, format="csr", dtype=np.float32)
    matrix.eliminate_zeros()
    return matrix


def _vectors(matrix: Any, width: int) -> np.ndarray:
    normalize = require("sklearn.preprocessing", "train").normalize
    svd = require("sklearn.utils.extmath", "train").randomized_svd
    # Between raw rows, where frequent words choose the axes, and unit rows, where rare ones do.
    lengths = np.sqrt(matrix.multiply(matrix).sum(1).A1).clip(1e-6)
    scaled = matrix.multiply(lengths[:, None] ** -0.5).tocsr()
    left, values, _ = svd(
        scaled, min(width, *matrix.shape), n_iter=5, n_oversamples=30, random_state=0
    )
    vectors = normalize(left * values**0.3)
    return normalize(vectors - vectors.mean(axis=0))


def _clusters(vectors: np.ndarray, size: int) -> np.ndarray:
    k_means = require("sklearn.cluster", "train").KMeans
    model = k_means(
        min(size, len(vectors) // 2), init="random", n_init=1, max_iter=15, random_state=0
    )
    # Rare words' vectors are noisy: they join clusters and do not shape them.
    return model.fit(vectors[:40_000]).predict(vectors) + 1
