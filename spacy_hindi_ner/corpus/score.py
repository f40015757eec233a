"""Precision, recall and F1 of exact spans, leaving aside punctuation at their edges."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy.language import Language

from ..text.fold import fold
from ..text.keys import hashes
from .labelled import NAMES, NOT_NAMES, CharSpan, Labelled, trim

UNTYPED = "NAME"  # a file with this label alone marks name words and not entities
_WORD = re.compile(r"\S+")


@dataclass
class Tally:
    right: int = 0
    found: int = 0
    wanted: int = 0

    @property
    def precision(self) -> float:
        return self.right / (self.found or 1)

    @property
    def recall(self) -> float:
        return self.right / (self.wanted or 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.found + self.wanted or 1)


class Mistake(NamedTuple):
    kind: str  # "missed", "spurious", "label" or "edges"
    record: Labelled
    gold: CharSpan | None
    predicted: CharSpan | None


@dataclass
class Scores:
    """Micro averages, as shares from 0 to 1. `seen` and `unseen` divide `names`."""

    all: Tally = field(default_factory=Tally)
    names: Tally = field(default_factory=Tally)
    seen: Tally = field(default_factory=Tally)
    unseen: Tally = field(default_factory=Tally)
    by_label: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    mistakes: list[Mistake] = field(default_factory=list)
    unscored: Counter[str] = field(default_factory=Counter)  # predictions with other labels


def score(
    gold: Sequence[Labelled],
    predicted: Iterable[Sequence[CharSpan]],
    *,
    labels: Iterable[str] | None = None,
    is_seen: Callable[[str], bool] | None = None,
    per_word: bool | None = None,
) -> Scores:
    """Score the `labels`, which by default are those that `gold` uses.

    `per_word` scores the words that any name touches, whatever its type. It is the default
    when the only gold label is NAME. A prediction within an unknown stretch is not judged.
    """
    used = {label for record in gold for _, _, label in record.spans}
    per_word = used == {UNTYPED} if per_word is None else per_word
    scored = {UNTYPED} if per_word else used if labels is None else set(labels)
    # A tag set of the user's own does not say which of its labels are names.
    names = scored.intersection(NAMES) or scored.difference(NOT_NAMES)
    scores = Scores()
    for record, spans in zip(gold, predicted, strict=True):
        wanted, found = _trimmed(record.text, record.spans), _trimmed(record.text, spans)
        if per_word:
            wanted, found = _name_words(record.text, wanted), _name_words(record.text, found)
        scores.unscored.update(label for _, _, label in found if label not in scored)
        wanted, found = ({s for s in group if s[2] in scored} for group in (wanted, found))
        found -= {s for s in found - wanted if any(_overlap(s, gap) for gap in record.unknown)}
        for span in wanted | found:
            tallies = [scores.all, scores.by_label[span[2]]]
            if span[2] in names and not per_word:
                tallies.append(scores.names)
                if is_seen:
                    seen = is_seen(record.text[span[0] : span[1]])
                    tallies.append(scores.seen if seen else scores.unseen)
            for counts in tallies:
                counts.wanted += span in wanted
                counts.found += span in found
                counts.right += span in wanted and span in found
        scores.mistakes += _mistakes(record, sorted(wanted - found), sorted(found - wanted))
    return scores


def predict(
    nlp: Language, gold: Iterable[Labelled], group: str | None = None
) -> Iterator[list[CharSpan]]:
    """What a pipeline finds in the raw texts: its entities, or a group of its spans."""
    for doc in nlp.pipe(record.text for record in gold):
        spans = doc.spans[group] if group else doc.ents
        yield [(span.start_char, span.end_char, span.label_) for span in spans]


def seen_in(nlp: Language, seen_names: Container[int]) -> Callable[[str], bool]:
    """An `is_seen` for `score`, from a tagger's hashes of the names that it was trained on."""

    def is_seen(name: str) -> bool:
        keys = (fold(token.text) for token in nlp.tokenizer(name))
        return hashes([" ".join(filter(None, keys))]).item() in seen_names

    return is_seen


def _trimmed(text: str, spans: Iterable[CharSpan]) -> set[CharSpan]:
    trimmed = ((*trim(text, start, end), label) for start, end, label in spans)
    return {span for span in trimmed if span[0] < span[1]}


def _name_words(text: str, spans: set[CharSpan]) -> set[CharSpan]:
    covered = {i for s, e, label in spans if label not in NOT_NAMES for i in range(s, e)}
    words = (word.span() for word in _WORD.finditer(text))
    return _trimmed(text, ((s, e, UNTYPED) for s, e in words if covered.intersection(range(s, e))))


def _overlap(span: CharSpan, other: CharSpan | tuple[int, int]) -> bool:
    return span[0] < other[1] and other[0] < span[1]


def _mistakes(record: Labelled, missed: list[CharSpan], extra: list[CharSpan]) -> Iterator[Mistake]:
    """A missed span and a wrong one that overlaps it are one mistake."""
    for gold in missed:
        guess = next((span for span in extra if _overlap(span, gold)), None)
        if guess:
            extra.remove(guess)
        kind = "missed" if not guess else "label" if guess[:2] == gold[:2] else "edges"
        yield Mistake(kind, record, gold, guess)
    yield from (Mistake("spurious", record, None, guess) for guess in extra)
