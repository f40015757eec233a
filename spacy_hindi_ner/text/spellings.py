"""The ways in which a vocabulary spells names that are listed in Latin letters."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, product

from .name_keys import name_keys
from .sound_index import SoundIndex

_LEAST_LIKENESS = 5
_NEAR_BEST = 15  # a spelling this much less alike than the best one is another word
_MOST_PER_WORD, _MOST_PER_NAME = 3, 3
_CHUNK = 10_000

Spelt = tuple[tuple[str, ...], str]  # keys, and the name as listed


def spellings(names: Iterable[str], vocabulary: Mapping[str, int]) -> Iterator[Spelt]:
    """Each name with its own keys, and again with each spelling that the vocabulary has for it."""
    keys_of = {name: keys for name in names if (keys := name_keys(name))}
    latin = sorted({key for keys in keys_of.values() for key in keys if key.isascii()})
    native = _native_words(latin, vocabulary) if vocabulary else {}
    for name, keys in keys_of.items():
        yield tuple(keys), name
        choices = [
            native.get(key, [] if key.isalpha() and key.isascii() else [key]) for key in keys
        ]
        for spelt in islice(product(*choices), _MOST_PER_NAME):
            yield spelt, name


def _native_words(latin: list[str], vocabulary: Mapping[str, int]) -> dict[str, list[str]]:
    index = SoundIndex()
    for id_, key in enumerate(latin, 1):
        index.add(key, id_)
    words = [word for word in vocabulary if not word.isascii()]
    rivals: dict[str, dict[str, int]] = {}
    for start in range(0, len(words), _CHUNK):
        chunk = words[start : start + _CHUNK]
        for word, found in zip(chunk, index.find(chunk, _LEAST_LIKENESS), strict=True):
            for id_, likeness in found.items():
                rivals.setdefault(latin[id_ - 1], {})[word] = likeness
    best = {}
    for key, likeness_of in rivals.items():
        least = max(likeness_of.values()) - _NEAR_BEST
        close = [word for word, likeness in likeness_of.items() if likeness >= least]
        best[key] = sorted(close, key=lambda word: (-vocabulary[word], word))[:_MOST_PER_WORD]
    return best
