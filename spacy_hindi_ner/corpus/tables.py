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
        widths = Counter(len(cells) for _, cells in _top_rows(top, delimiter))
        return max((count for width, count in widths.items() if width > 1), default=0)

    delimiter = "\t" if suffix_of(path) == ".tsv" else max(_DELIMITERS, key=rows_of_one_width)
    return _rows(chain(top, lines), delimiter, name_of(path), on_error)


def read_table(
    path: Path, columns: Sequence[str], on_error: OnError = fail
) -> Iterator[tuple[int, dict[str, str]]]:
    """The line and cells of each row under the first row that names one of `columns`.

    Those columns are matched in any case and keyed as given here. Others keep their names.
    Only titles may stand above that row, and a broken quote ends the table.
    """
    lines, name = decode_lines(path), name_of(path)
    top = list(islice(lines, HEADER_WITHIN))
    if not "".join(top).strip():
        return
    header_line, delimiter, header = _find_header(top, columns, name)
    needed = min(i for i, column in enumerate(header) if column in columns) + 1
    body = chain(top[header_line:], lines)
    for line, cells in _rows(body, delimiter, name, on_error, header_line, len(header)):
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
    readings = {delimiter: _top_rows(top, delimiter) for delimiter in (_ONE_COLUMN, *_DELIMITERS)}
    headers = [
        (line, delimiter, cells)
        for delimiter, rows in readings.items()
        for line, cells in rows
        if not wanted.keys().isdisjoint(map(plain_name, cells))
        and (delimiter == _ONE_COLUMN or delimiter in top[line - 1])
    ]
    names = " or ".join(map(repr, columns))
    if not headers:
        first = check_text(next(line for line in top if line.strip()), f"{name}:1").strip()
        raise InputError(f"{name}: has no column named {names}. It begins: {first[:100]}")
    line, delimiter, cells = min(headers, key=lambda header: (header[0], -len(header[2])))
    if above := _data_above(readings, line, delimiter):
        raise InputError(
            f"{name}:{above}: has no column named {names}. Line {line} has such a cell, but is no "
            f"wider, so it may be data. If line {above} is a title, delete it."
        )
    while not cells[-1].strip():
        cells.pop()
    # Where "Text" and "text" both occur, the exact one is meant.
    wanted = {plain: column for plain, column in wanted.items() if column not in cells}
    header: list[str] = []
    for number, cell in enumerate(cells, 1):
        column = cell if cell in columns else wanted.get(plain_name(cell), cell.strip())
        header.append(
            column if column and column not in header else f"{column or 'column'}_{number}"
        )
    return line, delimiter, header


def _data_above(readings: dict[str, list[Row]], line: int, delimiter: str) -> int | None:
    """The first row above this line that is too wide to be a title.

    Every delimiter that parts the line is tried, as the one that found it may be part of a text.
    """
    for tried, rows in readings.items():
        widths = [(start, _filled(cells)) for start, cells in rows if start <= line]
        if widths and (tried == delimiter or widths[-1][1] > 1):
            for start, width in widths[:-1]:
                if width >= widths[-1][1]:
                    return start
    return None


def _filled(cells: list[str]) -> int:
    if cells[0].startswith("sep="):  # Excel's note of the delimiter
        return 0
    count = sum(bool(cell.strip()) for cell in cells)
    return count + (count > 1 and not cells[0].strip())  # pandas leaves its index unnamed


def _top_rows(top: list[str], delimiter: str) -> list[Row]:
    """For trying a delimiter. A title may hold any quotes."""
    return list(_rows(top, delimiter, "", lambda _: None, strict=False))


def _rows(
    lines: Iterable[str],
    delimiter: str,
    name: str,
    on_error: OnError,
    lines_above: int = 0,
    width: int = 0,
    strict: bool = True,
) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_LENGTH))
    source, line = iter(lines), lines_above + 1
    spaced = delimiter.endswith(" ")
    reader = partial(csv.reader, delimiter=delimiter[0], skipinitialspace=spaced, strict=strict)
    taken: list[str] = []
    again: deque[str] = deque()

    def take() -> str:
        taken.append(again.popleft() if again else next(source, ""))
        return taken[-1]

    while True:
        taken.clear()
        try:
            cells = next(reader(iter(take, "")))
        except StopIteration:
            return
        except csv.Error:
            # Where no comma or semicolon needs quoting, programs often quote nothing. The mark
            # is then part of the text, and the line is a whole row.
            cells = taken[0].rstrip("\r\n").split(delimiter[0])
            if delimiter[0] in ",;" or len(cells) < width:
                # Nothing tells where this row ends, and its text must not pass for other columns.
                on_error(
                    InputError(
                        f"{name}:{line}: has a double quote that is not closed or doubled. "
                        "The file cannot be read from here on."
                    )
                )
                return
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
        try:
            check_text("".join(taken), f"{name}:{line}")
        except InputError as error:
            on_error(error)
        else:
            if any(map(str.strip, cells)):
                yield line, [cell.replace("\r\n", "\n") for cell in cells]
        line += len(taken)
