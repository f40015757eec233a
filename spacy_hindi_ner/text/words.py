"""The words of a batch of Docs as flat arrays: what every component works on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise, repeat

import numpy as np
from spacy.attrs import ORTH, SENT_START, SPACY
from spacy.tokens import Doc, Span

from .cache import TypeCache
from .sentences import LINE_BREAK, sentence_starts, token_kinds

BATCH_TOKENS = 10_000  # enough to hide NumPy's cost per call, and small enough to stay in cache
_KINDS = TypeCache(token_kinds)


def batches(docs: Iterable[Doc], most_docs: int = 1000) -> Iterator[list[Doc]]:
    batch, tokens = [], 0
    for doc in docs:
        batch.append(doc)
        tokens += len(doc)
        if tokens >= BATCH_TOKENS or len(batch) >= most_docs:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch


class Words:
    """The tokens of one or more Docs laid end to end, less white space and invisible ones.

    Leaving those out is what makes a double or a no-break space harmless. Positions given to
    and returned by the methods count these words, not the Docs' tokens.
    """

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        self.strings = docs[0].vocab.strings
        self._offsets = list(accumulate(map(len, docs), initial=0))
        orths = self._token_column(ORTH)
        self._kinds = _KINDS(orths, self.strings)
        self._tokens = (self._kinds > LINE_BREAK).nonzero()[0]
        self.orths = orths[self._tokens]

    def __len__(self) -> int:
        return len(self.orths)

    def lookup(self, cache: TypeCache) -> np.ndarray:
        return cache(self.orths, self.strings)

    def texts(self, start: int = 0, end: int | None = None) -> list[str]:
        return [self.strings[orth] for orth in self.orths[start:end].tolist()]

    @cached_property
    def doc_bounds(self) -> np.ndarray:
        """Doc number d holds the words from `doc_bounds[d]` up to `doc_bounds[d + 1]`."""
        return self._tokens.searchsorted(self._offsets)

    def token_numbers(self, doc: int) -> np.ndarray:
        """Where the words of one Doc stand among its tokens."""
        return self._tokens[self.doc_bounds[doc] : self.doc_bounds[doc + 1]] - self._offsets[doc]

    @cached_property
    def starts(self) -> np.ndarray:
        """True at each sentence's first word: as the Docs have them, or else by our rule."""
        starts = self._after(self._token_column(SENT_START) == 1) | self._line_starts()
        unsplit = [not doc.has_annotation("SENT_START") for doc in self.docs]
        if any(unsplit):
            tokens = self._tokens
            glued = (self._token_column(SPACY)[tokens - 1] == 0) & (
                self._kinds[tokens - 1] > LINE_BREAK
            )
            by_rule = sentence_starts(self._kinds[tokens], glued, starts)
            starts |= by_rule & np.repeat(unsplit, np.diff(self.doc_bounds))
        return starts

    @cached_property
    def sentence_of(self) -> np.ndarray:
        return self.starts.cumsum() - 1

    def column(self, attribute: int) -> np.ndarray:
        """One of spaCy's token attributes, for each word."""
        return self._token_column(attribute)[self._tokens]

    def set_column(self, attribute: int, values: np.ndarray, blank: int) -> None:
        column = np.full(self._offsets[-1], blank, dtype=np.int64)
        column[self._tokens] = values
        for doc, (start, end) in zip(self.docs, pairwise(self._offsets), strict=True):
            doc.from_array([attribute], column[start:end].view(np.uint64))

    def read_spans(self, groups: Iterable[Iterable[Span]]) -> tuple[np.ndarray, ...]:
        """Starts, ends and label hashes, from one group of spans for each Doc."""
        found = [
            value
            for offset, spans in zip(self._offsets, groups, strict=False)
            for span in spans
            for value in (offset + span.start, offset + span.end, span.label)
        ]
        table = np.array(found, dtype=np.uint64).reshape(-1, 3)
        starts, ends = self._tokens.searchsorted(table[:, :2].T.astype(np.int64))
        return starts, ends, table[:, 2]

    def make_spans(
        self,
        starts: np.ndarray,
        ends: np.ndarray,
        labels: Sequence[int | str],
        ids: Sequence[str] | None = None,
    ) -> list[list[Span]]:
        """One list of spans for each Doc. `starts` must be sorted."""
        firsts, lasts = self._tokens[starts].tolist(), self._tokens[ends - 1].tolist()
        rows = list(zip(firsts, lasts, labels, repeat(0) if ids is None else ids, strict=False))
        cuts = pairwise(starts.searchsorted(self.doc_bounds).tolist())
        return [
            [
                Span(doc, i - at, j + 1 - at, label, None, None, 0, id_)
                for i, j, label, id_ in rows[a:b]
            ]
            for doc, at, (a, b) in zip(self.docs, self._offsets, cuts, strict=False)
        ]

    def _token_column(self, attribute: int) -> np.ndarray:
        columns = [doc.to_array(attribute) for doc in self.docs]
        return columns[0] if len(columns) == 1 else np.concatenate(columns)

    def _line_starts(self) -> np.ndarray:
        marks = np.zeros(len(self._kinds) + 1, dtype=bool)
        marks[:-1] = self._kinds == LINE_BREAK
        marks[self._offsets] = True
        return self._after(marks)

    def _after(self, marks: np.ndarray) -> np.ndarray:
        """True for the first word at or after each marked token."""
        found = np.zeros(len(self) + 1, dtype=bool)
        found[self._tokens.searchsorted(marks.nonzero()[0])] = True
        return found[:-1]


def neighbours(sentence_of: np.ndarray, offsets: Sequence[int]) -> np.ndarray:
    """For each word, the positions of the words at these offsets; -1 past its sentence's edge."""
    wanted = np.arange(len(sentence_of))[:, None] + offsets
    sentence = np.append(sentence_of, -1).take(wanted, mode="clip")
    wanted[(sentence != sentence_of[:, None]) | (wanted < 0)] = -1
    return wanted
