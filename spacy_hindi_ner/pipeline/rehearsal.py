"""Text on which a tagger rehearses what it knows while it learns more."""

import random
from collections.abc import Sequence

from spacy.language import Language
from spacy.tokens import Doc

from ..corpus.labelled import ANNOTATED, WEIGHTS
from ..models.decoder import Decoder
from ..models.word_table import WordTable
from ..text.tokenizer import POSTPOSITIONS
from .gazetteer import Gazetteer

SENTENCES = 24_000
_PIECES = 12  # words or names in each
# The two commonest postpositions stand here twice, to be drawn twice as often.
_GRAMMAR = (*POSTPOSITIONS, "के", "में", "पर", "और", ",", "है", "कि", "एक")
_TRUST = 0.9


def with_rehearsal(nlp: Language, docs: Sequence[Doc], base: Decoder) -> list[Doc]:
    """Copies of the Docs, and made-up ones, each saying which labels it is evidence about.

    A label that the user's data never uses was not looked for, so the base's view of it stands.
    """
    used = {ent.label_ for doc in docs if WEIGHTS not in doc.user_data for ent in doc.ents}
    copies, made_up = [doc.copy() for doc in docs], _made_up(nlp, base.model.extractor.table)
    for doc in copies:
        if WEIGHTS not in doc.user_data:
            doc.user_data.setdefault(ANNOTATED, sorted(used))
    for doc in made_up:
        doc.user_data[ANNOTATED] = sorted(used.difference(base.tags.labels))
    return copies + made_up


def _made_up(nlp: Language, table: WordTable) -> list[Doc]:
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
