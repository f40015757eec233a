"""The intermediate alphabet, in which Latin, Devanagari and Gurmukhi spellings meet.

A reading cuts a word into gaps and consonants by turns, a gap being the vowels and silent letters
between two consonants. Its skeleton names the class of each consonant. Surabhi, shuravee and
सुरभि all have the skeleton "srb"; `likeness` then compares them piece by piece.
"""

import re
from functools import cache
from itertools import islice, product

Reading = tuple[str, list[str]]  # the skeleton; then gap, consonant, gap, ..., gap
MAX_READINGS = 24

_CLASSES = {
    "k": "kकख", "g": "gगघ", "c": "चछ", "j": "jजझ", "t": "tटठतथ", "d": "dडढदध", "n": "nङञणनं",
    "p": "pfपफ", "b": "bvwबभव", "m": "mम", "r": "rरऱ", "l": "lलळ", "s": "sशषस", "h": "hह",
}  # fmt: skip
_CLASS_OF = {letter: name for name, letters in _CLASSES.items() for letter in letters}

# Tried in order, so longer n-grams come first. Each lists what it may stand for, the usual sound
# first; "-" is no consonant at all. Any other letter stands for its own class, or is a vowel.
_LATIN_RULES = {
    "(?<=a)on(?![aeiou])": "nb n bn b",  # -gaon, गांव (village)
    "t?chchh?|cchh?|chh|tch": "c tc s",
    "sch": "s sk sc",
    "cc(?=[ei])": "c ks s",
    "(?<=^m)ch": "kh k c",  # McHenry
    "ch": "c k s",
    "sc(?=[eiy])": "s sk",
    "cz": "c j kj",
    "cqu": "k kb",
    "ck|cq|kkh|qq": "k kk",
    "c(?=[eiy])": "s c k",
    "cc": "k kk c",
    "c": "k c",
    "q": "k",
    "^k(?=n)": "k -",
    "kh": "k kh",
    "(?<=n)gh": "h g - gh",  # Singh, सिंह
    "(?<=[iu])gh": "g - p gh",
    "g?gh": "g gh",
    "(?:jn|gn|dn)(?=[ay])": "g gn jn dn n",  # ज्ञ is said "gy"
    "dg(?=[eiy])|dj": "j dg dj",
    "gg?(?=[eiy])": "g j",
    "(?<=[in])g(?![aeiouy])": "g -",
    "^x": "j s ks",
    "(?<=[eo]u)x$|(?<=au)x$": "- ks",  # Bordeaux
    "xc(?=[ei])|xx?": "ks gj kj",
    "zh": "j jh l",
    "tz|^ts": "tj ts j s",
    "zz?": "j s",
    "j?jh": "j jh",
    "(?<=.)t(?=i[aou]|u[raeo])": "t s c",  # nation, nature
    "(?<=s)t(?=le|en|ma)": "t -",  # castle
    "(?<=^i)s(?=l)": "s -",  # island
    "t?th": "t d th",
    "(?:dh?)?dh": "d dh",
    "(?<=[aeiou])d(?=u)": "d j",  # graduate
    "p?ph": "p ph",
    "^pf": "p",
    "b?bh": "b bh",
    "ss?hh?": "s sh",
    "ss": "s ss j",
    "(?<=...)s$": "s j -",  # Hindi drops many an English plural
    "(?<=[aeiouy])s(?![tpkc])|(?<=[bdglmnrvw])s(?![aiouytpkc])": "s j",  # rose, Williams
    "wh": "b bh h",
    "(?<=.)w|w(?=[ry])": "b -",
    "rr?h": "r rh",
    "(?<=[aeiou])r(?=[dtvns])": "r -",  # as the English say "order"
    "(?<=[ao])l(?=[kmfd])|(?<=co)l(?=n)": "l -",  # walk, palm
    "(?<=m)b(?![aeiouyrlh])|(?<=ou)b(?=t)": "b -",  # lamb, doubt
    "^p(?=s)|(?<=m)p(?=[stb])": "p -",
    "n(?=[pbfvwm])": "n m",
    "m(?=[^aeiouympb])": "m n",
    "^h(?=on|our)|h(?![aeiouy])|(?<=[^aeiou])h": "h -",
    "(?<=[^aeiou])u(?=[aeio])|(?<=a)[ou]$|(?<=[ao])u(?=[aei])": "- b",  # Rao, राव
    "(?<=e)o(?![aeiou])": "- b",  # Deo, देव
    "^o(?=ne$)|(?<=o)a$": "- b",  # one; Goa, गोवा
}
_CHOICES = [sounds.split() for sounds in _LATIN_RULES.values()]

