"""The entities of texts of any length, as plain data."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from spacy.attrs import ENT_ID, ENT_IOB, ENT_TYPE, IDX, LENGTH
from spacy.language import Language
from spacy.tokens import Doc

from ..pipeline.entities import INSIDE, confidence_key
from ..text.pieces import pieces

Entity = dict[str, Any]  # start, end, text, label, confidence, and the id of a listed name


def tag_pieces(nlp: Language, texts: Sequence[str]) -> Iterator[Iterable[Doc]]:
    """For each text, the Docs of its pieces. Use them up before taking the next text's."""
    cuts = [pieces(text, nlp.max_length) for text in texts]
    docs = iter(nlp.pipe(piece for parts in cuts for piece in parts))
    return (islice(docs, len(parts)) for parts in cuts)


def find_entities(nlp: Language, texts: Sequence[str]) -> Iterator[list[Entity]]:
    for text, docs in zip(texts, tag_pieces(nlp, texts), strict=True):
        found: list[Entity] = []
        offset = 0
        for doc in docs:
            found += entities_of(doc, text, offset)
            if len(doc):
                last = doc[-1]
                offset += last.idx + len(last.text_with_ws)
        yield found


def entities_of(doc: Doc, text: str, offset: int = 0) -> Iterator[Entity]:
    """`text` holds the Doc's text from `offset` on."""
    # Arrays and `user_data` cost a fraction of `doc.ents`, `ent.text` and `ent._.confidence`.
    table = doc.to_array([ENT_TYPE, ENT_IOB, IDX, LENGTH, ENT_ID])
    spans: list[list[int]] = []
    for label, position, start, length, id_ in table[table[:, 0] != 0].tolist():
        if position == INSIDE and spans:
            spans[-1][1] = start + length
        else:
            spans.append([start, start + length, label, id_])
    strings = doc.vocab.strings
    user_data: dict[Any, Any] = doc.user_data
    for start, end, label, id_ in spans:
        entity = {
            "start": offset + start,
            "end": offset + end,
            "text": text[offset + start : offset + end],
            "label": strings[label],
            "confidence": user_data.get(confidence_key(start, end), 1.0),
        }
        if id_:
            entity["id"] = strings[id_]
        yield entity
