"""What labelled text tells the tokenizer and the gazetteer about words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import Any

import numpy as np
from spacy.attrs import ENT_TYPE
from spacy.language import Language
from spacy.tokens import Doc

from ...corpus.counts import FOLDED
from ...corpus.labelled import NAMES
from ...models.word_table import WordTable
from ...pipeline.tagger import find_tagger
from ...text.keys import label_ids
from ...text.tokenizer import POSTPOSITIONS, HindiTokenizer
from ...text.words import Words, batches

_COMMON_SHARE = 0.25  # of a word's uses outside entities
_NAME_SHARE = 0.8  # of its uses inside them


def extend(nlp: Language, docs: Sequence[Doc]) -> None:
    """`docs` must not be the tagger's gold data, or it would trust the gazetteer too far."""
    uses, outside, proper = Counter[str](), Counter[str](), Counter[str]()
    for batch in batches(docs):
        words = Words(batch)
        keys, labels = words.lookup(FOLDED), words.column(ENT_TYPE)
        uses.update(keys.tolist())
        outside.update(keys[labels == 0].tolist())
        proper.update(keys[np.isin(labels, label_ids(NAMES, words.strings))].tolist())
    names = {key for key, times in proper.items() if times > 2 and times >= _NAME_SHARE * uses[key]}
    common = {key for key, times in outside.items() if times >= max(2, _COMMON_SHARE * uses[key])}

    gazetteer: Any = nlp.get_pipe("hindi_gazetteer")
    gazetteer.set_common_words((gazetteer.common_words - names) | common)
    joinable = sorted(key for key in names if len(key) > 2 and not key.isascii())
    nlp.tokenizer = HindiTokenizer(
        nlp.vocab, joinable, _whole_words(joinable, find_tagger(nlp).word_table)
    )


def _whole_words(names: list[str], table: WordTable) -> Iterator[str]:
    """A name with a joined postposition is far rarer than the name. What is not is a word."""
    of_name = table.frequency[table.rows(names)]
    for ending in POSTPOSITIONS:
        joined = [name + ending for name in names]
        of_joined = table.frequency[table.rows(joined)]
        yield from compress(joined, (of_joined > 0) & (of_joined >= of_name - 4))


def listed_names(docs: Iterable[Doc]) -> dict[str, list[str]]:
    """Each name under its most frequent label."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for doc in docs:
        for ent in doc.ents:
            found[ent.text][ent.label_] += 1
    names: dict[str, list[str]] = {label: [] for label in NAMES}
    for text, labels in found.items():
        label, _ = labels.most_common(1)[0]
        if label in names:
            names[label].append(text)
    return names
