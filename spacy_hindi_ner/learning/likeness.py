"""Fits the scores with which `text/likeness.py` compares two spellings of a name.

Run as `python -m spacy_hindi_ner.learning.likeness DATA` after changing the phonetic alphabet.
"""

import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ..corpus.files import read_lines
from ..errors import require
from ..text.likeness import CONSONANT, GAP, RARE, ROLES, TABLE_PATH, Likeness, roles
from ..text.name_keys import name_keys
from ..text.phonetic import readings

Pieces = tuple[list[str], list[str]]  # a Latin reading and an Indic one, with one skeleton
_PAIR_FILES = (
    "transliteration/aksharantar_hi.csv",
    "transliteration/dakshina_hi.tsv",
    "names/names_indicate/name_tokens_en_hi.tsv",
    "names/names_indicate/cricketers_en_hi.tsv",
    "names/places_csc/india_cities_en_hi.tsv",
    "names/places_csc/countries_en_hi.tsv",
)
_RIVALS = 6  # wrong spellings drawn for each right one
_LEAST_COUNT = 5
# Within one script, only the ways in which one name is commonly respelt are allowed.
_RESPELLINGS = {
    "ee": "i", "oo": "u", "aa": "a", "y": "i", "ou": "au", "w": "v", "bh": "v", "sh": "s",
    "ph": "f", "q": "k", "z": "j", "th": "t", "ी": "ि", "ू": "ु", "ई": "इ", "ऊ": "उ", "ँ": "",
    "यि": "इ", "ये": "ए", "ण": "न", "ं": "न", "ष": "श", "ब": "व", "ै": "े", "ऐ": "ए", "्": "",
}  # fmt: skip
# The least score of some Latin pieces against some Indic ones; "-" is the inherent vowel.
_FLOORS = [
    # One symbol each in the paper's alphabet. Dictionaries keep them apart better than lists do.
    ("s sh", "स श ष", -22),
    ("b w bh v", "ब भ व", -28),
    ("ee i ii", "ि ी इ ई", -5),
    ("oo u", "ु ू उ ऊ", -5),
    # English vowels, of which the data has few: George, Michael, Wright. The fold writes ॉ as ा.
    ("eo oa aw", "ा आ", 0),
    ("ae eo eu ou ue", "-", 0),
    ("ie ye igh eigh", "ाइ ाई ाय", 0),
]
_SAME, _RESPELT, _DIFFERENT = 6, 0, -127


def read_pairs(data: Path) -> set[tuple[str, str]]:
    """Latin and Devanagari keys of the same word, from the first two columns of each file."""
    rows = (re.split("[,\t]", line) for name in _PAIR_FILES for line in read_lines(data / name))
    names = ((name_keys(row[0]), name_keys(row[1])) for row in rows)
    return {
        (latin, hindi)
        for english, native in names
        if len(english) == len(native)
        for latin, hindi in zip(english, native, strict=True)
        if latin.isascii() and not hindi.isascii()
    }


def fit_likeness(pairs: set[tuple[str, str]]) -> tuple[list[str], np.ndarray]:
    """Logistic regression that tells a word's own spelling from others with its skeleton."""
    sparse = require("scipy.sparse", "train")
    right, wrong = _examples(pairs)
    units = _units(right)
    coder = Likeness(units, np.zeros(0))
    cells = [
        [
            ord(a) * len(units) + ord(b)
            for a, b in zip(coder.encode(latin, True), coder.encode(indic, False), strict=True)
        ]
        for latin, indic in right + wrong
    ]
    columns, bounds = np.concatenate(cells), np.cumsum([0, *map(len, cells)])
    counts = sparse.csr_matrix(
        (np.ones(len(columns)), columns, bounds), shape=(len(cells), len(units) ** 2)
    )
    vectorizer = require("sklearn.feature_extraction", "train").DictVectorizer()
    traits = vectorizer.fit_transform(_traits(a, b) for a in units for b in units)
    model = require("sklearn.linear_model", "train").LogisticRegression(
        C=0.5, fit_intercept=False, max_iter=500, tol=3e-4
    )
    model.fit(counts @ traits, [1] * len(right) + [0] * len(wrong))
    across = (10 * traits @ model.coef_[0]).reshape(len(units), -1).round()
    across = np.maximum(across, _floors(units))
    within = np.array([[_within_script(a, b) for b in units] for a in units])
    return units, (across + across.T + within).clip(-127, 127).astype(np.int8)


