"""Labelled text, as the readers give it and as the trainers take it."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training.iob_utils import iob_to_biluo
from spacy.util import filter_spans

CharSpan = tuple[int, int, str]
NAMES = ("PERSON", "LOCATION", "ORGANIZATION")
NOT_NAMES = ("NUMEX", "TIMEX")

# Keys of `Doc.user_data` that the trainers read; both survive in a DocBin with user data.
WEIGHTS = "hi_ner_weights"  # one number a token: how far its label can be trusted
DOUBTS = "hi_ner_doubts"  # for some "tokens", a labeller's "scores" for the tags of its "labels"
ANNOTATED = "hi_ner_annotated"  # the labels that were looked for; others may hide under "O"
FIELDS = "fields"  # not for the trainers: a document's other fields, such as its id


@dataclass
class Labelled:
    """A text with character spans. `unknown` stretches are neither entity nor non-entity."""

    text: str
    spans: list[CharSpan]
    place: str = ""  # "file:line", for messages
    unknown: list[tuple[int, int]] = field(default_factory=list)
    meta: dict[str, Any] = field(default_factory=dict)  # shown beside the text in annotation tools


def from_tags(words: Sequence[str], tags: Sequence[str], place: str = "") -> Labelled:
    """Join words with spaces. Tags are IOB, IOB2 or BILOU; one that begins with "-" is unknown."""
    record, start, open_label = Labelled(" ".join(words), [], place), 0, ""
    for word, tag in zip(words, tags, strict=True):
        end = start + len(word)
        position, _, label = tag.partition("-")
        if not position:
            record.unknown.append((start, end))
        elif position in "ILE" and label == open_label:
            record.spans[-1] = (record.spans[-1][0], end, label)
        elif label:
            record.spans.append((start, end, label))
        open_label = label if position in ("B", "I") else ""
        start = end + 1
    return record


def join(sentences: Sequence[Labelled]) -> Labelled:
    """One record with a sentence a line."""
    joined, at = Labelled("\n".join(s.text for s in sentences), [], sentences[0].place), 0
    for sentence in sentences:
        joined.spans += [(at + start, at + end, label) for start, end, label in sentence.spans]
        joined.unknown += [(at + start, at + end) for start, end in sentence.unknown]
        at += len(sentence.text) + 1
    return joined


def trim(text: str, start: int, end: int) -> tuple[int, int]:
    """Drop punctuation and space at a span's edges, which corpora glue to words."""
    while start < end and unicodedata.category(text[start])[0] not in "LMN":
        start += 1
    while start < end and unicodedata.category(text[end - 1])[0] not in "LMN":
        end -= 1
    return start, end


def to_doc(nlp: Language, record: Labelled, misaligned: list[str] | None = None) -> Doc:
    """Tokenise as the pipeline will, and set the entities.

    A span that cuts a token is widened to it, and of two that overlap the longer is kept.
    Each such change is described in `misaligned`.
    """
    doc, notes, spans = nlp.tokenizer(record.text), [], []
    for raw_start, raw_end, label in record.spans:
        start, end = trim(record.text, raw_start, raw_end)
        span = doc.char_span(start, end, label, alignment_mode="expand") if start < end else None
        marked = f"{label} {record.text[raw_start:raw_end]!r}"
        if not span:
            notes.append(f"{marked} holds no word and was left out")
            continue
        if trim(record.text, span.start_char, span.end_char) != (start, end):
            notes.append(f"{marked} cuts a token and was widened to {span.text!r}")
        spans.append(span)
    kept = filter_spans(spans)
    if len(kept) < len(spans):
        lost = sorted(set(spans) - set(kept))
        notes += [f"{s.label_} {s.text!r} overlaps another span and was left out" for s in lost]
    doc.set_ents(kept, missing=_unknown_tokens(doc, record.unknown, kept))
    if misaligned is not None:
        misaligned += [f"{record.place}: {note}" for note in notes]
    return doc


def _unknown_tokens(doc: Doc, unknown: Iterable[tuple[int, int]], ents: list[Span]) -> list[Span]:
    stretches = (doc.char_span(start, end, alignment_mode="expand") for start, end in unknown)
    tokens = {token.i for stretch in stretches if stretch for token in stretch}
    tokens -= {i for ent in ents for i in range(ent.start, ent.end)}
    return [doc[i : i + 1] for i in sorted(tokens)]


def from_doc(doc: Doc, place: str = "") -> Labelled:
    spans = [(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents]
    unknown = [doc[i] for i in (doc.to_array("ENT_IOB") == 0).nonzero()[0].tolist()]
    return Labelled(doc.text, spans, place, [(t.idx, t.idx + len(t)) for t in unknown])


def tagged_sentences(doc: Doc, bilou: bool = False) -> Iterator[list[tuple[str, str]]]:
    """Words and their tags for each line of a Doc. The tag of an unknown word is "-"."""
    rows, line = [], 0
    for token in doc:
        if token.is_space:
            line += "\n" in token.text and not token.ent_type
        else:
            # The formats with one tag a word part their columns at spaces.
            label = "_".join(token.ent_type_.split())
            rows.append(
                (line, token.text, f"{token.ent_iob_}-{label}" if label else token.ent_iob_)
            )
    for _, group in groupby(rows, lambda row: row[0]):
        _, words, tags = zip(*group, strict=True)
        known = [tag or "O" for tag in tags]
        known = iob_to_biluo(known) if bilou else known
        yield [(w, new if old else "-") for w, old, new in zip(words, tags, known, strict=True)]
