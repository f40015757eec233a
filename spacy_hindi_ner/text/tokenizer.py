"""A Hindi tokenizer: spaCy's own machinery and cache, with one linear pattern for its rules."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from .. import storage
from .abbreviations import ABBREVIATIONS
from .fold import JOINERS, fold
from .lexemes import set_getters

# Letters and signs of the Indic scripts, less the dandas, the digits and the abbreviation sign.
_INDIC = "\u0900-\u0963\u0971-\u0a65\u0a70-\u0dff"
_OTHER_LETTER = rf"[^\W\d_{_INDIC}]"
_EMOJI_PART = r"[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[\u2600-\u27bf\U0001f300-\U0001faff]"
_TOKEN = re.compile(
    rf"""
      (?P<indic>[{_INDIC}][{_INDIC}{JOINERS}]*)(?P<short>॰|[0०](?!\d))?
    | (?:https?://|www\.)[^।|॥"<>]*[^।|॥"<>.,;:!?)'”’]
    | [A-Za-z0-9][A-Za-z0-9._+-]{{0,63}}@[A-Za-z0-9-]{{1,63}}(?:\.[A-Za-z0-9-]+)+
    | (?P<latin>{_OTHER_LETTER}(?:{_OTHER_LETTER}|[\u0300-\u036f]|['’](?={_OTHER_LETTER}{{3}}))*)
    | \d+(?:[.,:/]\d+)*
    | [।|॥]+
    | \s+
    | [\U0001f1e6-\U0001f1ff]{{2}}
    | (?P<mark>.)(?:(?P=mark)|{_EMOJI_PART})*
    """,
    re.VERBOSE | re.DOTALL,
)
_PLAIN_WORD = re.compile(f"[{_INDIC}]+")
_PIECE = re.compile(".+", re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")
POSTPOSITIONS = ("ने", "को", "से", "में", "का", "की", "के")
_JOINED = ("ः", *POSTPOSITIONS)
# The Sanskrit endings that keep a real visarga; anywhere else it was typed for a colon.
_REAL_VISARGA = ("तः", "शः", "पुनः", "छः", "नमः", "प्रायः", "निः", "दुः", "शनैः", "अधः")
CACHE_SIZE = 200_000


class HindiTokenizer(Tokenizer):
    """Splits at punctuation and changes of script, and parts a known name from its postposition.

    `names` are the keys of words that are nearly always names. `whole_words` only look like
    one of them with a postposition, as रेणुका (Renuka) looks like "of Renu".
    """

    def __init__(self, vocab: Vocab, names: Iterable[str] = (), whole_words: Iterable[str] = ()):
        super().__init__(vocab, infix_finditer=self._pieces, max_cache_size=CACHE_SIZE)
        self.set_words(names, whole_words)

    def __reduce__(self) -> tuple[Any, ...]:
        return HindiTokenizer, (self.vocab, self.names, self.whole_words)

    def __call__(self, text: str) -> Doc:
        try:
            return super().__call__(text)
        except UnicodeEncodeError:
            # A Doc cannot hold half a surrogate pair. One character for one keeps the offsets.
            return super().__call__(_SURROGATE.sub("\ufffd", text))

    def set_words(self, names: Iterable[str], whole_words: Iterable[str]) -> None:
        self.names, self.whole_words = frozenset(names), frozenset(whole_words)
        self.infix_finditer = self._pieces  # Assigning it is how spaCy's cache is emptied.

    def _pieces(self, chunk: str) -> Iterator[re.Match[str] | None]:
        if _PLAIN_WORD.fullmatch(chunk) and not chunk.endswith(_JOINED):
            return
        start = 0
        while match := _TOKEN.match(chunk, start):
            end = match.end()
            word = match["indic"] or match["latin"]
            if word and not match["short"]:
                if chunk.startswith(".", end) and _takes_dot(word, chunk, end):
                    end += 1
                elif word.endswith(_JOINED) and (cut := self._joined_length(word)):
                    yield _PIECE.match(chunk, start, end - cut)
                    start = end - cut
            yield _PIECE.match(chunk, start, end)
            start = end

    def _joined_length(self, word: str) -> int:
        """How many of the last characters are a token of their own."""
        key = fold(word)
        if word.endswith("ः"):
            return len(word) > 1 and (key[:-1] in self.names or not key.endswith(_REAL_VISARGA))
        length = 3 if word.endswith("में") else 2
        return length if key[:-length] in self.names and key not in self.whole_words else 0

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return storage.pack({"names": sorted(self.names), "whole": sorted(self.whole_words)})

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "HindiTokenizer":
        state = storage.unpack(data, "tokenizer")
        self.set_words(state["names"], state["whole"])
        return self


def _takes_dot(word: str, chunk: str, dot: int) -> bool:
    return fold(word) in ABBREVIATIONS and not chunk.startswith("..", dot)


@registry.tokenizers("spacy_hindi_ner.Tokenizer.v1")
def create_tokenizer() -> Callable[[Language], HindiTokenizer]:
    def create(nlp: Language) -> HindiTokenizer:
        set_getters(nlp)
        return HindiTokenizer(nlp.vocab)

    return create


def blank(lang: str = "hi") -> Language:
    """An empty pipeline with our tokenizer."""
    tokenizer = {"@tokenizers": "spacy_hindi_ner.Tokenizer.v1"}
    return spacy.blank(lang, config={"nlp": {"tokenizer": tokenizer}})
