"""Evidence for `doc.spans`, kept as arrays until somebody reads it.

The tagger takes the arrays as they are. Most users never look at the evidence, and making
its Span objects would cost them a fifth of the pipeline's time.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple
from weakref import ReferenceType

import numpy as np
from spacy.tokens import Doc, SpanGroup

from .keys import hashes
from .words import Words


@dataclass
class Proposals:
    """Spans over the words of one batch, sorted by start. `labels` index `label_names`."""

    starts: np.ndarray
    ends: np.ndarray
    labels: np.ndarray
    label_names: Sequence[str]
    id_of: Callable[[int], str] | None = None  # given a span's number
    make_attrs: Callable[[], dict[str, np.ndarray]] = dict
    has_users: bool = False  # whether any span's "user" attribute is set

    @cached_property
    def attrs(self) -> dict[str, np.ndarray]:
        """Under each name, one value a span."""
        return self.make_attrs()

    def label_hashes(self) -> np.ndarray:
        return _label_hashes(tuple(self.label_names)).take(self.labels)


_label_hashes = lru_cache(maxsize=256)(hashes)


class _Unread(NamedTuple):
    """One Doc's part of a batch's proposals. It keeps none of the batch's Docs alive."""

    proposals: Proposals
    tokens: np.ndarray
    orths: np.ndarray
    offset: int
    length: int
    doc: ReferenceType[Doc]

    def group(self, key: str) -> SpanGroup:
        doc, found = self.doc(), self.proposals
        assert doc is not None
        first, last = self.tokens.searchsorted((self.offset, self.offset + self.length))
        # By characters, since the Doc's tokens may have been merged or split by now.
        text, starts, ends = doc.text, [], [0]
        for orth in self.orths[first:last].tolist():
            word = doc.vocab.strings[orth]
            starts.append(text.index(word, ends[-1]))
            ends.append(starts[-1] + len(word))
        ours = range(*found.starts.searchsorted((first, last)))
        spans: list[Any] = [
            doc.char_span(
                starts[found.starts[i] - first],
                ends[found.ends[i] - first],
                found.label_names[found.labels[i]],
                alignment_mode="expand",
                span_id=found.id_of(i) if found.id_of else 0,
            )
            for i in ours
        ]
        attrs = {name: values[ours].tolist() for name, values in found.attrs.items()}
        return SpanGroup(doc, name=key, attrs=attrs, spans=spans)


class _Groups(dict[str, Any]):
    """The dict inside `doc.spans`, which makes a SpanGroup when one is first asked for."""

    def __getitem__(self, key: str) -> SpanGroup:
        if isinstance(value := super().__getitem__(key), _Unread):
            self[key] = value = value.group(key)
        return value

    def copy(self) -> dict[str, Any]:
        return {key: self[key] for key in self}

    def __repr__(self) -> str:
        return repr(self.copy())


def propose(words: Words, key: str, proposals: Proposals) -> None:
    """Set `doc.spans[key]` on each of the batch's Docs."""
    for doc, offset in zip(words.docs, words.offsets, strict=False):
        groups = doc.spans
        if type(groups.data) is not _Groups:
            groups.data = _Groups(groups.data)
        groups.data[key] = _Unread(
            proposals, words.tokens, words.orths, offset, len(doc), groups.doc_ref
        )


def proposed(words: Words, key: str) -> Proposals:
    """What the batch's Docs hold in `doc.spans[key]`, whoever put it there."""
    for doc in words.docs:
        held: Any = doc.spans.data.get(key)
        if type(held) is not _Unread or held.tokens is not words.tokens:
            return _read(words, key)
    return held.proposals


def _read(words: Words, key: str) -> Proposals:
    groups = [doc.spans.get(key, ()) for doc in words.docs]
    starts, ends, _ = words.read_spans(groups)
    order = starts.argsort(kind="stable")  # A user's own group may be in any order.
    order = order[starts[order] < ends[order]]  # A span of blanks covers no word.
    unsorted = [span for group in groups for span in group]
    spans = [unsorted[i] for i in order.tolist()]
    names: dict[str, int] = {}
    labels = np.array([names.setdefault(span.label_, len(names)) for span in spans], dtype=np.intp)
    attrs = {
        name: np.array([value for group in groups for value in _attr(group, name)], kind)[order]
        for name, kind in (("user", bool), ("confident", bool), ("sound", float))
    }
    columns = starts[order], ends[order], labels, list(names)
    return Proposals(*columns, lambda i: spans[i].id_, lambda: attrs, bool(attrs["user"].any()))


def _attr(group: Any, name: str) -> list[Any]:
    """A value for each span, even if spans were appended to the group without theirs."""
    values = group.attrs.get(name, []) if group else []
    return [*values, *[0] * len(group)][: len(group)]
