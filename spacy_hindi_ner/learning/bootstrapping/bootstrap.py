"""A tagger from raw text and name lists alone.

After sections 3.3 to 4 of the paper on NER without an annotated corpus. Each stage takes the
corpus's tags and returns better ones.
"""

import hashlib
import logging
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ...corpus.files import output_file
from ...corpus.labelled import NAMES, Labelled, to_doc
from ...corpus.score import Tally
from ...corpus.tables import TableWriter
from ...errors import InputError
from ...models.decoder import Decoder
from ...models.features import NETWORK_FEATURES
from ...models.tags import OUTSIDE
from ...models.templates import Extractor
from ...models.trainers.network import network
from ...pipeline.gazetteer import Gazetteer
from ...pipeline.tagger import find_tagger
from ..base.name_sources import weigh_listings
from ..committee import CONFIG, MOST_WORDS, NAME_ODDS, Committee
from ..train import create
from ..word_corpus import FOLDS, UNKNOWN, WordCorpus, progress, raw_docs, with_evidence_only
from .checkpoints import Checkpoints
from .patterns import Patterns
from .resemblance import Resemblance
from .seed_labels import seed_tags

logger = logging.getLogger(__name__)
MOST_ROUNDS = 5
FINAL_WORDS = 500_000
_DOUBT_WEIGHT = 0.5
_FINAL_FEATURES = [*NETWORK_FEATURES, "pos clues gazetteer"]
_RECURRENCE = 2.0


def label_free_pipeline(base: str) -> Language:
    """The parts of a pipeline that were learned with no entity labels, and an untrained tagger."""
    try:
        table = find_tagger(spacy.load(base)).word_table
    except OSError as error:
        raise InputError(f"{base} is not an installed pipeline or a saved one's folder.") from error
    nlp = create(CONFIG, {"paths.base": base})
    find_tagger(nlp).word_table = table
    return nlp


