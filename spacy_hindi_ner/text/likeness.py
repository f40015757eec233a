"""How alike two readings with one skeleton are: a sum of scores, one for each pair of pieces.

A score is ten times what the pair adds to the log odds that the two words are one name.
`learning/likeness.py` fits the table.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

TABLE_PATH = Path(__file__).with_name("likeness.npz")
# A gap is scored by where it stands: a last "a" is long, and a last "e" is often silent.
FIRST_GAP, CONSONANT, GAP, LAST_GAP = ROLES = "^+_$"
RARE = "?"
_VOWELS = frozenset("aeiouy" + "अआइईउऊएऐओऔय्ािीुूेैोौ")


def roles(pieces: int) -> str:
    return FIRST_GAP + (CONSONANT + GAP) * (pieces // 2 - 1) + (CONSONANT + LAST_GAP) * (pieces > 1)


class _Codes(dict[str, str]):
    """A rare run of vowels is scored as its first and last; anything else rare, as one piece."""

    def __missing__(self, piece: str) -> str:
        ends = piece[0] + piece[-1] if piece and _VOWELS.issuperset(piece) else RARE
        return self.get(ends) or self[RARE]


class Likeness:
    """`units` names the rows and columns of `scores`: "L" or "I" for the script, role, piece."""

    def __init__(self, units: list[str], scores: np.ndarray) -> None:
        self.units, self._scores = units, scores.ravel()
        self._codes = {script + role: _Codes() for script in "LI" for role in ROLES}
        for number, unit in enumerate(units):
            self._codes[unit[:2]][unit[2:]] = chr(number)
        self._layouts: dict[tuple[bool, int], list[_Codes]] = {}

    def encode(self, pieces: list[str], latin: bool) -> str:
        """One character for each piece: strings join and store more cheaply than arrays."""
        layout = self._layouts.get((latin, len(pieces)))
        if layout is None:
            layout = [self._codes["IL"[latin] + role] for role in roles(len(pieces))]
            self._layouts[latin, len(pieces)] = layout
        return "".join(map(_Codes.__getitem__, layout, pieces))

    def compare(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """The likeness of each row of codes to the same row of the other array."""
        pairs = first.astype(np.int32) * len(self.units) + second
        return self._scores.take(pairs).sum(axis=1, dtype=np.int32)


def as_rows(codes: Iterable[str], width: int) -> np.ndarray:
    return np.frombuffer("".join(codes).encode("utf-16-le"), dtype="<u2").reshape(-1, width)


@cache
def load_likeness() -> Likeness:
    with np.load(TABLE_PATH) as table:
        return Likeness(table["units"].tolist(), table["scores"])
