"""What goes into `doc.ents`: the tagger's finds, earlier entities, and the user's listed names."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
from spacy.attrs import ENT_IOB, ENT_TYPE
from spacy.tokens import Span

from ..corpus.labelled import NOT_NAMES
from ..models.decoder import Decoding, Entities
from ..text.keys import label_ids
from ..text.proposals import Proposals, proposed
from ..text.words import Words, positions

# An uncertain match is kept if it is this likely to be a name, and to be the listed one.
SUPPORT = 0.3
INSIDE, _OUTSIDE, _BEGIN = 1, 2, 3  # spaCy's values of ENT_IOB
_IS_TAKEN = np.array([False, True, False, True])


def confidence_key(start: int, end: int) -> tuple[str, str, int, int]:
    """Where `doc.user_data` holds `span._.confidence` for the span with these characters."""
    return "._.", "confidence", start, end


def given_entities(words: Words, decoding: Decoding, labels: Sequence[str]) -> list[list[Span]]:
    """For each Doc: its earlier entities, and the user's listed names that overlap none of them.

    Their words are ruled out for the tagger, and so are those that spaCy has as blocked.
    """
    taken = _IS_TAKEN.take(words.column(ENT_IOB).view(np.int64))
    given: list[list[Span]] = [[] for _ in words.docs]
    if np.count_nonzero(taken):
        given = [list(doc.ents) for doc in words.docs]
        for span in (span for spans in given for span in spans if span._.confidence is None):
            span._.confidence = 1.0
    matches = proposed(words, "gazetteer")
    if matches.has_users:
        listed = _listed_names(words, matches, taken, decoding, labels)
        given = [earlier + more for earlier, more in zip(given, listed, strict=True)]
    if np.count_nonzero(taken):
        decoding.rule_out(taken)
    return given


def _listed_names(
    words: Words, matches: Proposals, taken: np.ndarray, decoding: Decoding, labels: Sequence[str]
) -> list[list[Span]]:
    """The longest of the user's matches that hold up. Their words are added to `taken`."""
    listed = matches.attrs["user"].nonzero()[0]
    names, kept = [label not in NOT_NAMES for label in labels], {}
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
    return by_doc


def write_entities(words: Words, found: Entities, labels: Sequence[str]) -> None:
    """Through arrays, which costs a tenth of what `set_ents` and `span._` do."""
    firsts, lasts = words.tokens.take(found.starts), words.tokens.take(found.ends - 1)
    columns = np.zeros((2, words.offsets[-1]), dtype=np.uint64)
    iob, types = columns[0], columns[1]
    iob.fill(_OUTSIDE)
    if len(firsts):
        ends = lasts + 1
        inside = positions(firsts, ends)
        iob.put(inside, INSIDE)
        iob.put(firsts, _BEGIN)
        ids = label_ids([labels[label] for label in found.labels.tolist()], words.strings)
        types.put(inside, ids.repeat(ends - firsts))
    words.set_columns([ENT_IOB, ENT_TYPE], columns.T)

    rows = zip(firsts.tolist(), lasts.tolist(), found.confidences.tolist(), strict=True)
    cuts = firsts.searchsorted(words.offsets).tolist()
    for doc, offset, before, after in zip(words.docs, words.offsets, cuts, cuts[1:], strict=False):
        user_data: dict[Any, Any] = doc.user_data
        for first, last, confidence in islice(rows, after - before):
            end = doc[last - offset]
            user_data[confidence_key(doc[first - offset].idx, end.idx + len(end))] = confidence
