"""The first labels of raw text, from the gazetteer, parts of speech and clue words.

A word on which they leave doubt stays unknown. After section 3.3 of the paper on NER without an
annotated corpus.
"""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
from spacy.attrs import POS
from spacy.parts_of_speech import PROPN

from ...corpus.labelled import NAMES
from ...models.tags import OUTSIDE
from ...pipeline.gazetteer import SPANS_KEY, Gazetteer
from ...pipeline.name_context import NAMEABLE
from ...text.abbreviations import INITIALS
from ..word_corpus import UNKNOWN, WordCorpus
from .resemblance import CLEAR, FAINT, Resemblance

PERSON, LOCATION, ORGANIZATION = NAMES
# Clue words of these kinds are no names by themselves.
_BESIDE_NAMES = ("TITLE", "ROLE", "HONORIFIC", "KINSHIP", "PLACE_WORD")
_ENDINGS = {"PLACE_ENDING": LOCATION, "ORGANIZATION_ENDING": ORGANIZATION}
# North, south, east, west and central. पूर्व is left out, as it is more often "former".
_DIRECTIONS = frozenset(["उत्तर", "उत्तरी", "दक्षिण", "दक्षिणी", "पूर्वी", "पश्चिम", "पश्चिमी", "मध्य"])
_FEWEST_TOGETHER = 3
LONGEST_NAME = 4  # words, for a name that no list holds whole
_OUTVOTED = 2  # a label is in doubt where a word has this many times more neighbours of another

Matches = dict[tuple[int, int], dict[int, bool]]  # by start and end: is each label confident?


def seed_tags(corpus: WordCorpus, gazetteer: Gazetteer, resemblance: Resemblance) -> np.ndarray:
    """The gazetteer's common words must be those of `resemblance`."""
    seeder = _Seeder(corpus, resemblance)
    seeder.mark_matches(_matches(corpus, gazetteer))
    if PERSON in seeder.numbers:
        seeder.mark_people(seeder.numbers[PERSON])
    if LOCATION in seeder.numbers:
        seeder.mark_places(seeder.numbers[LOCATION])
    seeder.settle_edges()
    return seeder.tags


