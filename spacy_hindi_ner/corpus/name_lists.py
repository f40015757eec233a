"""Users' name lists: a name a line, a table with names and perhaps labels, or JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from ..errors import InputError
from .decoding import fail, name_of, suffix_of
from .files import read_lines
from .records import JSON_SUFFIXES, list_files, read_json
from .tables import HEADER_WITHIN, TABLE_SUFFIXES, plain_name, read_rows, read_table

NAME_COLUMNS = ("name", "names", "full name", "full_name", "नाम")
LABEL_COLUMN = "label"
_IN_FOLDERS = (".txt", *TABLE_SUFFIXES)  # JSON beside lists is mostly about them
_JSON_START = re.compile(r'[\[{]\s*(["{]|$)')
# "Asha Rao,client" or "Asha Rao, CLIENT", but not "Tata Sons, Ltd" or "Lucknow, UP".
_ENDS_IN_LABEL = re.compile(r"([,;][A-Za-z_]+|[,;\t]\s*[A-Z][A-Z_]{2,})$")

Listed = tuple[str, str]  # a name, and its label if it has one


def read_name_list(path: str | Path, label: str | None = None) -> dict[str, list[str]]:
    """Names by label, from a file or a folder of files.

    A name's label is `label` if that is given, or else its row's, or else its file's name in
    capitals: client.txt lists CLIENT.
    """
    lists: dict[str, list[str]] = {}
    for file in list_files([Path(path)], _IN_FOLDERS):
        rows = _table_rows(file) if suffix_of(file) in TABLE_SUFFIXES else _text_rows(file)
        file_label = file.name.partition(".")[0].upper()
        for name, row_label in rows:
            if name := " ".join(name.split()):
                lists.setdefault(label or row_label.strip() or file_label, []).append(name)
    if not lists:
        raise InputError(f"{name_of(Path(path))}: holds no names.")
    return lists


def _text_rows(path: Path) -> Iterable[Listed]:
    """The content is looked at, since a table or JSON read as lines would match nothing."""
    lines = [line.strip() for line in read_lines(path)]
    entries = {n: line for n, line in enumerate(lines, 1) if line and not line.startswith("#")}
    first = next(iter(entries.values()), "")
    if suffix_of(path) in JSON_SUFFIXES or _JSON_START.match(first):
        return _json_rows(lines, name_of(path))
    for number, entry in enumerate(islice(entries.values(), HEADER_WITHIN)):
        cells = [plain_name(cell.strip(' "')) for cell in re.split("[,;\t]", entry)]
        # Lower down it takes both columns to show that the lines above are titles.
        if _is_header(cells) and (LABEL_COLUMN in cells if number else len(cells) > 1):
            return _rows_under_header(path)
    labelled = [number for number, entry in entries.items() if _ENDS_IN_LABEL.search(entry)]
    if 2 * len(labelled) > len(entries):
        raise InputError(
            f"{name_of(path)}:{labelled[0]}: {entries[labelled[0]][:60]!r} looks like a name and "
            "a label. If it is, add a header such as name,label. If it is one name, save the list "
            "as CSV with each name in double quotes."
        )
    return ((entry, "") for entry in entries.values())


def _table_rows(path: Path) -> Iterable[Listed]:
    top = [cells for _, cells in islice(read_rows(path), HEADER_WITHIN)]
    # Of several unnamed columns none is guessed at; read_table says which name it looks for.
    if any(_is_header(cells) or "".join(cells[1:]).strip() for cells in top):
        return _rows_under_header(path)
    return ((",".join(cells).rstrip(","), "") for _, cells in read_rows(path))


def _rows_under_header(path: Path) -> Iterator[Listed]:
    return (_listed(row) for _, row in read_table(path, NAME_COLUMNS))


def _json_rows(lines: list[str], name: str) -> Iterator[Listed]:
    values: Iterable[tuple[int, Any]] = read_json(lines, name, fail)
    if next(filter(None, lines), "") == "{":  # one object, spread over the lines
        try:
            values = [(lines.index("{") + 1, json.loads("\n".join(lines)))]
        except json.JSONDecodeError as error:
            raise InputError(f"{name}:{error.lineno}: is not valid JSON: {error.msg}.") from error
    for line, value in values:
        rows: list[tuple[Any, Any]] = [(value, "")]
        if isinstance(value, dict) and _is_header(value):
            names, label = _listed(value)
            rows = [(one, label) for one in (names if isinstance(names, list) else [names])]
        elif isinstance(value, dict) and all(isinstance(v, list) for v in value.values()):
            rows = [(one, label) for label, names in value.items() for one in names]
        if not all(isinstance(cell, str) for row in rows for cell in row):
            raise InputError(
                f'{name}:{line}: is not a name, an object such as {{"name": "...", "label": '
                '"..."}, or lists by label such as {"CLIENT": ["..."]}.'
            )
        yield from rows


def _is_header(cells: Iterable[str]) -> bool:
    return any(plain_name(cell) in NAME_COLUMNS for cell in cells)


def _listed(row: dict[str, Any]) -> tuple[Any, Any]:
    # Of two columns that differ in case, the one in lower case is meant.
    cells = {plain_name(column): cell for column, cell in row.items()} | row
    name = next(cells[column] for column in NAME_COLUMNS if column in cells)
    return name or "", cells.get(LABEL_COLUMN) or ""
