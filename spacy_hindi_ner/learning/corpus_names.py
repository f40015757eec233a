"""What an unlabelled corpus tells: its probable names, and a pipeline that knows them."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.attrs import ENT_TYPE
from spacy.language import Language
from spacy.tokens import Doc

from ..corpus.counts import FOLDED, Counts
from ..corpus.labelled import NOT_NAMES
from ..errors import InputError
from ..models.name_list import name_list
from ..models.name_words import HEURISTICS, Nouns
from ..pipeline.global_information import Global
from ..pipeline.tagger import find_tagger
from ..text.fold import fold
from ..text.keys import hashes
from ..text.words import Words

logger = logging.getLogger(__name__)
FEWEST_DOCUMENTS = 10


class Name(NamedTuple):
    name: str
    score: float
    mentions: int


def count(nlp: Language, texts: Iterable[str]) -> Counts:
    """Each text is one document, of any length."""
    if not nlp.has_pipe("hindi_pos"):
        raise InputError("This pipeline has no hindi_pos, so it cannot tell the nouns.")
    others = [name for name in nlp.pipe_names if name not in ("hindi_sentences", "hindi_pos")]
    return Counts().add(nlp.pipe(map(nlp.tokenizer, texts), disable=others))


def merge(parts: Iterable[Counts]) -> Counts:
    counts = Counts()
    for part in parts:
        counts += part
    if not counts.documents:
        raise InputError("The corpus holds no text.")
    if counts.documents < FEWEST_DOCUMENTS:
        logger.warning(f"The measures compare documents, and this corpus has {counts.documents}.")
    return counts


class Tuning:
    """Labelled Docs, and the threshold whose list finds their name words best."""

    def __init__(self, nlp: Language, docs: Sequence[Doc]) -> None:
        if not any(ent.label_ not in NOT_NAMES for doc in docs for ent in doc.ents):
            raise InputError("The labelled text holds no names to tune the threshold on.")
        words = Words(docs)
        labels = words.column(ENT_TYPE)
        named = (labels != 0) & ~np.isin(labels, hashes(NOT_NAMES))
        self._named = Counter(words.lookup(FOLDED)[named])
        self._nouns = Nouns(count(nlp, (doc.text for doc in docs)), find_tagger(nlp).word_table)

    def threshold(self, measure: str, heuristics: Collection[str] = HEURISTICS) -> float:
        return self._nouns.best_threshold(measure, self._named, heuristics)


def rank(
    nlp: Language, counts: Counts, measure: str = "ridf", threshold: float | None = None
) -> list[Name]:
    """Best first, each in its usual spelling. A phrase scores the mean of its words."""
    by_count = sorted(counts.spellings, key=lambda text: (counts.spellings[text], text))
    usual = {fold(text): text for text in by_count}
    ranked = []
    for name, times in name_list(counts, find_tagger(nlp).word_table, measure, threshold).items():
        keys = [name] if name in usual else name.split(" ")
        score = round(float(counts.measure(measure, keys).mean()), 4)
        ranked.append(Name(" ".join(usual[key] for key in keys), score, times))
    return sorted(ranked, key=lambda found: (-found.score, -found.mentions, found.name))


def adapt(
    nlp: Language, counts: Counts, measure: str = "ridf", threshold: float | None = None
) -> None:
    """Give the pipeline the corpus's statistics, and add the corpus's names to its list."""
    find_global(nlp).fit(counts, find_tagger(nlp).word_table, measure, threshold, keep=True)


def find_global(nlp: Language) -> Global:
    for _, component in nlp.components:
        if isinstance(component, Global):
            return component
    raise InputError("This pipeline has no hindi_global to adapt.")
