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
_SENTENCE_MARKS = np.array([-1, 1])  # the values of SENT_START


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
        self._lengths = list(map(len, docs))
        self.offsets = [0, *accumulate(self._lengths)]
        orths = self._token_column(ORTH)
        self._numbering, types = number_types(orths, self.strings)
        self._kinds = _KINDS(self._numbering, types)
        self.tokens = (self._kinds > LINE_BREAK).nonzero()[0]
        self._has_blanks = len(self.tokens) < len(orths)
        self.orths, self._types = self._for_words(orths), self._for_words(types)

    def __len__(self) -> int:
        return len(self.orths)

    def are_of(self, docs: Sequence[Doc]) -> bool:
        """Whether these are our very Docs, with no tokens merged or split since."""
        return docs == self.docs and list(map(len, docs)) == self._lengths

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
        # As in spaCy, a Doc has sentences if any token but its first says whether it starts one.
        self._unsplit = [not np.count_nonzero(marked[a + 1 : b]) for a, b in pairwise(self.offsets)]
        starts = np.zeros(len(self) + 1, dtype=bool)
        starts.put(self.doc_bounds, True)
        if self._has_blanks or not all(self._unsplit):
            firsts = ((self._kinds == LINE_BREAK) | (marked == 1)).nonzero()[0]
            starts.put(self.tokens.searchsorted(firsts), True)
        starts = starts[:-1]
        if not any(self._unsplit):
            return starts
        by_rule = sentence_starts(self._for_words(self._kinds), self._is_glued, starts)
        if all(self._unsplit):
            return by_rule
        return np.where(np.repeat(self._unsplit, self.doc_sizes), by_rule, starts)

    @cached_property
    def sentence_of(self) -> np.ndarray:
        return np.add.accumulate(self.starts.astype(np.intp)) - 1

    def write_sentences(self) -> None:
        """Put `starts` on the Docs that have no sentences yet."""
        marks = self.for_tokens(_SENTENCE_MARKS.take(self.starts), -1)
        if self._has_blanks:
            # A Doc's first sentence starts at its first token, even if that token is blank.
            marks[self.tokens[self.doc_bounds[:-1][self.doc_sizes > 0]]] = -1
            marks[[offset for offset in self.offsets if offset < len(marks)]] = 1
        column = marks.view(np.uint64)
        for doc, unsplit, (a, b) in zip(
            self.docs, self._unsplit, pairwise(self.offsets), strict=True
        ):
            if unsplit:
                self._marked[a:b] = column[a:b]
                doc.from_array([SENT_START], column[a:b])

    def reread_sentences(self) -> None:
        """Another component may have moved the boundaries since they were read."""
        known = "starts" in vars(self)
        if known and self._token_column(SENT_START).tobytes() != self._marked.tobytes():
            del self.starts
            vars(self).pop("sentence_of", None)

    def column(self, attribute: int) -> np.ndarray:
        """One of spaCy's token attributes, for each word."""
        return self._for_words(self._token_column(attribute))

    def for_tokens(self, values: np.ndarray, blank: int) -> np.ndarray:
        """From a value for each word to one for each token."""
        if not self._has_blanks:
            return values
        column = np.full(self.offsets[-1], blank, dtype=values.dtype)
        column[self.tokens] = values
        return column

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
        if len(self.docs) == 1:
            return self.docs[0].to_array(attribute)
        return np.concatenate([doc.to_array(attribute) for doc in self.docs])

    def _for_words(self, by_token: np.ndarray) -> np.ndarray:
        return by_token.take(self.tokens) if self._has_blanks else by_token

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
    shifts = (ends - np.add.accumulate(lengths)).repeat(lengths)
    return np.arange(len(shifts)) + shifts


def spaced(sentence_of: np.ndarray, gap: int) -> tuple[np.ndarray, int]:
    """Each word's place, and how many places there are, with a gap around every sentence.

    One step to the side then finds both a word's neighbour and its sentence's edge.
    """
    places = np.arange(gap, gap + len(sentence_of)) + gap * sentence_of
    return places, places.item(-1) + 1 + gap if len(places) else 2 * gap


def neighbours(sentence_of: np.ndarray, offsets: Sequence[int]) -> np.ndarray:
    """For each word, the positions of the words at these offsets; -1 past its sentence's edge."""
    places, size = spaced(sentence_of, max(map(abs, offsets)))
    word_at = np.full(size, -1)
    word_at[places] = np.arange(len(places))
    return word_at.take(places[:, None] + np.array(offsets))
