"""Words found by sound: looked up coarsely by skeleton, then verified by likeness."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from .likeness import as_rows, load_likeness
from .name_keys import latin_letters
from .phonetic import Reading, readings

EXACT = 1000  # the likeness of a word to itself
SPELT_OUT = 30  # and of letters to their names, as of BJP to बीजेपी
# An id is stored after its word's codes, as four characters of twelve bits.
_ID_SHIFTS, _ID_MASK = (0, 12, 24, 36), 0xFFF
_MOST_PAIRS = 200_000  # compared at once
# A text says in full what a list shortens, and writes "the" as it is said, द.
_IN_FULL = {
    "&": "and", "co": "company", "corp": "corporation", "dr": "doctor", "ft": "fort",
    "govt": "government", "jr": "junior", "ltd": "limited", "md": "mohammad", "mohd": "mohammad",
    "mt": "mount", "pvt": "private", "sr": "senior", "st": "saint",
    "the": "da",
}  # fmt: skip


class SoundIndex:
    """Maps words in any of the three scripts to ids below 2**48 that the caller chooses."""

    def __init__(self) -> None:
        self._exact: dict[str, int] = {}
        self._spelt_out: dict[str, int] = {}
        # For each skeleton, the codes and id of every reading that has it, end to end.
        self._buckets: dict[str, str] = {}
        self.word_skeletons: set[str] = set()  # of what `add` was given

    def add(self, key: str, id_: int) -> list[Reading]:
        """Index a word under all its readings, and return them."""
        self._exact[key] = id_
        if letters := key if key.isascii() else latin_letters(key):
            self._spelt_out.setdefault(letters, id_)
        said = readings(key) + readings(_IN_FULL.get(key, ""))
        for reading in said:
            self.add_reading(reading, key.isascii(), id_)
            self.word_skeletons.add(reading[0])
        return said

    def add_reading(self, reading: Reading, latin: bool, id_: int) -> None:
        skeleton, pieces = reading
        tail = [chr(id_ >> shift & _ID_MASK) for shift in _ID_SHIFTS]
        row = load_likeness().encode(pieces, latin) + "".join(tail)
        self._buckets[skeleton] = self._buckets.get(skeleton, "") + row

    def find(self, keys: Sequence[str], least: int) -> list[dict[int, int]]:
        """For each key, the ids of the words that are at least this alike, with their likeness."""
        found: list[dict[int, int]] = [{} for _ in keys]
        encode = load_likeness().encode
        by_width: defaultdict[int, list[tuple[int, str, str]]] = defaultdict(list)
        for number, key in enumerate(keys):
            latin = key.isascii()
            for skeleton, pieces in readings(key):
                if bucket := self._buckets.get(skeleton):
                    by_width[len(pieces)].append((number, encode(pieces, latin), bucket))
            if id_ := self._spelt_out.get(key if latin else latin_letters(key)):
                found[number][id_] = SPELT_OUT
            if id_ := self._exact.get(key):
                found[number][id_] = EXACT
        for width, queries in by_width.items():
            step = max(1, _MOST_PAIRS * width // max(len(bucket) for _, _, bucket in queries))
            for start in range(0, len(queries), step):
                for number, id_, score in _verify(queries[start : start + step], width, least):
                    if score >= found[number].get(id_, least):
                        found[number][id_] = score
        return found


def _verify(
    queries: list[tuple[int, str, str]], width: int, least: int
) -> Iterator[tuple[int, ...]]:
    numbers, codes, buckets = zip(*queries, strict=True)
    rows = as_rows(buckets, width + len(_ID_SHIFTS))
    sizes = [len(bucket) // rows.shape[1] for bucket in buckets]
    scores = load_likeness().compare(as_rows(codes, width).repeat(sizes, axis=0), rows[:, :width])
    kept = (scores >= least).nonzero()[0]
    ids = (rows[kept, width:].astype(np.int64) << _ID_SHIFTS).sum(axis=1)
    columns = np.repeat(numbers, sizes)[kept], ids, scores[kept]
    return zip(*(column.tolist() for column in columns), strict=True)
