"""CoNLL columns: a word a line, and a blank line after each sentence."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TextIO

from spacy.tokens import Doc

from ..errors import InputError
from .decoding import OnError
from .labelled import Labelled, from_tags, tagged_sentences

TAG = re.compile(r"O|[BILUES]-\S+")
_CELL = re.compile("[^ \t]+")  # a no-break space may be part of a word
_NUMBER = re.compile(r"\d+([.-]\d+)?\.?")


def read_conll(lines: Iterable[str], name: str, on_error: OnError) -> Iterator[Labelled]:
    """One record a sentence. The tags are the last column that looks like IOB or BILOU."""
    rows = [(number, _cells(line)) for number, line in enumerate(lines, 1)]
    column = _tag_column([cells for _, cells in rows if cells], name)
    groups = (group for filled, group in groupby(rows, lambda row: bool(row[1])) if filled)
    blocks = ([row for row in group if not _is_comment(row[1], column)] for group in groups)
    sentences = [block for block in blocks if block]
    first = _word_column([cells for sentence in sentences for _, cells in sentence], column)
    needs = f"{'a number, ' if first else ''}a word and a tag such as O or B-PERSON"
    for sentence in sentences:
        bad = [row for row in sentence if not _is_row(row[1], first, column)]
        for number, cells in bad:
            on_error(
                InputError(f"{name}:{number}: needs {needs}, and has {' '.join(cells)[:60]!r}.")
            )
        if not bad:
            words = [cells[first] for _, cells in sentence]
            tags = [cells[column] for _, cells in sentence]
            yield from_tags(words, tags, f"{name}:{sentence[0][0]}")


def write_conll(docs: Iterable[Doc], output: TextIO, bilou: bool = False) -> None:
    for doc in docs:
        for sentence in tagged_sentences(doc, bilou):
            output.writelines(f"{word}\t{tag}\n" for word, tag in sentence)
            output.write("\n")


def _cells(line: str) -> list[str]:
    if "\t" in line.strip():
        return [cell.strip() for cell in line.rstrip().split("\t")]
    return _CELL.findall(line.strip())


def _tag_column(rows: list[list[str]], name: str) -> int:
    """Counted from the right, as some corpora give their names more columns than other words."""
    rows = [cells for cells in rows if not cells[0].startswith("#")]
    counts = Counter(
        column
        for cells in rows
        for column in range(1 - len(cells), 0)
        if TAG.fullmatch(cells[column])
    )
    if rows and not counts and not any(_has_tag(cells, -1) for cells in rows):
        raise InputError(
            f"{name}: is not labelled text in a known format: no column has tags such as O and "
            "B-PERSON."
        )
    return max((c for c in counts if 2 * counts[c] > max(counts.values())), default=-1)


def _word_column(rows: list[list[str]], tag_column: int) -> int:
    """Some layouts put numbers before the word: its own, counted in any way, or its sentence's."""
    column = 0
    while 2 * sum(_is_row(cells, column + 1, tag_column) for cells in rows) > len(rows):
        column += 1
    return column


def _is_row(cells: list[str], word_column: int, tag_column: int) -> bool:
    numbers = cells[:word_column]
    return all(map(_NUMBER.fullmatch, numbers)) and _has_tag(cells[word_column:], tag_column)


def _has_tag(cells: list[str], column: int) -> bool:
    """A tag that begins with "-" says that the word's label is not known."""
    return len(cells) > -column and bool(TAG.fullmatch(cells[column]) or cells[column][:1] == "-")


def _is_comment(cells: list[str], column: int) -> bool:
    if cells[0].startswith("#"):  # "#" and hashtags are words too
        return not _has_tag(cells, column) or bool(re.match(r"# [\w ]+( =|:) ", " ".join(cells)))
    return cells[0] == "-DOCSTART-"
