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
        unsplit = [doc for doc in words.docs if not doc.has_annotation("SENT_START")]
        if unsplit:
            words = words if len(unsplit) == len(words.docs) else Words(unsplit)
            marks = np.append(np.where(words.starts, 1, -1), 0)
            # A Doc's first token starts its first sentence, even if that token is blank.
            marks[words.doc_bounds] = -1
            words.set_column(SENT_START, marks[:-1], blank=-1)
        for doc in words.docs:
            if len(doc) and not doc[0].is_sent_start:
                doc[0].is_sent_start = True
