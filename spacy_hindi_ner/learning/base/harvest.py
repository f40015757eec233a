"""Name lists from English text: the names on which two English NER systems agree."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import spacy
from spacy.util import is_package, load_language_data, minibatch

from ...corpus.labelled import NAMES
from ...errors import InputError, require

Mention = tuple[str, str]  # spelling and label
System = Callable[[list[str]], Iterable[set[Mention]]]

# OntoNotes and CoNLL name the three classes differently.
_LABELS = {"PER": "PERSON", "GPE": "LOCATION", "LOC": "LOCATION", "ORG": "ORGANIZATION"}
_LABELS |= {label: label for label in NAMES}
_SENTENCE_BREAK = re.compile(r"\n|(?<=[a-z]{3}[.?!])\s+(?=[A-Z\"“])")
_CAPITALISED = re.compile(r"[A-Z][\w.]*\w(?: [A-Z][\w.]*\w)*")
_TRIMMINGS = re.compile(r"^(?:the|mrs?|ms|dr|shri|smt)\.? |['’]s?$", re.IGNORECASE)
_WELL_FORMED = re.compile(r"[A-Z][A-Za-z.'’&-]*(?: [A-Za-z.'’&-]+){0,7}")
_SPACY_NAME = re.compile(r"[a-z]{2,3}(_[a-z0-9]+){2,}")  # as in en_core_web_md
_LONGEST_SENTENCE = 1000  # characters; anything longer is a table or a menu
_BATCH = 256
_COMMON = -14.0  # log probability: about once in a million words


def harvest_names(
    texts: Iterable[str], first: System, second: System, tries: int = 2
) -> dict[str, list[str]]:
    """Names by label, most often agreed first. A name gets the label agreed on most often.

    Tagging is the whole cost, so a run of capitalised words is read in its first `tries`
    sentences only, and the second system reads only where the first found a name.
    """
    common = common_english_words()
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentences in minibatch(_fresh_sentences(texts, common, tries), _BATCH):
        proposals = {
            sentence: kept
            for sentence, names in zip(sentences, first(sentences), strict=True)
            if (kept := {name for name in names if _is_name(name[0], common)})
        }
        for proposed, names in zip(proposals.values(), second(list(proposals)), strict=True):
            for spelling, label in sorted(proposed & names):
                votes[spelling][label] += 1
    lists: dict[str, list[str]] = {label: [] for label in NAMES}
    for spelling in sorted(votes, key=lambda spelling: (-votes[spelling].total(), spelling)):
        lists[votes[spelling].most_common(1)[0][0]].append(spelling)
    return lists


def common_english_words() -> set[str]:
    """Frequent words that English writes in lower case more often than with a capital."""
    tables = require("spacy_lookups_data", "train")
    odds = dict(load_language_data(tables.en["lexeme_prob"]))
    return {
        word
        for word, chance in odds.items()
        if chance > _COMMON and word.islower() and chance > odds.get(word.title(), _COMMON)
    }


def load_system(name: str) -> System:
    """A spaCy pipeline if one is installed or saved under this name, or else a Hugging Face one."""
    is_spacy = is_package(name) or (Path(name) / "config.cfg").is_file()
    if not is_spacy and not Path(name).is_dir():
        if _SPACY_NAME.fullmatch(name):
            raise InputError(
                f"The spaCy pipeline {name} is not installed. Run: python -m spacy download {name}"
            )
        if Path(name).is_absolute() or name.startswith("."):
            raise InputError(f"{name}: no such folder.")
    try:
        return _spacy_system(name) if is_spacy else _transformer_system(name)
    except OSError as error:
        raise InputError(
            f"{name} could not be loaded as a spaCy pipeline or a Hugging Face model: {error}"
        ) from error


def _spacy_system(name: str) -> System:
    nlp = spacy.load(name, exclude=["tagger", "parser", "attribute_ruler", "lemmatizer"])
    if "tok2vec" in nlp.pipe_names and not nlp.get_pipe("tok2vec").listeners:  # type: ignore[attr-defined]
        nlp.remove_pipe("tok2vec")
    return lambda sentences: (
        _names((ent.text, ent.label_) for ent in doc.ents) for doc in nlp.pipe(sentences)
    )


def _transformer_system(name: str) -> System:
    require("torch", "teacher")
    transformers = require("transformers", "teacher")
    tag = transformers.pipeline("token-classification", name, aggregation_strategy="first")
    return lambda sentences: (
        _names((text[ent["start"] : ent["end"]], ent["entity_group"]) for ent in tag(text))
        for text in sentences
    )


def _names(entities: Iterable[Mention]) -> set[Mention]:
    return {
        (_TRIMMINGS.sub("", " ".join(text.split())), _LABELS[label])
        for text, label in entities
        if label in _LABELS
    }


def _is_name(spelling: str, common: set[str]) -> bool:
    return bool(_WELL_FORMED.fullmatch(spelling)) and spelling.lower() not in common


def _fresh_sentences(texts: Iterable[str], common: set[str], tries: int) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for text in texts:
        for sentence in _SENTENCE_BREAK.split(text):
            runs = {run for run in _CAPITALISED.findall(sentence) if run.lower() not in common}
            if len(sentence) <= _LONGEST_SENTENCE and any(seen[run] < tries for run in runs):
                seen.update(runs)
                yield sentence
