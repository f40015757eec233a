"""hindi_sentences: sentence boundaries."""

import numpy as np
from spacy.attrs import SENT_START
from spacy.language import Language

from ..text.words import Words
from .component import Component


@Language.factory("hindi_sentences", assigns=["token.is_sent_start", "doc.sents"])
def make_sentences(nlp: Language, name: str) -> "Sentences":
    return Sentences(name)


class Sentences(Component):
    """Splits a Doc that has no sentences yet. Boundaries that are already there stay."""

    def annotate(self, words: Words) -> None:
        marks = np.full(words.offsets[-1] + 1, -1, dtype=np.int64)
        marks[words.tokens[words.starts]] = 1
        # A Doc's first sentence starts at its first token, even if that token is blank.
        marks[words.tokens[words.doc_bounds[:-1][words.doc_sizes > 0]]] = -1
        marks[words.offsets] = 1
        for doc, unsplit, start in zip(words.docs, words.unsplit, words.offsets, strict=False):
            if unsplit:
                doc.from_array([SENT_START], marks[start : start + len(doc)].view(np.uint64))
