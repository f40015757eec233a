"""Shakti Standard Format, as in the IJCNLP-08 shared task: entities are bracketed chunks."""

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from spacy.tokens import Doc

from ..errors import InputError
from .decoding import OnError
from .labelled import Labelled, from_tags, join, tagged_sentences

MARKUP = re.compile(r"\s*<(/?)(story|sentence)\b", re.IGNORECASE)
_ENTITY = re.compile(r"""\bne\s*=\s*['"]?([\w.-]+(?:/[\w.-]+)*)""", re.IGNORECASE)
_UNKNOWN = "<fs unknown='yes'>"  # a word whose label is not known
_ROW = re.compile(r"\s*(?:\d[\d.]*\s+(\S+)|(\)\)))(.*)")


def read_ssf(lines: Iterable[str], name: str, on_error: OnError) -> Iterator[Labelled]:
    """One record a Story, with a sentence a line. Of nested entities the outermost is kept."""
    sentences: list[Labelled] = []
    rows: list[tuple[int, str]] = []
    for number, line in enumerate([*lines, "</Story>"], 1):
        if markup := MARKUP.match(line):
            try:
                sentences += _sentence(rows, name)
            except InputError as error:
                on_error(error)
            rows = []
            if markup[2].lower() == "story" and sentences:
                yield join(sentences)
                sentences = []
        elif line.strip() and not line.lstrip().startswith("<"):
            rows.append((number, line))


def write_ssf(docs: Iterable[Doc], output: TextIO) -> None:
    for story, doc in enumerate(docs, 1):
        output.write(f'<Story id="{story}">\n')
        for number, sentence in enumerate(tagged_sentences(doc, bilou=True), 1):
            output.write(f'<Sentence id="{number}">\n0\t((\tSSF\t\n')
            chunk = part = 0
            for word, tag in sentence:
                chunk, part = (chunk, part + 1) if tag[0] in "IL" else (chunk + 1, 1)
                if tag[0] in "BU":
                    output.write(f"{chunk}\t((\tNP\t<ne={tag[2:]}>\n")
                address = f"{chunk}.{part}" if tag[0] in "BILU" else chunk
                # Brackets that are words must not be read as the edge of a chunk.
                for piece in word if word in ("((", "))") else [word]:
                    output.write(f"{address}\t{piece}\t\t{_UNKNOWN if tag == '-' else ''}\n")
                if tag[0] in "LU":
                    output.write("\t))\n")
            output.write("\t))\n</Sentence>\n")
        output.write("</Story>\n")


def _sentence(rows: list[tuple[int, str]], name: str) -> list[Labelled]:
    words, tags = [], []
    chunks: list[str] = []  # for each open chunk, the tag of its next word if it is an entity
    for number, line in rows:
        if not (row := _ROW.match(line)):
            if line.strip().replace(".", "").isdigit():  # an address whose word is blank
                continue
            raise InputError(f"{name}:{number}: needs an address and a word, as SSF rows have.")
        word, entity = row[1] or row[2], _ENTITY.search(row[3])
        own_tag = f"B-{entity[1]}" if entity and not any(chunks) else ""
        if word == "((":
            chunks.append(own_tag)
        elif word == "))":
            if not chunks:
                raise InputError(f"{name}:{number}: closes a chunk that was never opened.")
            chunks.pop()
        else:
            words.append(word)
            outside = "-" if _UNKNOWN in row[3] else "O"
            tags.append(next(filter(None, chunks), own_tag or outside))
            chunks = [tag and f"I{tag[1:]}" for tag in chunks]
    if any(chunks):
        raise InputError(f"{name}:{rows[0][0]}: this sentence has an entity that is never closed.")
    return [from_tags(words, tags, f"{name}:{rows[0][0]}")] if words else []