def _examples(pairs: set[tuple[str, str]]) -> tuple[list[Pieces], list[Pieces]]:
    said = {word: dict(reversed(readings(word))) for pair in pairs for word in pair}
    alike = defaultdict(list)
    for hindi in sorted({hindi for _, hindi in pairs}):
        for skeleton in said[hindi]:
            alike[skeleton].append(hindi)
    draw, right, wrong = random.Random(0), [], []
    for latin, hindi in sorted(pairs):
        if shared := [skeleton for skeleton in said[latin] if skeleton in said[hindi]]:
            right.append((said[latin][shared[-1]], said[hindi][shared[-1]]))
            rivals = [
                (pieces, said[rival][skeleton])
                for skeleton, pieces in said[latin].items()
                for rival in alike[skeleton]
                if (latin, rival) not in pairs
            ]
            wrong += draw.sample(rivals, min(len(rivals), _RIVALS))
    return right, wrong


def _units(examples: Iterable[Pieces]) -> list[str]:
    counts = Counter(
        script + role + piece
        for example in examples
        for script, pieces in zip("LI", example, strict=True)
        for role, piece in zip(roles(len(pieces)), pieces, strict=True)
    )
    frequent = {u for u, count in counts.items() if count >= _LEAST_COUNT or u[1] == CONSONANT}
    return sorted(frequent | {script + role + RARE for script in "LI" for role in ROLES})


def _traits(latin: str, indic: str) -> dict[str, int]:
    """Rare pairs borrow from the pairs that begin or end like them, in any role."""
    if latin[:2] != "L" + indic[1] or indic[0] != "I":
        return {}
    role, a, b = latin[1], latin[2:], indic[2:]
    if role == CONSONANT:
        return {f"{a}+{b}": 1, role: 1}
    shared = (
        f"any {a} {b}",
        f"first {a[:1]} {b[:1]}",
        f"last {a[-1:]} {b[-1:]}",
        f"lengths {len(a)} {len(b)}",
        f"silent {re.sub('[aeiouy]', '', a)}",
    )
    return dict.fromkeys((f"{role}{a} {b}", role, *shared), 1)


def _floors(units: list[str]) -> np.ndarray:
    floors = np.full((len(units), len(units)), _DIFFERENT)
    for latin, indic, floor in _FLOORS:
        rows = [unit[0] == "L" and unit[2:] in latin.split() for unit in units]
        # At a word's edges an empty gap is no vowel at all.
        columns = [
            unit[0] == "I" and ("-" if unit[1:] == GAP else unit[2:]) in indic.split()
            for unit in units
        ]
        floors[np.ix_(rows, columns)] = floor
    return floors


def _within_script(first: str, second: str) -> int:
    if first[:2] != second[:2]:
        return 0
    if RARE in first + second or _plain(first[2:]) != _plain(second[2:]):
        return _DIFFERENT
    return _SAME if first == second else _RESPELT


def _plain(piece: str) -> str:
    for variant, plain in _RESPELLINGS.items():
        piece = piece.replace(variant, plain)
    return re.sub(r"(.)\1", r"\1", piece)


if __name__ == "__main__":
    fitted_units, fitted_scores = fit_likeness(read_pairs(Path(sys.argv[1])))
    np.savez_compressed(TABLE_PATH, units=fitted_units, scores=fitted_scores)
