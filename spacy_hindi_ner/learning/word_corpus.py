"""A corpus whose labels keep changing: its words and features stay, and the tags are an array."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

import numpy as np
from spacy.attrs import IDX, LENGTH
from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ..corpus.counts import FOLDED
from ..errors import InputError
from ..models.chain import runs
from ..models.dataset import Dataset, Labels
from ..models.decoder import Decoder
from ..models.model import Model
from ..models.tags import OUTSIDE, TagSet
from ..models.templates import Extractor
from ..pipeline.component import Component
from ..pipeline.tagger import Tagger
from ..text.keys import find
from ..text.pieces import pieces
from ..text.words import Words, batches

UNKNOWN = -1  # the tag of a word that may or may not be in a name
FOLDS = 10
_LONGEST_DOC = 5000  # characters, so that even one long text fills every fold
Item = TypeVar("Item")


def progress(items: Iterable[Item], title: str) -> Iterable[Item]:
    """A progress bar, if standard error is a terminal."""
    return tqdm(items, title, leave=False, disable=None)


def raw_docs(nlp: Language, texts: Iterable[str]) -> list[Doc]:
    cut = (piece for text in texts for piece in pieces(text, _LONGEST_DOC))
    return list(map(nlp.tokenizer, progress(cut, "Reading")))


def with_evidence_only(nlp: Language, docs: list[Doc]) -> list[Doc]:
    """Run our components that write no entities, in place."""
    ours = [c for _, c in nlp.pipeline if isinstance(c, Component) and not isinstance(c, Tagger)]
    for batch in progress(list(batches(docs)), "Parts of speech and clues"):
        words = Words(batch)
        for component in ours:
            component.annotate(words)
    return docs


class WordCorpus:
    """Docs that hold their evidence. Positions count the words of all of them, end to end."""

    def __init__(self, docs: Sequence[Doc], labels: Iterable[str]) -> None:
        self.docs, self.tag_set = docs, TagSet(labels)
        # A fold is made of whole batches, so a small corpus needs small ones.
        every = list(map(Words, batches(docs, max(len(docs) // (3 * FOLDS), 1))))
        self.batches = [words for words in every if len(words)]
        if not self.batches:
            raise InputError("The text holds no words.")
        sizes = list(map(len, self.batches))
        self._bounds = np.cumsum([0, *sizes])
        self.doc_bounds = np.cumsum([0, *(n for w in every for n in np.diff(w.doc_bounds))])
        self.starts = np.concatenate([words.starts for words in self.batches])
        self.sentence_of = self.starts.cumsum() - 1
        self.fold_of = (np.arange(len(sizes), dtype=np.int32) % FOLDS).repeat(sizes)
        numbers: dict[str, int] = {}
        keys = (key for words in self.batches for key in words.lookup(FOLDED).tolist())
        self.types = np.fromiter((numbers.setdefault(k, len(numbers)) for k in keys), np.int32)
        self.keys = list(numbers)  # folded words; `types` holds each word's number in this list
        self._features: dict[Extractor, Dataset] = {}

    def __len__(self) -> int:
        return len(self.starts)

    def parts(self, wanted: np.ndarray | None = None) -> Iterator[tuple[int, Words]]:
        """Each batch that holds a wanted word, after the position of its first word."""
        for at, words in zip(self._bounds.tolist(), self.batches, strict=False):
            if wanted is None or wanted[at : at + len(words)].any():
                yield at, words

    def name(self, start: int, end: int) -> str:
        return " ".join(self.keys[number] for number in self.types[start:end].tolist())

    def in_sentence_with(self, marked: np.ndarray) -> np.ndarray:
        """True for every word of each sentence that holds a marked word."""
        return (np.bincount(self.sentence_of, marked) > 0)[self.sentence_of]

    def stretches(self, marked: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The starts and ends of the runs of marked words within sentences."""
        words = marked.nonzero()[0]
        firsts = runs(words, self.starts)
        return words[firsts], words[np.roll(firsts, -1)] + 1

    def sample(
        self, chosen: np.ndarray, most: int, rng: np.random.Generator, odds: np.ndarray | float = 1
    ) -> np.ndarray:
        """At most `most` of the chosen words, by sentence. `odds` favour some words' sentences."""
        sizes = np.bincount(self.sentence_of, chosen)
        favour = np.maximum.reduceat(chosen * odds, self.starts.nonzero()[0]).clip(1e-9)
        order = (rng.exponential(size=len(sizes)) / favour).argsort()
        kept = np.zeros(len(sizes), dtype=bool)
        kept[order] = sizes[order].cumsum() <= most
        return chosen & kept[self.sentence_of]

    def spans(
        self, tags: np.ndarray, start: int = 0, end: int | None = None
    ) -> list[tuple[int, int, int]]:
        """The start, end and label number of each name that lies whole between two positions."""
        tags = tags[start:end].clip(0)
        edges = (self.tag_set.opens[tags].nonzero()[0], self.tag_set.closes[tags].nonzero()[0])
        if not all(map(len, edges)):
            return []
        starts, ends, labels = self.tag_set.spans(tags[edges[0][0] : edges[1][-1] + 1])
        at = start + edges[0][0]
        return list(zip((starts + at).tolist(), (ends + at).tolist(), labels.tolist(), strict=True))

    def mark(self, tags: np.ndarray, start: int, end: int, label: int | None) -> None:
        """Make some words a name, or with None no name. What is left of a cut name is unknown."""
        first, last = start, end
        while tags[first] > OUTSIDE and not self.tag_set.opens[tags[first]]:
            first -= 1
        while tags[last - 1] > OUTSIDE and not self.tag_set.closes[tags[last - 1]]:
            last += 1
        tags[first:last] = UNKNOWN
        tags[start:end] = OUTSIDE if label is None else self.tag_set.of_span(label, end - start)

    def tags_of_entities(self) -> np.ndarray:
        """The tags of the Docs' own entities, all of whose labels must be ours."""
        found = [
            self.tag_set.gold(doc, words.token_numbers(number))
            for words in self.batches
            for number, doc in enumerate(words.docs)
        ]
        return np.concatenate([np.where(ok.sum(axis=1) > 1, UNKNOWN, tags) for tags, ok in found])

    def doc_of(self, word: int) -> int:
        return int(self.doc_bounds.searchsorted(word, side="right")) - 1

    @cached_property
    def characters(self) -> np.ndarray:
        """Where each word starts and ends in its Doc's text."""
        table = np.concatenate(
            [np.stack((w.column(IDX), w.column(LENGTH)), 1) for w in self.batches]
        )
        return table.astype(np.int64).cumsum(axis=1)

    def predict(self, decoder: Decoder, wanted: np.ndarray | None = None) -> np.ndarray:
        """A decoder's tags. Batches without a wanted word are left unknown."""
        tags = np.full(len(self), UNKNOWN, dtype=np.int32)
        for at, words in self.parts(wanted):
            found = decoder(words).entities()
            tags[at : at + len(words)] = OUTSIDE
            for start, end, label in zip(found.starts, found.ends, found.labels, strict=True):
                tags[at + start : at + end] = self.tag_set.of_span(label, end - start)
        return tags

    def probabilities(
        self, decoder: Decoder, wanted: np.ndarray | None = None
    ) -> Iterator[tuple[slice, np.ndarray]]:
        """For each batch with a wanted word: its positions, and the chance of each tag there."""
        for at, words in self.parts(wanted):
            chances = np.zeros((len(words), self.tag_set.size), dtype=np.float32)
            chances[:, : decoder.tags.size] = decoder(words).tag_probabilities()
            yield slice(at, at + len(words)), chances

    def dataset(
        self,
        extractor: Extractor,
        tags: np.ndarray,
        chosen: np.ndarray,
        weights: np.ndarray | None = None,
        base: Model | None = None,
    ) -> Dataset:
        """The chosen words for a trainer. Their features still see the words that are left out."""
        if extractor not in self._features:
            parts = ((extractor, words, _no_labels(len(words))) for words in self.batches)
            self._features[extractor] = Dataset.build(extractor, parts)
        whole, words = self._features[extractor], chosen.nonzero()[0]
        features, tags = whole.features[words], tags[words]
        if not (tags > OUTSIDE).any():
            raise InputError("Too few names were found to learn from. Give more text or names.")
        ids = whole.ids[np.bincount(features.ravel(), minlength=len(whole.ids) + 1)[1:] > 1]
        ids = np.union1d(ids, base.ids) if base else ids
        return replace(
            whole,
            ids=ids,
            features=np.append(0, find(ids, whole.ids)).astype(np.int32)[features],
            table_rows=whole.table_rows[words],
            starts=runs(words, self.starts) & self.tag_set.opens[tags.clip(0)],
            tags=tags.clip(0),
            allowed=(np.arange(self.tag_set.size) == tags[:, None]) | (tags == UNKNOWN)[:, None],
            weights=np.ones(len(words), np.float32) if weights is None else weights[words],
            tag_set=self.tag_set,
            base=base,
        )


def _no_labels(count: int) -> Labels:
    return Labels(np.zeros(count, np.int8), np.zeros((count, 0), bool), np.zeros(count, np.int8))
