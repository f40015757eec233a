"""spaCy's own corpus format."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
from spacy.attrs import IDX, ORTH
from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..errors import InputError
from .decoding import read_blocks
from .labelled import DOUBTS, WEIGHTS, from_doc, to_doc


def read_docbin(path: Path, vocab: Vocab) -> Iterator[Doc]:
    data = b"".join(read_blocks(path))
    try:
        return DocBin(store_user_data=True).from_bytes(data).get_docs(vocab)
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path}: is damaged, or is not a spaCy DocBin.") from error


def write_docbin(docs: Iterable[Doc], output: BinaryIO) -> None:
    output.write(DocBin(store_user_data=True, docs=docs).to_bytes())


def retokenize(nlp: Language, doc: Doc, place: str, misaligned: list[str]) -> Doc:
    """The Doc itself if it has the pipeline's tokens, or else a copy that has."""
    if np.array_equal(nlp.tokenizer(doc.text).to_array(ORTH), doc.to_array(ORTH)):
        return doc
    copy = to_doc(nlp, from_doc(doc, place), misaligned)
    copy.user_data.update(doc.user_data)
    copy.user_data.pop(DOUBTS, None)  # They are about the old tokens.
    if WEIGHTS in doc.user_data:
        # Each new token takes the weight of the old one in which it starts.
        old = doc.to_array(IDX).searchsorted(copy.to_array(IDX), side="right") - 1
        copy.user_data[WEIGHTS] = np.asarray(doc.user_data[WEIGHTS])[old].tolist()
    return copy