class _Seeder:
    """Every array has a value for each word of the corpus."""

    def __init__(self, corpus: WordCorpus, like: Resemblance) -> None:
        self.corpus, self.like, types = corpus, like, corpus.types
        self.numbers = {label: i for i, label in enumerate(corpus.tag_set.labels)}
        self.clues = _clues(corpus)
        self.beside = np.any([self.clues[kind] for kind in _BESIDE_NAMES], axis=0)
        self.clue_only = self.beside | np.any([self.clues[kind] for kind in _ENDINGS], axis=0)
        self.common, self.has_vector = like.common()[types], like.has_vector[types]
        pos = np.concatenate([words.column(POS) for words in corpus.batches])
        self.nameable = np.isin(pos, list(NAMEABLE)) & like.lettered[types] & ~self.clue_only
        likely = (pos == PROPN) | (like.scores.max(axis=1) >= CLEAR)[types]
        # The neighbours of a rare word say too little to rule it out.
        self.rare = (like.rare & ~like.in_lexicon)[types] & self.nameable
        doubtful = likely & (~self.common | self.rare) & ~self.clue_only
        self.tags = np.where(doubtful, UNKNOWN, OUTSIDE).astype(np.int32)

    def mark_matches(self, matches: Matches) -> None:
        """Of matches that overlap, the longest stands."""
        taken = np.zeros(len(self.corpus), dtype=bool)
        for start, end in sorted(matches, key=lambda match: match[0] - match[1]):
            if taken[start:end].any() or (end - start == 1 and self._is_clue(start, matches)):
                continue
            label = self._label(start, end, matches[start, end])
            if label is not None:
                taken[start:end] = True
                self.corpus.mark(self.tags, start, end, label)
            elif end - start > 1 or not self.common[start]:
                self.tags[start:end] = UNKNOWN

    def _is_clue(self, word: int, matches: Matches) -> bool:
        """A short list that holds a clue word means it."""
        return self.clue_only[word] and self.like.loose[list(matches[word, word + 1])].all()

    def _label(self, start: int, end: int, confident: dict[int, bool]) -> int | None:
        words, like = self.corpus.types[start:end], self.like
        sure = [label for label in confident if confident[label]]
        if not self.has_vector[start:end].any():
            return sure[0] if len(sure) == 1 else None
        shares, scores = like.shares[words].sum(axis=0), like.scores[words].max(axis=0)
        # A short list is the more particular one: a CRICKETER is a PERSON too.
        label = max(sure or confident, key=(shares + scores + 2 * ~like.loose).__getitem__)
        fits = scores[label] >= FAINT
        if end - start > 1:
            plain = end - start == 2 and like.loose[label] and self.common[start:end].all()
            return label if fits or not plain else None
        rival = shares[~like.listed[words[0]]].max(initial=0)
        outvoted = like.loose[label] and rival > _OUTVOTED * shares[label]
        # With one label and no confidence, the part of speech spoke against it.
        return label if fits and not outvoted and (sure or len(confident) > 1) else None

    def mark_people(self, person: int) -> None:
        """Lists hold first names and surnames apart, and a title vouches for an unlisted name."""
        corpus, tags, surname = self.corpus, self.tags, self.clues["SURNAME"]
        named = corpus.tag_set.label_of[tags.clip(0)] == person
        initial = self._words(lambda key: key.rstrip(".") in INITIALS)
        dotted = initial & self._words(lambda key: key.endswith("."))
        dotted |= (
            initial & np.roll(named & ~corpus.starts, -1) & ~self.like.in_lexicon[corpus.types]
        )
        scores = self.like.scores[corpus.types, person]
        likely = (tags == UNKNOWN) & ((scores >= FAINT) | self.rare)
        # Many first names are common words, as is मुलायम (soft) in मुलायम सिंह.
        listed = self.like.listed[corpus.types, person] & self.nameable
        likely |= listed & ((scores >= CLEAR) | np.roll(surname & ~corpus.starts, -1))
        parts = (likely | dotted | surname) & (tags <= OUTSIDE) & ~self.beside
        titled, after_role = self._after(self.clues["TITLE"]), self._after(self.clues["ROLE"])
        # So many words sound like someone's name that one alone needs more than a match.
        enough = titled | after_role | (scores >= CLEAR) | ~self.like.loose[person]
        for start, end in zip(*corpus.stretches(named | parts), strict=True):
            several = end - start > 1
            if named[start:end].any() or titled[start] or (several and surname[end - 1]):
                corpus.mark(tags, start, end, person)
                if initial[end - 1] or end - start > LONGEST_NAME or not (several or enough[start]):
                    tags[start:end] = UNKNOWN

    def mark_places(self, place: int) -> None:
        corpus, tags = self.corpus, self.tags
        fits = ~self.has_vector | (self.like.scores[corpus.types, place] >= FAINT)
        for word in (self.clues["PLACE_SUFFIX"] & fits & (tags == UNKNOWN)).nonzero()[0].tolist():
            corpus.mark(tags, word, word + 1, place)
        directed = self._after(self._words(_DIRECTIONS.__contains__) & (tags <= OUTSIDE))
        for start, end, label in corpus.spans(tags):
            if label == place and directed[start]:
                corpus.mark(tags, start - 1, end, place)

    def settle_edges(self) -> None:
        """A name takes in a word that belongs to it. Beside an unknown word its edge is unknown."""
        corpus, tags = self.corpus, self.tags
        goes_on = np.append(~corpus.starts, False)  # True where a word continues the sentence
        bound = self._bound_to_previous()
        for start, end, label in corpus.spans(tags):
            if (
                goes_on[start]
                and bound[start]
                and self.nameable[start - 1]
                and tags[start - 1] <= 0
            ):
                start -= 1
            if goes_on[end] and bound[end] and self.nameable[end] and tags[end] <= OUTSIDE:
                end += 1
            corpus.mark(tags, start, end, label)
        for kind, name in _ENDINGS.items():
            # दिल्ली (Delhi) is no name of its own before विश्वविद्यालय (university).
            for start, end, label in corpus.spans(tags):
                ends = goes_on[end] and self.clues[kind][end] and tags[end] == OUTSIDE
                if ends and name in self.numbers and corpus.tag_set.labels[label] in NAMES:
                    corpus.mark(tags, start, end + 1, self.numbers[name])
        unknown = tags == UNKNOWN
        for start, end, _ in corpus.spans(tags):
            if (goes_on[start] and unknown[start - 1]) or (goes_on[end] and unknown[end]):
                tags[start:end] = UNKNOWN

    def _bound_to_previous(self) -> np.ndarray:
        """The second words of pairs that are mostly seen together: नवाज़ शरीफ़ (Nawaz Sharif)."""
        types = self.corpus.types.astype(np.int64)
        before, counts = np.roll(types, 1), np.bincount(types)
        _, pair, together = np.unique(
            before * len(counts) + types, return_inverse=True, return_counts=True
        )
        named = self.tags > OUTSIDE
        of_name = np.where(named, counts[types], counts[before])
        return (together[pair] >= _FEWEST_TOGETHER) & (2 * together[pair] >= of_name)

    def _words(self, test: Callable[[str], bool]) -> np.ndarray:
        return np.array(list(map(test, self.corpus.keys)))[self.corpus.types]

    def _after(self, marked: np.ndarray) -> np.ndarray:
        return np.roll(marked, 1) & ~self.corpus.starts


def _clues(corpus: WordCorpus) -> dict[str, np.ndarray]:
    """For each kind of clue, which words are one."""
    clues: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(corpus), dtype=bool))
    for at, words in corpus.parts():
        starts, _, kinds = words.read_spans(doc.spans["clues"] for doc in words.docs)
        for kind in np.unique(kinds).tolist():
            clues[words.strings[kind]][at + starts[kinds == kind]] = True
    return clues


def _matches(corpus: WordCorpus, gazetteer: Gazetteer) -> Matches:
    matches: Matches = defaultdict(dict)
    for at, words in corpus.parts():
        gazetteer.annotate(words)
        groups = [doc.spans[SPANS_KEY] for doc in words.docs]
        confident = (flag for group in groups for flag in group.attrs["confident"])
        columns = (column.tolist() for column in words.read_spans(groups))
        for start, end, label, flag in zip(*columns, confident, strict=True):
            name = words.strings[label]
            if name in corpus.tag_set.labels:  # A name before मार्ग (road) becomes a LOCATION.
                matches[at + start, at + end][corpus.tag_set.labels.index(name)] = flag
    return matches
