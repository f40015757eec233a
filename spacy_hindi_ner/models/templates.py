"""From a config's list of features to one hashed id for each feature of each word."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from spacy.strings import hash_string

from ..errors import InputError
from ..text.cache import TypeCache
from ..text.keys import hashes, pair
from ..text.words import Words, neighbours
from .features import CONTEXT_FEATURES, WORD_FEATURES, Types
from .word_table import WordTable

Term = tuple[str, int]  # a feature, and the offset of the word that it looks at
Template = tuple[Term, ...]
Lookups = dict[str, dict[str, str]]  # more word features: for each, a value by folded word
PAST_THE_EDGE = np.uint64(hash_string("past the edge of the sentence"))


def parse(lines: Sequence[str]) -> list[Template]:
    """ "suffix2" is of the word itself, "word@-1..1" of three words, and "a b & c" is a&c, b&c."""
    templates: dict[Template, None] = {}
    for line in lines:
        sides = [[t for text in side.split() for t in _terms(text)] for side in line.split("&")]
        templates |= {tuple(sorted(set(terms))): None for terms in product(*sides)}
    return list(templates)


def _terms(text: str) -> list[Term]:
    match = re.fullmatch(r"(\w+)(?:@([-+]?\d+)(?:\.\.([-+]?\d+))?)?", text)
    if not match:
        raise InputError(
            f"Cannot read the feature {text!r}. Write it like word, word@1 or word@-2..2"
        )
    name, first, last = match.groups()
    return [(name, offset) for offset in range(int(first or 0), int(last or first or 0) + 1)]


@cache
def salt(template: Template) -> np.uint64:
    """A value times this is the id of a feature. 0 stays 0, which is no feature."""
    return np.uint64(hash_string(" ".join(f"{name}@{offset}" for name, offset in template)) | 1)


class Extractor:
    """The features of one model, with the tables that they read."""

    def __init__(self, features: Sequence[str], table: WordTable, lookups: Lookups) -> None:
        self.features, self.table, self.lookups = list(features), table, lookups
        self.templates = parse(features)
        names = {name for template in self.templates for name, _ in template}
        known = {*WORD_FEATURES, *CONTEXT_FEATURES, *lookups}
        if unknown := sorted(names - known):
            raise InputError(f"No feature is called {unknown[0]!r}. There are: {sorted(known)}")
        self.word_features = sorted(names - CONTEXT_FEATURES.keys())
        self._cache = TypeCache(self._describe)

    def is_per_type(self, template: Template) -> bool:
        return len(template) == 1 and template[0][0] in self.word_features

    def word_values(self, types: Types) -> np.ndarray:
        """A row for each type, and a column for each of `word_features`."""
        columns = [
            hashes([self.lookups[name].get(key, "") for key in types.keys])
            if name in self.lookups
            else WORD_FEATURES[name](types)
            for name in self.word_features
        ]
        return np.array(columns, dtype=np.uint64).reshape(len(columns), len(types.keys)).T

    def ids(self, words: Words, templates: Sequence[Template]) -> list[np.ndarray]:
        """For each template, a row of ids for each word. Most templates have one column."""
        values: dict[Term, np.ndarray] = {}

        def value(name: str, offset: int) -> np.ndarray:
            if (name, offset) not in values:
                if offset:
                    near = neighbours(words.sentence_of, [offset])
                    found = np.where(near < 0, PAST_THE_EDGE, value(name, 0)[near[:, 0]])
                elif name in CONTEXT_FEATURES:
                    found = CONTEXT_FEATURES[name](words).astype(np.uint64, copy=False)
                else:
                    found = words.lookup(self._cache)[:, self.word_features.index(name)]
                values[name, offset] = found if found.ndim == 2 else found[:, None]
            return values[name, offset]

        ids = []
        for template in templates:
            joined = value(*template[0])
            for term in template[1:]:
                joined = pair(joined[:, :1], value(*term)[:, :1])
            ids.append(joined * salt(template))
        return ids

    def _describe(self, texts: list[str]) -> np.ndarray:
        return self.word_values(Types(texts, self.table))

    def get_state(self) -> dict[str, Any]:
        return {"features": self.features, "table": vars(self.table), "lookups": self.lookups}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Extractor":
        return cls(state["features"], WordTable(**state["table"]), state["lookups"])