class Bootstrap:
    """`nlp` comes from `label_free_pipeline`, and `run` trains it. `names` are lists by label.

    `dev` only decides when the rounds stop. Without it, a tenth of the text is held out for that.
    """

    def __init__(
        self,
        nlp: Language,
        texts: Iterable[str],
        names: Mapping[str, Sequence[str]],
        folder: Path,
        dev: Sequence[Labelled] = (),
        committee_words: int = MOST_WORDS,
    ) -> None:
        self.nlp, self._names = nlp, names
        self._gazetteer: Gazetteer = nlp.get_pipe("hindi_gazetteer")  # type: ignore[assignment]
        self._table = find_tagger(nlp).word_table
        self.corpus = WordCorpus(with_evidence_only(nlp, raw_docs(nlp, texts)), sorted(names))
        self.committee = Committee(self.corpus, self._table, committee_words)
        self._final_extractor = Extractor(_FINAL_FEATURES, self._table, {})
        self._dev = self._labelled_corpus(dev) if dev else None
        self._vocabulary = dict(
            zip(self.corpus.keys, np.bincount(self.corpus.types).tolist(), strict=True)
        )
        inputs = [sorted(names.items()), [(r.text, r.spans) for r in dev], committee_words]
        digest = hashlib.sha256(repr((inputs, self.corpus.keys)).encode())
        for part in self.corpus.types, self.corpus.starts, self._table.keys, self._table.prose:
            digest.update(part.tobytes())
        digest.update(nlp.get_pipe("hindi_clues").to_bytes())  # type: ignore[attr-defined]
        self.checkpoints = Checkpoints(folder, digest.hexdigest())

    def run(self, most_rounds: int = MOST_ROUNDS) -> Language:
        tags = self.stages(most_rounds)["rounds"]
        logger.info("Training the tagger")
        find_tagger(self.nlp).set_decoder(self.final_decoder(tags))
        # A new type is often too rare to be learned well, so its listed names need no model.
        for label in sorted(self._names.keys() - NAMES):
            self._gazetteer.add(label, self._names[label])
        return self.nlp

    def stages(self, most_rounds: int = MOST_ROUNDS) -> dict[str, np.ndarray]:
        """The corpus's tags after each of the four stages."""
        listed = self._stage("1-gazetteer", self._label_from_lists)["tags"]
        seeds = self._stage("2-patterns", partial(self._add_patterns, listed))["tags"]
        corrected = self._stage("3-corrected", partial(self._cross_predict, seeds))["tags"]
        tags, best, proposed = corrected, -1.0, corrected
        # A round scores the tags that the one before proposed, and proposes the next ones.
        for number in range(most_rounds + 1 if most_rounds else 0):
            state = self._stage(f"4-round-{number}", partial(self._round, proposed, seeds))
            against = "the development set" if self._dev else "held-out list and pattern labels"
            logger.info(f"  The committee's F1 against {against}: {state['score']:.1%}")
            if state["score"] <= best:
                logger.info(f"  That is no better, so it stops. Rounds kept: {number - 1}")
                break
            tags, best, proposed = proposed, state["score"], state["tags"]
        return {"gazetteer": listed, "patterns": seeds, "corrected": corrected, "rounds": tags}

    def confident(self, tags: np.ndarray) -> np.ndarray:
        """The words of the sentences that leave no doubt."""
        return ~self.corpus.in_sentence_with(tags == UNKNOWN)

    def final_decoder(self, tags: np.ndarray) -> Decoder:
        """A word that is still unknown counts as no name, with less weight.

        Left open, such words would teach nothing, and every rare word would seem a name.
        """
        corpus, rng = self.corpus, np.random.default_rng(0)
        for _, words in corpus.parts():
            self._gazetteer.annotate(words)
        odds = np.where(tags > OUTSIDE, NAME_ODDS, 1)
        chosen = corpus.sample(np.ones(len(corpus), dtype=bool), FINAL_WORDS, rng, odds)
        weights = np.where(tags == UNKNOWN, _DOUBT_WEIGHT, 1).astype(np.float32)
        data = corpus.dataset(self._final_extractor, tags.clip(OUTSIDE), chosen, weights)
        # The labels came from the gazetteer, so its matches are often hidden.
        trainer = network(epochs=3, hide_evidence=0.3)
        return Decoder(data.model(trainer(data)), corpus.tag_set, _RECURRENCE)

    def _stage(self, name: str, work: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        state = self.checkpoints.load(name)
        resumed = " (from its checkpoint)" if state else ""
        if state is None:
            state = work()
            self.checkpoints.save(name, state)
        elif "gazetteer" in state:
            self._gazetteer.from_bytes(state["gazetteer"])
        labels, tags = self.corpus.tag_set.labels, state["tags"]
        counts = np.bincount(self.corpus.tag_set.spans(tags.clip(0))[2], minlength=len(labels))
        found = ", ".join(f"{n:,} {label}" for n, label in zip(counts, labels, strict=True))
        sure = self.confident(tags).sum()
        logger.info(f"{name}{resumed}: {found}; {sure:,} of {len(tags):,} words confident")
        return state

    @cached_property
    def _resemblance(self) -> Resemblance:
        self._gazetteer.set_common_words([])
        like = Resemblance(self.corpus, self._gazetteer, self._table)
        self._gazetteer.set_common_words(self.corpus.keys[i] for i in like.common().nonzero()[0])
        return like

    def _label_from_lists(self) -> dict[str, Any]:
        # A user's list is taken at its word here. `Resemblance` weeds it.
        listings = [(label, n, math.inf) for label, names in self._names.items() for n in names]
        self._gazetteer.add_spelt(weigh_listings(listings, self._vocabulary))
        tags = seed_tags(self.corpus, self._gazetteer, self._resemblance)
        found = {label for _, _, label in self.corpus.spans(tags)}
        if lost := [name for i, name in enumerate(self.corpus.tag_set.labels) if i not in found]:
            raise InputError(
                f"No name listed as {lost[0]} was found with confidence in the text. "
                "Give more text, a longer list, or names in the text's own spelling."
            )
        return {"tags": tags, "gazetteer": self._gazetteer.to_bytes()}

    def _add_patterns(self, tags: np.ndarray) -> dict[str, Any]:
        corpus, like = self.corpus, self._resemblance
        patterns = Patterns(corpus, tags, like)
        with output_file(self.checkpoints.folder / "patterns.tsv") as file:
            patterns.write(TableWriter(file, "tsv", mark=True))
        for label, names in patterns.new_names(tags).items():
            self._gazetteer.add_background(corpus.tag_set.labels[label], names)
        tags = seed_tags(corpus, self._gazetteer, like)
        patterns.overrule(tags)
        return {"tags": tags, "gazetteer": self._gazetteer.to_bytes()}

    def _cross_predict(self, tags: np.ndarray) -> dict[str, Any]:
        """Add the names that all three members find in a fold that they were not trained on."""
        corpus, confident, corrected = self.corpus, self.confident(tags), tags.copy()
        for number in progress(range(FOLDS), "3-corrected"):
            fold = corpus.fold_of == number
            if fold.any():
                decoders = self.committee.train(tags, confident & ~fold, seed=number)
                found = (set(corpus.spans(row)) for row in self.committee.votes(decoders, fold))
                for start, end, label in set.intersection(*found):
                    if (tags[start:end] <= OUTSIDE).all():
                        corpus.mark(corrected, start, end, label)
        return {"tags": corrected}

    def _round(self, tags: np.ndarray, seeds: np.ndarray) -> dict[str, Any]:
        """Score a committee trained on these tags, and add the sentences that it agrees on."""
        corpus, confident = self.corpus, self.confident(tags)
        held_out = (corpus.fold_of == 0) & (self._dev is None)
        decoders = self.committee.train(tags, confident & ~held_out)
        votes = np.stack([corpus.predict(d) for d in progress(decoders, "4-round")])
        disputed = (votes != votes[0]).any(axis=0) | ((tags != UNKNOWN) & (tags != votes[0]))
        agreed = ~corpus.in_sentence_with(disputed) & corpus.in_sentence_with(votes[0] > OUTSIDE)
        if dev := self._dev:
            scores = [_f1(dev, dev.predict(d), dev.tags_of_entities()) for d in decoders]
        else:
            wanted = np.where(held_out, seeds, UNKNOWN)
            scores = [_f1(corpus, row, wanted) for row in votes]
        return {"tags": np.where(agreed, votes[0], tags), "score": float(np.mean(scores))}

    def _labelled_corpus(self, records: Sequence[Labelled]) -> WordCorpus:
        labels = self.corpus.tag_set.labels
        docs: list[Doc] = [to_doc(self.nlp, record) for record in records]
        for doc in docs:
            doc.set_ents([ent for ent in doc.ents if ent.label_ in labels])
        if not any(chain.from_iterable(doc.ents for doc in docs)):
            raise InputError(f"The development set has no {' or '.join(labels)} to score.")
        return WordCorpus(with_evidence_only(self.nlp, docs), labels)


def _f1(corpus: WordCorpus, found: np.ndarray, wanted: np.ndarray) -> float:
    """A name that touches an unknown word is not judged."""
    gold = set(corpus.spans(wanted))
    judged = {span for span in corpus.spans(found) if UNKNOWN not in wanted[span[0] : span[1]]}
    return Tally(len(gold & judged), len(judged), len(gold)).f1
