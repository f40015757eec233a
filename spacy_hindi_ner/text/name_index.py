"""Names of several words, found in running text by the sound of each word."""

from collections.abc import Iterator
from itertools import chain, pairwise

from .name_keys import is_word, latin_letters, name_keys
from .phonetic import Reading
from .sound_index import SoundIndex

# The least likeness for a word within a longer name, and for a name's words on average.
WORD_LIKENESS, NAME_LIKENESS = -35, -32
# One perfect word must not carry a poor one.
_MOST_PER_WORD = 20
_SHORTEST_JOINED = 3  # consonants; shorter joins sound like too many words
_LONGEST_ACRONYM = 5
# A step is a word's id, or the ids of two words that a text has joined. A path is the ids of a
# name's first words. Both are integers that hold one id in each of these many bits.
_BITS = 24

Steps = dict[int, int]  # with the likeness of each


class NameIndex:
    """A trie of word ids, in which each name leads to the numbers that it was added under."""

    def __init__(self) -> None:
        self.sounds = SoundIndex()
        self._ids: dict[str, int] = {}
        self._usual: list[Reading | None] = [None]  # by id
        self._joined: set[int] = set()
        self._next: dict[int, set[int]] = {0: set()}
        self._later: set[int] = set()
        self._numbers: dict[int, tuple[int, ...]] = {}

    def add(self, name: str, number: int) -> None:
        # The tokenizer cuts John's in two, and Hindi writes it as one word.
        variants = dict.fromkeys((name, name.replace("'s", " s").replace("’s", " s")))
        for keys in chain.from_iterable(map(_forms, variants)):
            ids = [self._ids.get(key) or self._add_word(key) for key in keys]
            paths = [0]
            for id_ in ids:
                self._add_step(paths[-1], id_)
                paths.append(paths[-1] << _BITS | id_)
            for i, (first, second) in enumerate(pairwise(ids)):
                if keys[i].isascii() == keys[i + 1].isascii():
                    self._add_joined(paths[i], first, second, keys[i].isascii())
            self._numbers[paths[-1]] = (*self._numbers.get(paths[-1], ()), number)

    def whole_names(self, steps: Steps) -> dict[int, int]:
        """The likeness of each name, by number, that one word of text makes up."""
        named = sorted(self._numbers.keys() & steps.keys(), key=steps.__getitem__)
        return {
            number: steps[step]
            for step in named
            if steps[step] >= NAME_LIKENESS
            for number in self._numbers[step]
        }

    def onward(self, steps: Steps) -> tuple[set[int], ...]:
        """For each of these steps that begins a longer name, the steps that may come next."""
        return tuple(filter(None, map(self._next.get, steps)))

    def may_follow(self, steps: Steps) -> bool:
        return not self._later.isdisjoint(steps)

    def walk(
        self, start: int, words: list[Steps | None], pairs: dict[int, Steps], stop: int
    ) -> Iterator[tuple[int, int, int]]:
        """The end, number and likeness of each name of several text words that begins at `start`.

        `pairs[i]` holds the steps of words i and i + 1 read as one.
        """
        open_paths = [(start, 0, 0, 0)]
        while open_paths:
            at, path, total, count = open_paths.pop()
            for end, steps in (at + 1, words[at]), (at + 2, pairs.get(at)):
                for step in self._next[path].intersection(steps) if steps else ():
                    longer = path << (2 * _BITS if step >> _BITS else _BITS) | step
                    score = total + min(steps[step], _MOST_PER_WORD)  # type: ignore[index]
                    if end < stop and longer in self._next:
                        open_paths.append((end, longer, score, count + 1))
                    if end > start + 1 and score >= NAME_LIKENESS * (count + 1):
                        for number in self._numbers.get(longer, ()):
                            yield end, number, score // (count + 1)

    def _add_word(self, key: str) -> int:
        id_ = self._ids[key] = len(self._usual)
        said = self.sounds.add(key, id_)
        self._usual.append(said[0] if said else None)
        return id_

    def _add_step(self, path: int, step: int) -> None:
        self._next.setdefault(path, set()).add(step)
        if path:
            self._later.add(step)

    def _add_joined(self, path: int, first: int, second: int, latin: bool) -> None:
        """Ram Kumar is as often written रामकुमार."""
        a, b = self._usual[first], self._usual[second]
        if a and b and len(skeleton := a[0] + b[0]) >= _SHORTEST_JOINED:
            step = first << _BITS | second
            self._add_step(path, step)
            if step not in self._joined:
                self._joined.add(step)
                pieces = [*a[1][:-1], a[1][-1] + b[1][0], *b[1][1:]]
                self.sounds.add_reading((skeleton, pieces), latin, step)


def _forms(name: str) -> list[list[str]]:
    """A name as listed, without its punctuation, and with its initials run together and apart."""
    keys = name_keys(name)
    if all(len(key) > _LONGEST_ACRONYM or _is_plain_word(key, name) for key in keys):
        return [keys]
    words = [key for key in keys if is_word(key) or key == "&"]
    together: list[str] = []
    apart: list[str] = []
    after_initial = False
    for key in words:
        letters = key if key.isascii() else latin_letters(key)
        initial = len(letters) == 1 and letters.isalpha()
        if initial and after_initial:
            together[-1] += letters
        else:
            together.append(letters if initial else key)
        after_initial = initial
        spelt = letters.isalpha() and len(letters) <= _LONGEST_ACRONYM
        apart += list(letters) if spelt and not _is_plain_word(key, name) else [key]
    forms = dict.fromkeys(map(tuple, (keys, words, together, apart)))
    return [list(form) for form in forms if form]


def _is_plain_word(key: str, name: str) -> bool:
    """Neither punctuation, nor letters that may be said one by one."""
    if not key.isascii():
        return is_word(key) and not latin_letters(key)
    # In a list typed all in capitals, they tell of an acronym only if it is short or alone.
    capitals = key.upper() in name and (len(key) <= 3 or " " not in name or not name.isupper())
    return len(key) > 1 and not capitals and key.strip("bcdfghjklmnpqrstvwxz") != ""
