"""Three classifiers whose agreement stands in for confidence: a CRF, MaxEnt and an SVM."""

from collections.abc import Iterable

import numpy as np
from spacy.util import load_config, registry

from ..models.dataset import Trainer
from ..models.decoder import Decoder
from ..models.tags import OUTSIDE
from ..models.templates import Extractor
from ..models.trainers.classifiers import maxent, svm
from ..models.word_table import WordTable
from .train import find_config
from .word_corpus import UNKNOWN, WordCorpus

CONFIG = "no_annotation"
MEMBERS = ("CRF", "MaxEnt", "SVM")
MOST_WORDS = 80_000  # to train on; the committee is trained many times over
NAME_ODDS = 10  # how much likelier a sentence with a name is to be drawn for training


class Committee:
    """It never sees the gazetteer's matches, or it would only repeat them."""

    def __init__(self, corpus: WordCorpus, table: WordTable, most_words: int = MOST_WORDS) -> None:
        settings = load_config(find_config(CONFIG))["initialize"]["components"]["hindi_tagger"]
        crf = registry.resolve({"trainer": settings["trainer"]})["trainer"]
        trainers = crf, maxent(iterations=25), svm()
        self._trainers: dict[str, Trainer] = dict(zip(MEMBERS, trainers, strict=True))
        self._extractor = Extractor(settings["features"], table, {})
        self._corpus, self._most_words = corpus, most_words

    def train(
        self,
        tags: np.ndarray,
        chosen: np.ndarray,
        members: Iterable[str] = MEMBERS,
        seed: int = 0,
        favoured: np.ndarray | float = 0,
    ) -> list[Decoder]:
        """Learn from a sample of the chosen words. `favoured` adds to the odds of some."""
        corpus, rng = self._corpus, np.random.default_rng(seed)
        odds = np.where(tags > OUTSIDE, NAME_ODDS, 1) + favoured
        sample = corpus.sample(chosen & (tags != UNKNOWN), self._most_words, rng, odds)
        data = corpus.dataset(self._extractor, tags, sample)
        return [Decoder(data.model(self._trainers[m](data)), corpus.tag_set) for m in members]

    def votes(self, decoders: list[Decoder], wanted: np.ndarray) -> np.ndarray:
        """A row of tags for each member."""
        return np.stack([self._corpus.predict(decoder, wanted) for decoder in decoders])