# Unicode lays Gurmukhi out like Devanagari.
_DEVANAGARI: dict[int, int | None] = {code: code - 0x100 for code in range(0x0A01, 0x0A4E)}
_DEVANAGARI |= str.maketrans("ੜੲੳ", "डइउ", "ੱੑੵ")
_RESPELT = {"ज्ञ": "ग्य", "ृ": "्रृ", "ऋ": "रृ", "ऽ": ""}
# A nasal after a vowel sign is often left unwritten, and ड़ is as often "r" as "d".
_ALSO_SAID = {"ं": "ँ", "ड": "ऱ", "ढ": "ऱ"}
_SKELETON = {code: _CLASS_OF.get(chr(code)) for code in range(0x900, 0x980)}
_INDIC_CONSONANTS = "".join(letter for letter in _CLASS_OF if not letter.isascii())


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    rules = "".join(f"({rule})|" for rule in _LATIN_RULES)
    # A doubled consonant is one sound, and a nasal takes its place from what follows it.
    doubled = (f"[{letters}]्(?=[{letters}])" for letters in _CLASSES.values())
    respelt = "|".join([*_RESPELT, *doubled, "ं(?=[नम])", "(?P<lips>ं)(?=[पफबभ])"])
    return {
        "latin": re.compile(rules + "[aeiouy]|(?P<letter>.)(?P=letter)?"),
        "indic word": re.compile("[\u0900-\u0963]+"),
        "respelt": re.compile(f"(?=.्|[ंृऋऽ])(?:{respelt})"),
        "consonant": re.compile(f"([{_INDIC_CONSONANTS}])"),
        "unsure": re.compile("([ंडढ](?:(?<=[ािीुूेैोौआईऊएओ]ं)|(?<=ं)$|(?<=[^ं][डढ])))"),
    }


def readings(key: str) -> list[Reading]:
    """The ways to say a folded word, the usual one first; none if it is not all letters."""
    if key.isascii():
        return _latin_readings(key) if key.isalpha() else []
    return _indic_readings(key)


def usual_skeleton(key: str) -> str:
    """The skeleton of the usual reading, without the cost of its pieces."""
    if key.isascii():
        return "".join(skeleton for skeleton, _ in readings(key)[:1])
    word = key.translate(_DEVANAGARI) if key > "\u0a00" else key
    return _patterns()["respelt"].sub(_respell, word).translate(_SKELETON)


def _latin_readings(key: str) -> list[Reading]:
    found: list[tuple[int, str, list[str]]] = [(0, "", [""])]
    for match in _patterns()["latin"].finditer(key):
        letters, rule = match[0], (match.lastindex or 0) - 1
        if 0 <= rule < len(_CHOICES):
            choices = _CHOICES[rule]
        else:
            sound = _CLASS_OF.get(letters[0], "-")
            choices = [sound, sound * 2][: len(letters)]
        if choices == ["-"]:
            for _, _, pieces in found:
                pieces[-1] += letters
            continue
        found = [
            (oddness + rank, skeleton, [*pieces[:-1], pieces[-1] + letters])
            if sound == "-"
            else (oddness + rank, skeleton + sound, pieces + _spelt(letters, sound))
            for rank, sound in enumerate(choices)
            for oddness, skeleton, pieces in found
        ]
        if len(found) > MAX_READINGS:
            found = sorted(found)[:MAX_READINGS]
    return [(skeleton, pieces) for _, skeleton, pieces in sorted(found)]


def _spelt(letters: str, sound: str) -> list[str]:
    """Letters that stand for two consonants, as x does, are written under both."""
    return [letters, ""] if len(sound) == 1 else [letters + "1", "", letters + "2", ""]


def _indic_readings(key: str) -> list[Reading]:
    patterns = _patterns()
    word = key.translate(_DEVANAGARI) if key > "\u0a00" else key
    if not patterns["indic word"].fullmatch(word):
        return []
    word = patterns["respelt"].sub(_respell, word)
    if len(parts := patterns["unsure"].split(word)) == 1:
        return [(word.translate(_SKELETON), patterns["consonant"].split(word))]
    choices = [(part, _ALSO_SAID[part]) if i % 2 else (part,) for i, part in enumerate(parts)]
    spellings = map("".join, islice(product(*choices), MAX_READINGS))
    return [(said.translate(_SKELETON), patterns["consonant"].split(said)) for said in spellings]


def _respell(match: re.Match[str]) -> str:
    return "म्" if match["lips"] else _RESPELT.get(match[0], "")
