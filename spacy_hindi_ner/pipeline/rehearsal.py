"""Text on which a tagger rehearses what it knows while it learns more."""

import random

from spacy.language import Language
from spacy.tokens import Doc

from ..corpus.labelled import WEIGHTS
from ..models.word_table import WordTable
from ..text.tokenizer import POSTPOSITIONS
from .gazetteer import Gazetteer

SENTENCES = 8000
_PIECES = 12  # words or names in each
_GRAMMAR = (*POSTPOSITIONS, "के", "में", "पर", "और", ",", "है", "कि", "एक")
_TRUST = 0.9


def made_up_sentences(nlp: Language, table: WordTable) -> list[Doc]:
    """The gazetteer's words and names, drawn at random: the training text is not at hand.

    The tagger sees a few words at a time, so even these show it what it knew, and that most
    words are no new kind of entity.
    """
    gazetteers = [pipe for _, pipe in nlp.components if isinstance(pipe, Gazetteer)]
    words = sorted(word for gazetteer in gazetteers for word in gazetteer.common_words)
    names = [" ".join(keys) for pipe in gazetteers for keys, _, _ in pipe.background_entries()]
    if not words or not names:
        return []
    rng, count = random.Random(0), SENTENCES * _PIECES
    numbers = [*map(str, range(1, 131)), *map(str, range(1900, 2030))]
    # A name of several words is not in the table, and is drawn as a rare word is.
    kinds = [
        iter(rng.choices(pool, (2.0 ** table.frequency[table.rows(pool)]).tolist(), k=count))
        for pool in (words, names, numbers)
    ]
    pieces = [
        f"{next(kind)} {rng.choice(_GRAMMAR)}" if rng.random() < 0.45 else next(kind)
        for kind in rng.choices(kinds, (85, 12, 3), k=count)
    ]
    docs = [nlp.make_doc(" ".join(pieces[i : i + _PIECES]) + "।") for i in range(0, count, _PIECES)]
    for doc in docs:
        doc.set_ents([])
        doc.user_data[WEIGHTS] = [_TRUST] * len(doc)
    return docs
