"""CSV and TSV as people save them: any delimiter, blank rows, a title above the header."""

import csv
import json
import logging
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from ..errors import InputError
from .decoding import MAX_RECORD_LENGTH, OnError, check_text, decode_lines, fail, name_of, suffix_of

logger = logging.getLogger(__name__)
TABLE_SUFFIXES = (".csv", ".tsv")
HEADER_WITHIN = 50  # lines from the top
_DELIMITERS = ("\t", "; ", ";", ", ", ",")  # people who type a table put in spaces
_ONE_COLUMN = "\x1f"  # a delimiter that text does not hold
# Spreadsheets run a cell that begins like this. A signed number is harmless.
_FORMULA = re.compile(r"(?![+-]?[0-9.]*\Z)\s*[=+@-]")

Row = tuple[int, list[str]]  # the line on which it starts, and its cells


def read_rows(path: Path, on_error: OnError = fail) -> Iterator[Row]:
    """Every row that is not blank, for a table that may have no header."""
    lines = decode_lines(path)
    top = list(islice(lines, HEADER_WITHIN))

    def rows_of_one_width(delimiter: str) -> int:
        widths = Counter(len(cells) for _, cells in _rows(top, delimiter, "", lambda _: None))
        return max((count for width, count in widths.items() if width > 1), default=0)

    delimiter = "\t" if suffix_of(path) == ".tsv" else max(_DELIMITERS, key=rows_of_one_width)
    return _rows(chain(top, lines), delimiter, name_of(path), on_error)


def read_table(
    path: Path, columns: Sequence[str], on_error: OnError = fail
) -> Iterator[tuple[int, dict[str, str]]]:
    """The line and cells of each row under the first row that names one of `columns`.

    Those columns are matched in any case and keyed as given here. Others keep their names.
    """
    lines, name = decode_lines(path), name_of(path)
    top = list(islice(lines, HEADER_WITHIN))
    if not "".join(top).strip():
        return
    header_line, delimiter, header = _find_header(top, columns, name)
    needed = min(i for i, column in enumerate(header) if column in columns) + 1
    for line, cells in _rows(
        chain(top[header_line:], lines), delimiter, name, on_error, header_line
    ):
        if len(cells) < needed or "".join(cells[len(header) :]).strip():
            on_error(
                InputError(
                    f"{name}:{line}: has {len(cells)} cells, and the header has {len(header)}. "
                    f"A cell that holds {delimiter[0]!r} or a line break needs double quotes."
                )
            )
        else:
            yield line, dict(zip(header, cells + [""] * len(header), strict=False))


class TableWriter:
    """Rows under the first one's keys. `mark` adds the byte order mark that Excel needs."""

    def __init__(self, output: TextIO, format: str = "csv", mark: bool = False) -> None:
        self._output, self._mark = output, mark
        self._writer = csv.writer(output, delimiter="\t" if format == "tsv" else ",")
        self._columns: list[str] = []
        self._met: set[str] = set()

    def start(self, columns: Iterable[str]) -> None:
        """Write the header, unless there is one already."""
        if not self._columns:
            self._columns = list(columns)
            self._met.update(self._columns)
            self._output.write("\ufeff" * self._mark)
            self._writer.writerow(map(_cell, self._columns))

    def write(self, rows: Iterable[dict[str, Any]]) -> None:
        for row in rows:
            self.start(row)
            if late := row.keys() - self._met:
                self._met |= late
                logger.warning(f"Left out, as the first row lacks them: {', '.join(sorted(late))}")
            self._writer.writerow([_cell(row.get(column)) for column in self._columns])


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value


def plain_name(column: str) -> str:
    return column.strip().casefold()


def _find_header(top: list[str], columns: Sequence[str], name: str) -> tuple[int, str, list[str]]:
    wanted = {plain_name(column): column for column in columns}
    headers = [
        (line, delimiter, cells)
        for delimiter in (_ONE_COLUMN, *_DELIMITERS)
        for line, cells in _rows(top, delimiter, name, lambda _: None)
        if not wanted.keys().isdisjoint(map(plain_name, cells))
        and (delimiter == _ONE_COLUMN or delimiter in top[line - 1])
    ]
    if not headers:
        first = check_text(next(line for line in top if line.strip()), f"{name}:1").strip()
        raise InputError(
            f"{name}: has no column named {' or '.join(map(repr, columns))}. "
            f"It begins: {first[:100]}"
        )
    line, delimiter, cells = min(headers, key=lambda header: (header[0], -len(header[2])))
    while not cells[-1].strip():
        cells.pop()
    # Where "Text" and "text" both occur, the exact one is meant.
    wanted = {plain: column for plain, column in wanted.items() if column not in cells}
    header: list[str] = []
    for number, cell in enumerate(cells, 1):
        column = wanted.get(plain_name(cell), cell.strip())
        header.append(
            column if column and column not in header else f"{column or 'column'}_{number}"
        )
    return line, delimiter, header


def _rows(
    lines: Iterable[str], delimiter: str, name: str, on_error: OnError, lines_above: int = 0
) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_LENGTH))
    source, line = iter(lines), lines_above + 1
    spaced = delimiter.endswith(" ")
    reader = partial(csv.reader, delimiter=delimiter[0], skipinitialspace=spaced, strict=True)
    taken: list[str] = []
    again: deque[str] = deque()

    def take() -> str:
        taken.append(again.popleft() if again else next(source, ""))
        return taken[-1]

    while True:
        taken.clear()
        cells: list[str] | None
        try:
            cells = next(reader(iter(take, "")))
        except StopIteration:
            return
        except csv.Error:
            # A stray quote must not swallow the rows below it. Where no comma or semicolon
            # needs quoting, programs often quote nothing, and the mark is part of the text.
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = None if delimiter[0] in ",;" else taken[0].rstrip("\r\n").split(delimiter)
        try:
            check_text("".join(taken), f"{name}:{line}")
            if cells is None:
                raise InputError(
                    f"{name}:{line}: has a double quote that is not closed or doubled."
                )
        except InputError as error:
            on_error(error)
        else:
            if any(map(str.strip, cells)):
                yield line, [cell.replace("\r\n", "\n") for cell in cells]
        line += len(taken)
