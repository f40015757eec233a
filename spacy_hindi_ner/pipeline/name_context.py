"""What the words around a match say: is it a name here, and of which class?

After section 3.3 of the paper on NER without an annotated corpus.
"""

from spacy.attrs import POS
from spacy.parts_of_speech import IDS

from ..text.proposals import proposed
from ..text.words import Words

# Start, end, label, spelling, confident, and for a user's name the chance that the sounds agree.
Match = tuple[int, int, str, str, bool, float]

_KINDS = (
    "TITLE ROLE KINSHIP SURNAME HONORIFIC PLACE_WORD PLACE_SUFFIX PLACE_ENDING ORGANIZATION_ENDING"
)
_BITS = {kind: 1 << bit for bit, kind in enumerate(_KINDS.split())}


def _masks(*places: str) -> list[int]:
    return [sum(_BITS[kind] for kind in kinds.split()) for kinds in places]


# The kinds of clue that speak for a label: before the name, in its last word, and after it.
_CLUES = {
    "PERSON": _masks("TITLE ROLE KINSHIP", "SURNAME", "SURNAME HONORIFIC KINSHIP"),
    "LOCATION": _masks("PLACE_WORD", "PLACE_SUFFIX PLACE_ENDING", "PLACE_WORD PLACE_ENDING"),
    "ORGANIZATION": _masks("", "ORGANIZATION_ENDING", "ORGANIZATION_ENDING"),
}
# A user's own label may stand for any class. A place's ending is left out, as आकाश मार्ग से is
# "by air".
_ANY_CLUES = _masks(
    "TITLE ROLE KINSHIP PLACE_WORD",
    "SURNAME PLACE_SUFFIX PLACE_ENDING ORGANIZATION_ENDING",
    "SURNAME HONORIFIC KINSHIP PLACE_WORD ORGANIZATION_ENDING",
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
        self.pos: list[int] = words.column(POS).tolist()
        self.starts = words.starts.tobytes() + b"\1"  # 1 after the last word too
        # For each word, a bit for each of its kinds. The last place is past both edges.
        self.clues = [0] * (len(words) + 1)
        found = proposed(words, "clues")
        kinds = found.label_names
        for start, kind in zip(found.starts.tolist(), found.labels.tolist(), strict=True):
            self.clues[start] |= _BITS.get(kinds[kind], 0)

    def supports(self, start: int, end: int, label: str) -> bool:
        """Whether a clue in the same sentence speaks for this label. No word is its own clue."""
        clues = self.clues
        before, last, after = _CLUES.get(label, _ANY_CLUES)
        return bool(
            (clues[start - 1] & before and not self.starts[start])
            or (clues[end] & after and not self.starts[end])
            or (clues[end - 1] & last and end - start > 1)
        )

    def before_place_ending(self, end: int) -> bool:
        return bool(self.clues[end] & _BITS["PLACE_ENDING"] and not self.starts[end])
