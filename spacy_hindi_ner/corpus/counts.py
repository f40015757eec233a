"""Word counts of a corpus of documents, and the five measures of informativeness on them."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np
from spacy.attrs import POS
from spacy.parts_of_speech import NOUN, PROPN
from spacy.tokens import Doc

from ..errors import InputError
from ..text.cache import TypeCache
from ..text.fold import fold
from ..text.words import Words, batches

# Each takes a word's count in the corpus, its count of documents, and the number of documents.
MEASURES: dict[str, Callable[[np.ndarray, np.ndarray, int], np.ndarray]] = {
    "rf": lambda cf, df, n: cf / df,
    "idf": lambda cf, df, n: np.log2(n / df),
    # IDF, less the IDF that a Poisson word of the same frequency would have.
    "ridf": lambda cf, df, n: np.log2(n / df) + np.log2(-np.expm1(-cf / n)),
    "gain": lambda cf, df, n: df / n * (df / n - 1 - np.log(df / n)),
    "x_prime": lambda cf, df, n: (cf - df).astype(float),
}
FOLDED = TypeCache(lambda texts: np.array(list(map(fold, texts)), dtype=object))


@dataclass
class Counts:
    """Counts by folded word. They stream (`add`), and those of two corpora merge (`+=`)."""

    documents: int = 0
    words: Counter[str] = field(default_factory=Counter)
    in_documents: Counter[str] = field(default_factory=Counter)
    as_noun: Counter[str] = field(default_factory=Counter)
    as_proper_noun: Counter[str] = field(default_factory=Counter)
    spellings: Counter[str] = field(default_factory=Counter)  # the nouns as they were written
    # Two nouns in a row and the word after them, joined by tabs.
    noun_pairs: Counter[str] = field(default_factory=Counter)

    def add(self, docs: Iterable[Doc]) -> "Counts":
        for batch in batches(docs):
            words = Words(batch)
            keys, pos = words.lookup(FOLDED), words.column(POS)
            self.words.update(keys.tolist())
            for document in np.split(keys, words.doc_bounds[1:-1]):
                self.documents += len(document) > 0
                self.in_documents.update(set(document.tolist()))
            noun = (pos == NOUN) | (pos == PROPN)
            self.as_noun.update(keys[noun].tolist())
            self.as_proper_noun.update(keys[pos == PROPN].tolist())
            orths = Counter(words.orths[noun].tolist())
            self.spellings.update({words.strings[orth]: times for orth, times in orths.items()})
            first = (noun[:-1] & noun[1:] & ~words.starts[1:]).nonzero()[0]
            after = np.append(np.where(words.starts, "।", keys), "।")[first + 2]
            self.noun_pairs.update((keys[first] + "\t" + keys[first + 1] + "\t" + after).tolist())
        return self

    def __iadd__(self, other: "Counts") -> "Counts":
        self.documents += other.documents
        for name, counter in vars(self).items():
            if isinstance(counter, Counter):
                counter.update(getattr(other, name))
        return self

    def frequencies(self, keys: Iterable[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each word's count in the corpus, and its count of documents."""
        table = np.array([(self.words[key], self.in_documents[key]) for key in keys], dtype=int)
        return table.reshape(-1, 2)[:, 0], table.reshape(-1, 2)[:, 1]

    def measure(self, name: str, keys: Iterable[str]) -> np.ndarray:
        if name not in MEASURES:
            raise InputError(f"There is no measure {name!r}. Choose one of: {', '.join(MEASURES)}")
        return MEASURES[name](*self.frequencies(keys), self.documents)
