"""What goes into `doc.ents`: the tagger's finds, earlier entities, and the user's listed names."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE
from spacy.tokens import Span

from ..models.decoder import Decoding, Entities
from ..text.proposals import proposed
from ..text.words import Words

# An uncertain match is kept if it is this likely to be a name, and to be the listed one.
SUPPORT = 0.3
_NOT_NAMES = ("NUMEX", "TIMEX")
_INSIDE, _OUTSIDE, _BEGIN = 1, 2, 3  # spaCy's values of ENT_IOB


def given_entities(words: Words, decoding: Decoding, labels: Sequence[str]) -> list[list[Span]]:
    """For each Doc: its earlier entities, and the user's listed names that overlap none of them."""
    given = [list(doc.ents) for doc in words.docs]
    for span in (span for spans in given for span in spans if span._.confidence is None):
        span._.confidence = 1.0
    matches = proposed(words, "gazetteer")
    listed = matches.attrs["user"].nonzero()[0]
    if not len(listed):
        return given

    taken = covered(words, given)
    names, kept = [label not in _NOT_NAMES for label in labels], {}
    longest_first = (matches.starts - matches.ends)[listed].argsort(kind="stable")
    for i in listed[longest_first].tolist():
        stretch, support = slice(matches.starts[i], matches.ends[i]), 1.0
        if not matches.attrs["confident"][i]:
            support = decoding.probabilities()[stretch, names].sum(axis=1).mean()
            support *= matches.attrs["sound"][i]
        if support >= SUPPORT and not taken[stretch].any():
            taken[stretch], kept[i] = True, round(min(float(support), 1.0), 4)

    assert matches.id_of
    order = sorted(kept, key=matches.starts.item)
    by_doc = words.make_spans(
        matches.starts[order],
        matches.ends[order],
        [matches.label_names[label] for label in matches.labels[order].tolist()],
        list(map(matches.id_of, order)),
    )
    for span, i in zip((span for spans in by_doc for span in spans), order, strict=True):
        span._.confidence = kept[i]
    return [earlier + more for earlier, more in zip(given, by_doc, strict=True)]


def covered(words: Words, groups: list[list[Span]]) -> np.ndarray:
    taken = np.zeros(len(words), dtype=bool)
    for start, end, _ in zip(*words.read_spans(groups), strict=True):
        taken[start:end] = True
    return taken


def write_entities(words: Words, found: Entities, labels: Sequence[str]) -> None:
    """Through arrays, which costs a tenth of what `set_ents` and `span._` do."""
    firsts, lasts = words.tokens[found.starts], words.tokens[found.ends - 1]
    types = np.array([words.strings.add(label) for label in labels], dtype=np.uint64)
    columns = np.zeros((words.offsets[-1], 2), dtype=np.uint64)
    lengths = lasts + 1 - firsts
    inside = np.arange(lengths.sum()) + (lasts + 1 - lengths.cumsum()).repeat(lengths)
    columns[:, 0] = _OUTSIDE
    columns[inside, 0], columns[inside, 1] = _INSIDE, types[found.labels].repeat(lengths)
    columns[firsts, 0] = _BEGIN
    words.set_columns([ENT_IOB, ENT_TYPE], columns)

    rows = zip(firsts.tolist(), lasts.tolist(), found.confidences.tolist(), strict=True)
    cuts = firsts.searchsorted(words.offsets).tolist()
    for doc, offset, before, after in zip(words.docs, words.offsets, cuts, cuts[1:], strict=False):
        user_data: dict[Any, Any] = doc.user_data
        for first, last, confidence in islice(rows, after - before):
            end = doc[last - offset]
            # This is where `span._.confidence` lives.
            user_data["._.", "confidence", doc[first - offset].idx, end.idx + len(end)] = confidence
