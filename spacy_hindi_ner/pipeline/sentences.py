"""hindi_sentences: sentence boundaries."""

from ..text.words import Words
from .component import Component


class Sentences(Component):
    """Splits a Doc that has no sentences yet. Boundaries that are already there stay."""

    def annotate(self, words: Words) -> None:
        words.reread_sentences()
        words.write_sentences()
