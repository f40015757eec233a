"""Bringing the labels of a corpus into line with those of a trained pipeline."""

import logging
from collections.abc import Collection, Mapping, Sequence

from spacy.tokens import Doc, Span

from .labelled import ANNOTATED, DOUBTS

logger = logging.getLogger(__name__)
# What CoNLL, OntoNotes and the IJCNLP-08 shared task call our labels.
ALIASES = {
    **dict.fromkeys(("PER", "PERS", "NEP"), "PERSON"),
    **dict.fromkeys(("LOC", "GPE", "NEL"), "LOCATION"),
    **dict.fromkeys(("ORG", "ORGANISATION", "NEO"), "ORGANIZATION"),
}


def align_labels(docs: Sequence[Doc], known: Collection[str], rename: Mapping[str, str]) -> None:
    """Rename labels in place: as asked, and where one is another name for a `known` label.

    A tagger that had both PER and PERSON would share out the people between them.
    """
    used = {ent.label_ for doc in docs for ent in doc.ents}
    if unused := sorted(rename.keys() - used):
        logger.warning(f"Nothing to rename: the labelled text has no {', '.join(unused)}.")
    changes = {old: new for old, new in rename.items() if old != new}
    for label in sorted(used.difference(known, rename)):
        if (ours := ALIASES.get(label.upper(), label.upper())) in known:
            logger.info(f"Reading {label} as {ours}. --rename {label}={label} keeps it apart.")
            changes[label] = ours
    if known and (new := {changes.get(label, label) for label in used}.difference(known, [""])):
        logger.info(f"New labels: {', '.join(sorted(new))}")
    if used & changes.keys():
        for doc in docs:
            _rename(doc, changes)


def _rename(doc: Doc, changes: Mapping[str, str]) -> None:
    """A label renamed to "" is dropped. Tokens whose label is not known stay so."""
    changed = [ent for ent in doc.ents if ent.label_ in changes]
    kept = [Span(doc, e.start, e.end, changes[e.label_]) for e in changed if changes[e.label_]]
    doc.set_ents(kept, outside=[e for e in changed if not changes[e.label_]], default="unmodified")
    if ANNOTATED in doc.user_data:
        labels = {changes.get(label, label) for label in doc.user_data[ANNOTATED]}
        doc.user_data[ANNOTATED] = sorted(labels - {""})
    doc.user_data.pop(DOUBTS, None)  # They are scores for the old labels.
