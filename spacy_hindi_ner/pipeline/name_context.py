"""What the words around a match say: is it a name here, and of which class?

After section 3.3 of the paper on NER without an annotated corpus.
"""

from functools import cached_property

from spacy.attrs import POS
from spacy.parts_of_speech import IDS

from ..text.proposals import proposed
from ..text.words import Words

# Start, end, label, spelling, confident, and for a user's name the chance that the sounds agree.
Match = tuple[int, int, str, str, bool, float]

# The kinds of clue that speak for a label: before the name, in its last word, and after it.
_CLUES = {
    "PERSON": ({"TITLE", "ROLE", "KINSHIP"}, {"SURNAME"}, {"SURNAME", "HONORIFIC", "KINSHIP"}),
    "LOCATION": ({"PLACE_WORD"}, {"PLACE_SUFFIX", "PLACE_ENDING"}, {"PLACE_WORD", "PLACE_ENDING"}),
    "ORGANIZATION": (set(), {"ORGANIZATION_ENDING"}, {"ORGANIZATION_ENDING"}),
}
# A user's own label may stand for any class. A place's ending is left out, as आकाश मार्ग से is
# "by air".
_ANY_CLUES = (
    _CLUES["PERSON"][0] | {"PLACE_WORD"},
    {"SURNAME", "PLACE_SUFFIX", "PLACE_ENDING", "ORGANIZATION_ENDING"},
    _CLUES["PERSON"][2] | {"PLACE_WORD", "ORGANIZATION_ENDING"},
)
NOMINAL = frozenset(int(IDS[tag]) for tag in ("", "NOUN", "PROPN", "X"))
# Many names are adjectives, as is नीला (blue), but hardly any are verbs or postpositions.
NAMEABLE = NOMINAL | {int(IDS["ADJ"])}


def is_common(text: str, key: str, common: frozenset[str]) -> bool:
    # Latin script shows by its case what Devanagari cannot: "us" and "who" are not US and WHO.
    return key in common or text.islower()


class Context:
    """The parts of speech, clues and sentence starts of a batch of words."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self.pos: list[int] = words.column(POS).tolist()
        self.clues: dict[int, list[str]] = {}
        clues = proposed(words, "clues")
        for start, label in zip(clues.starts.tolist(), clues.labels.tolist(), strict=True):
            self.clues.setdefault(start, []).append(clues.label_names[label])
        self.beside_clues = {place + step for place in self.clues for step in (-1, 1)}

    @cached_property
    def starts(self) -> list[bool]:
        """True at each sentence's first word, and after the last word."""
        return [*self._words.starts.tolist(), True]

    def supports(self, start: int, end: int, label: str) -> bool:
        """Whether a clue in the same sentence speaks for this label. No word is its own clue."""
        clues = self.clues
        before, last, after = _CLUES.get(label, _ANY_CLUES)
        return (
            (not before.isdisjoint(clues.get(start - 1, ())) and not self.starts[start])
            or (not after.isdisjoint(clues.get(end, ())) and not self.starts[end])
            or (end - start > 1 and not last.isdisjoint(clues.get(end - 1, ())))
        )

    def before_place_ending(self, end: int) -> bool:
        return "PLACE_ENDING" in self.clues.get(end, ()) and not self.starts[end]
