"""The words of a batch of Docs as flat arrays: what every component works on."""

import threading
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise, repeat
from typing import Any

import numpy as np
from spacy.attrs import ORTH, SENT_START
from spacy.tokens import Doc, Span

from .cache import TypeCache, number_types
from .sentences import LINE_BREAK, sentence_starts, token_kinds

BATCH_TOKENS = 20_000  # enough to hide NumPy's cost per call, and small enough to stay in cache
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
        self.offsets = list(accumulate(map(len, docs), initial=0))
        orths = self._token_column(ORTH)
        self._numbering, types = number_types(orths, self.strings)
        self._kinds = _KINDS(self._numbering, types)
        self.tokens = (self._kinds > LINE_BREAK).nonzero()[0]
        self.orths, self._types = orths.take(self.tokens), types.take(self.tokens)

    def __len__(self) -> int:
        return len(self.orths)

    def are_of(self, docs: Sequence[Doc]) -> bool:
        """Whether these are our very Docs, with no tokens merged or split since."""
        return docs == self.docs and list(accumulate(map(len, docs), initial=0)) == self.offsets

    def lookup(self, cache: TypeCache, chosen: np.ndarray | None = None) -> np.ndarray:
        """A row for each word, or for each of the chosen ones."""
        return cache(self._numbering, self._types if chosen is None else self._types.take(chosen))

    def texts(self, start: int = 0, end: int | None = None) -> list[str]:
        return [self.strings[orth] for orth in self.orths[start:end].tolist()]

    @cached_property
    def doc_bounds(self) -> np.ndarray:
        """Doc number d holds the words from `doc_bounds[d]` up to `doc_bounds[d + 1]`."""
        return self.tokens.searchsorted(self.offsets)

    @cached_property
    def doc_sizes(self) -> np.ndarray:
        return self.doc_bounds[1:] - self.doc_bounds[:-1]

    def token_numbers(self, doc: int) -> np.ndarray:
        """Where the words of one Doc stand among its tokens."""
        return self.tokens[self.doc_bounds[doc] : self.doc_bounds[doc + 1]] - self.offsets[doc]

    @cached_property
    def starts(self) -> np.ndarray:
        """True at each sentence's first word: as the Docs have them, or else by our rule."""
        self._marked = marked = self._token_column(SENT_START)
        firsts = ((self._kinds == LINE_BREAK) | (marked == 1)).nonzero()[0]
        starts = np.zeros(len(self) + 1, dtype=bool)
        starts[self.tokens.searchsorted(firsts)] = starts[self.doc_bounds] = True
        starts = starts[:-1]
        # As in spaCy, a Doc has sentences if any token but its first says whether it starts one.
        self._unsplit = [not np.count_nonzero(marked[a + 1 : b]) for a, b in pairwise(self.offsets)]
        if not any(self._unsplit):
            return starts
        by_rule = sentence_starts(self._kinds.take(self.tokens), self._is_glued, starts)
        if all(self._unsplit):
            return by_rule
        return np.where(np.repeat(self._unsplit, self.doc_sizes), by_rule, starts)

    @cached_property
    def sentence_of(self) -> np.ndarray:
        return self.starts.cumsum() - 1

    def write_sentences(self) -> None:
        """Put `starts` on the Docs that have no sentences yet."""
        firsts = self.tokens[self.starts]
        marks = np.empty(self.offsets[-1] + 1, dtype=np.int64)
        marks.fill(-1)
        marks[firsts] = 1
        if len(self) < self.offsets[-1]:
            # A Doc's first sentence starts at its first token, even if that token is blank.
            marks[self.tokens[self.doc_bounds[:-1][self.doc_sizes > 0]]] = -1
            marks[self.offsets] = 1
        column = marks.view(np.uint64)
        for doc, unsplit, (a, b) in zip(
            self.docs, self._unsplit, pairwise(self.offsets), strict=True
        ):
            if unsplit:
                self._marked[a:b] = column[a:b]
                doc.from_array([SENT_START], column[a:b])

    def reread_sentences(self) -> None:
        """Another component may have moved the boundaries since they were read."""
        if "starts" in vars(self) and np.count_nonzero(
            self._token_column(SENT_START) != self._marked
        ):
            del self.starts
            vars(self).pop("sentence_of", None)

    def column(self, attribute: int) -> np.ndarray:
        """One of spaCy's token attributes, for each word."""
        column = self._token_column(attribute)
        return column if len(column) == len(self.tokens) else column[self.tokens]

    def set_columns(self, attributes: list[int | str], values: np.ndarray) -> None:
        """Set attributes from an int64 row for each token, blank ones included."""
        rows = values.view(np.uint64)
        for doc, (start, end) in zip(self.docs, pairwise(self.offsets), strict=True):
            doc.from_array(attributes, rows[start:end])

    def read_spans(self, groups: Iterable[Iterable[Span]]) -> tuple[np.ndarray, ...]:
        """Starts, ends and label hashes, from one group of spans for each Doc."""
        found = [
            value
            for offset, spans in zip(self.offsets, groups, strict=False)
            for span in spans
            for value in (offset + span.start, offset + span.end, span.label)
        ]
        table = np.array(found, dtype=np.uint64).reshape(-1, 3)
        starts, ends = self.tokens.searchsorted(table[:, :2].T.astype(np.int64))
        return starts, ends, table[:, 2]

    def make_spans(
        self,
        starts: np.ndarray,
        ends: np.ndarray,
        labels: Sequence[int | str],
        ids: Sequence[str] | None = None,
    ) -> list[list[Span]]:
        """One list of spans for each Doc. `starts` must be sorted."""
        firsts, lasts = self.tokens[starts].tolist(), self.tokens[ends - 1].tolist()
        rows: list[Any] = list(
            zip(firsts, lasts, labels, repeat(0) if ids is None else ids, strict=False)
        )
        cuts = pairwise(starts.searchsorted(self.doc_bounds).tolist())
        return [
            [
                Span(doc, i - at, j + 1 - at, label, None, None, 0, id_)
                for i, j, label, id_ in rows[a:b]
            ]
            for doc, at, (a, b) in zip(self.docs, self.offsets, cuts, strict=False)
        ]

    def _token_column(self, attribute: int) -> np.ndarray:
        columns = [doc.to_array(attribute) for doc in self.docs]
        return columns[0] if len(columns) == 1 else np.concatenate(columns)

    def _is_glued(self, word: int) -> bool:
        """Whether no blank stands before a word that is not its Doc's first."""
        token = self.tokens.item(word) - 1
        doc = bisect_right(self.offsets, token) - 1
        before = self.docs[doc][token - self.offsets[doc]]
        return self._kinds[token] > LINE_BREAK and not before.whitespace_


_last = threading.local()


def words_of(docs: list[Doc]) -> Words:
    """One component after another meets the same batch, so the last batch's words are kept."""
    words = getattr(_last, "words", None)
    if words is None or not words.are_of(docs):
        words = _last.words = Words(docs)
    return words


def positions(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Every position of each stretch, one stretch after another."""
    lengths = ends - starts
    shifts = (ends - lengths.cumsum()).repeat(lengths)
    return np.arange(len(shifts)) + shifts


def neighbours(sentence_of: np.ndarray, offsets: Sequence[int]) -> np.ndarray:
    """For each word, the positions of the words at these offsets; -1 past its sentence's edge."""
    count, reach = len(sentence_of), max(map(abs, offsets))
    # With a gap after each sentence, one lookup finds both the neighbours and the edges.
    # Places before the first word wrap round to the last gap.
    here = np.arange(count)
    spaced = here + reach * sentence_of
    word_at = np.empty(spaced.item(-1) + reach + 1 if count else 0, dtype=np.intp)
    word_at.fill(-1)
    word_at[spaced] = here
    return word_at.take(spaced[:, None] + np.array(offsets))
