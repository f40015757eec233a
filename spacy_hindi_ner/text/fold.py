"""One lookup key for all the ways in which people spell a word. The text is never changed."""

import re
import unicodedata
from functools import lru_cache

# No word is longer, and the cut keeps every per-word cost constant.
MAX_KEY_LENGTH = 48
# These sit inside words and change only how they are drawn.
JOINERS = "\u00ad\u200c\u200d\u200e\u200f\u2060"
# These sit between words.
ZERO_WIDTH_SPACES = "\u200b\ufeff"

_SAME = {
    "": "\u093c\u0a3c\u0945\ufe0f" + JOINERS + ZERO_WIDTH_SPACES,  # nuktas, a stray candra
    "ं": "ँ",
    "ा": "ॉ",
    "आ": "ऑ",
    "े": "ॆ",
    "ो": "ॊ",
    "ए": "ऎऍ",
    "ओ": "ऒ",
    "ਂ": "ੰ",
    "।": "|॥",
    ".": "॰",
    "'": "‘’`´",
    '"': "“”„",
    "-": "‐‒–—−",
}
_TABLE = {ord(variant): plain for plain, variants in _SAME.items() for variant in variants}
_TABLE |= {ord(zero) + digit: str(digit) for zero in "०੦" for digit in range(10)}
# Fonts draw a vowel letter plus a sign like the single letter, so typists write both.
_TYPED_APART = {"अा": "आ", "अो": "ओ", "अौ": "औ", "आे": "ओ", "आै": "औ", "ाे": "ो", "ाै": "ौ"}
_TO_MEND = re.compile("[अआा][ाेैोौ]|[ङञणनम]्|ंं|[^0-9]0$")
_HALF_NASAL = re.compile("(?:ं|[ङञणन]्(?=[कखगघचछजझटठडढतथदधशस])|म्(?=[पफबभ]))+")
# Most words hold only letters that need no replacing.
_PLAIN = re.compile(f"[ंःअ-ऌएऐओ-नप-रलळव-हा-ृेैोौ्]{{1,{MAX_KEY_LENGTH}}}")
_ZERO_FOR_DOT = re.compile("(?<=[\u0900-\u0963])0$")


@lru_cache(maxsize=1 << 17)
def fold(word: str) -> str:
    """The key of one word: ग़ाज़ी and गाजी (Ghazi) share one, as do मुम्बई and मुंबई (Mumbai).

    White space and invisible characters have the empty key.
    """
    key = word
    if not _PLAIN.fullmatch(word):
        key = unicodedata.normalize("NFKD", word[: 2 * MAX_KEY_LENGTH]).translate(_TABLE)
        key = key.strip().lower()[:MAX_KEY_LENGTH]
    if _TO_MEND.search(key):
        for typed, meant in _TYPED_APART.items():
            key = key.replace(typed, meant)
        key = _ZERO_FOR_DOT.sub(".", _HALF_NASAL.sub("ं", key))
    if key and key[0] in "।ः":
        return "।" if key[0] == "।" else ":" + key[1:]
    return key
