"""Entities as one tag a token, and back. The tag set comes from the data's labels."""

from collections.abc import Iterable, Sequence

import numpy as np
from spacy.attrs import ENT_IOB
from spacy.tokens import Doc

from ..corpus.labelled import ANNOTATED
from .chain import IMPOSSIBLE

OUTSIDE = 0
# Where a token stands in its entity: first of several, inside, last, or alone.
BEGIN, INSIDE, LAST, UNIT = range(4)


class TagSet:
    """Tag 0 is "O". Each label then has four tags, one for each position."""

    def __init__(self, labels: Iterable[str]) -> None:
        self.labels = tuple(labels)
        self.size = 1 + 4 * len(self.labels)
        self.label_of = (np.arange(self.size) - 1) // 4  # -1 for "O"
        position = (np.arange(self.size) - 1) % 4
        outside = self.label_of < 0
        self.opens = outside | np.isin(position, (BEGIN, UNIT))
        self.closes = outside | np.isin(position, (LAST, UNIT))
        self._begins, self._ends = self.opens & ~outside, self.closes & ~outside
        same_label = self.label_of[:, None] == self.label_of
        self.may_follow = np.where(self.closes[:, None], self.opens, same_label & ~self.opens)

    @classmethod
    def from_docs(cls, docs: Iterable[Doc]) -> "TagSet":
        return cls(sorted({ent.label_ for doc in docs for ent in doc.ents}))

    def of_span(self, label: int, length: int) -> list[int]:
        positions = [UNIT] if length == 1 else [BEGIN, *[INSIDE] * (length - 2), LAST]
        return [1 + 4 * label + position for position in positions]

    def spans(self, tags: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Starts, ends and label numbers of the entities in a well-formed run of tags."""
        starts = self._begins.take(tags).nonzero()[0]
        return starts, self._ends.take(tags).nonzero()[0] + 1, self.label_of.take(tags.take(starts))

    def take_scores(self, scores: np.ndarray, labels: Sequence[str]) -> np.ndarray:
        """Scores for the tags of other labels, as ours. A tag that they lack is impossible."""
        if tuple(labels) == self.labels:
            return scores
        ours = np.full((len(scores), self.size), IMPOSSIBLE, dtype=scores.dtype)
        ours[:, OUTSIDE] = scores[:, OUTSIDE]
        theirs = TagSet(labels).label_of
        for label in set(labels).intersection(self.labels):
            columns = self.label_of == self.labels.index(label)
            ours[:, columns] = scores[:, theirs == labels.index(label)]
        return ours

    def gold(self, doc: Doc, tokens: Sequence[int] | np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For the given tokens: each one's tag, and every tag that its annotation leaves open."""
        tags = np.zeros(len(tokens), dtype=np.int32)
        for ent in doc.ents:
            start, end = np.searchsorted(tokens, (ent.start, ent.end))
            if start < end:
                tags[start:end] = self.of_span(self.labels.index(ent.label_), end - start)
        allowed = np.arange(self.size) == tags[:, None]
        if (annotated := doc.user_data.get(ANNOTATED)) is not None:
            unseen = [i for i, label in enumerate(self.labels) if label not in annotated]
            allowed[tags == OUTSIDE] |= np.isin(self.label_of, unseen)
        allowed[doc.to_array(ENT_IOB)[tokens] == 0] = True
        return tags, allowed
