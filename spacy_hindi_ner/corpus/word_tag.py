"""A sentence a line, each word followed by its tag: राम/PER ने/Other (Ram, and a postposition)."""

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from spacy.tokens import Doc

from ..errors import InputError
from .conll import TAG
from .decoding import OnError
from .labelled import Labelled, from_tags, tagged_sentences

TAGGED_WORD = re.compile(r"(\S*)/([^\W\d][^\s/]*|-)")


def read_word_tag(lines: Iterable[str], name: str, on_error: OnError) -> Iterator[Labelled]:
    """Neighbours with the same bare tag are one entity. B- and I- are understood too."""
    for number, line in enumerate(lines, 1):
        words, tags = [], []
        for item in line.split():
            if not (match := TAGGED_WORD.fullmatch(item)):
                on_error(InputError(f"{name}:{number}: {item[:60]!r} is not written as word/TAG."))
                break
            if match[1]:
                words.append(match[1])
                tags.append(_with_position(match[2]))
        else:
            if words:
                yield from_tags(words, tags, f"{name}:{number}")


def write_word_tag(docs: Iterable[Doc], output: TextIO) -> None:
    """Tags are bare, but for a B- where two entities of one label would run together."""
    for doc in docs:
        for sentence in tagged_sentences(doc):
            items, before = [], ""
            for word, tag in sentence:
                tag = tag.replace("/", "_")
                label = tag[2:]
                bare = label and _with_position(label) == f"I-{label}"
                items.append(f"{word}/{label if bare and tag != f'B-{before}' else tag}")
                before = label
            output.write(" ".join(items) + "\n")


def _with_position(tag: str) -> str:
    if tag.upper() in ("O", "OTHER"):
        return "O"
    return tag if tag == "-" or TAG.fullmatch(tag) else f"I-{tag}"
