"""Users' name lists: a name a line, or a table with a column of names and perhaps one of labels."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from ..errors import InputError
from .decoding import name_of, suffix_of
from .files import read_word_list
from .records import list_files
from .tables import HEADER_WITHIN, TABLE_SUFFIXES, plain_name, read_rows, read_table

NAME_COLUMNS = ("name", "names", "full name", "full_name", "नाम")
LABEL_COLUMN = "label"


def read_name_list(path: str | Path, label: str | None = None) -> dict[str, list[str]]:
    """Names by label, from a file or a folder of files.

    A name's label is `label` if that is given, or else its row's, or else its file's name in
    capitals: client.txt lists CLIENT.
    """
    lists: dict[str, list[str]] = {}
    for file in list_files([Path(path)]):
        is_table = suffix_of(file) in TABLE_SUFFIXES
        rows = _table_rows(file) if is_table else ((name, "") for name in read_word_list(file))
        file_label = file.name.partition(".")[0].upper()
        for name, row_label in rows:
            if name := " ".join(name.split()):
                lists.setdefault(label or row_label.strip() or file_label, []).append(name)
    if not lists:
        raise InputError(f"{name_of(Path(path))}: holds no names.")
    return lists


def _table_rows(path: Path) -> Iterator[tuple[str, str]]:
    top = [cells for _, cells in islice(read_rows(path), HEADER_WITHIN)]
    has_header = any(plain_name(cell) in NAME_COLUMNS for cells in top for cell in cells)
    # Of several unnamed columns none is guessed at; read_table says which name it looks for.
    if has_header or any("".join(cells[1:]).strip() for cells in top):
        for _, row in read_table(path, NAME_COLUMNS):
            labels = (cell for column, cell in row.items() if plain_name(column) == LABEL_COLUMN)
            yield next(row[column] for column in NAME_COLUMNS if column in row), next(labels, "")
    else:
        yield from ((",".join(cells).rstrip(","), "") for _, cells in read_rows(path))
