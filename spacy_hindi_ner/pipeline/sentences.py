"""hindi_sentences: sentence boundaries."""

from spacy.language import Language

from ..text.words import Words
from .component import Component


@Language.factory("hindi_sentences", assigns=["token.is_sent_start", "doc.sents"])
def make_sentences(nlp: Language, name: str) -> "Sentences":
    return Sentences(name)


class Sentences(Component):
    """Splits a Doc that has no sentences yet. Boundaries that are already there stay."""

    def annotate(self, words: Words) -> None:
        words.reread_sentences()
        words.write_sentences()
