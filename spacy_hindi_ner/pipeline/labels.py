"""The labels that a whole pipeline can give to an entity."""

from collections.abc import Iterable

from spacy.language import Language

from ..errors import InputError

_LABEL_SOURCES = ("hindi_tagger", "hindi_gazetteer", "entity_ruler", "span_ruler", "ner")


def known_labels(nlp: Language) -> set[str]:
    return {
        label
        for name, component in nlp.pipeline
        if nlp.get_pipe_meta(name).factory in _LABEL_SOURCES
        for label in getattr(component, "labels", ())
    }


def check_labels(nlp: Language, labels: Iterable[str]) -> None:
    """A mistyped label would select nothing, in silence."""
    known = known_labels(nlp)
    if unknown := set(labels) - known:
        raise InputError(
            f"The pipeline has no label {', '.join(sorted(unknown))}. "
            f"It has: {', '.join(sorted(known))}"
        )
