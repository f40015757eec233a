"""Training Docs as the tagger will meet them: after the components that come before it."""

import logging
from collections.abc import Iterable, Sequence

from spacy.attrs import ENT_IOB, ENT_TYPE
from spacy.language import Language
from spacy.tokens import Doc

from ..corpus.docbin import retokenize

logger = logging.getLogger(__name__)
_GOLD = [ENT_IOB, ENT_TYPE]


def with_evidence(nlp: Language, docs: Sequence[Doc], tagger: str = "hindi_tagger") -> list[Doc]:
    """Copies of labelled Docs, with the pipeline's tokens and evidence, and their own entities."""
    misaligned: list[str] = []
    copies = [retokenize(nlp, doc, f"Example {i}", misaligned) for i, doc in enumerate(docs, 1)]
    for note in misaligned:
        logger.warning(note)
    copies = [copy.copy() if copy is doc else copy for copy, doc in zip(copies, docs, strict=True)]
    gold = [doc.to_array(_GOLD) for doc in copies]
    stream: Iterable[Doc] = (
        doc.from_array(_GOLD, 0 * ents) for doc, ents in zip(copies, gold, strict=True)
    )
    # Disabled ones run too: `spacy train` disables every sourced component while we initialize.
    for _, component in nlp.components[: nlp.component_names.index(tagger)]:
        stream = component.pipe(stream) if hasattr(component, "pipe") else map(component, stream)
    return [doc.from_array(_GOLD, ents) for doc, ents in zip(stream, gold, strict=True)]
