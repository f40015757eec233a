"""The documents of an archive: text files, JSON Lines and tables, or folders of them."""

import json
import logging
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..errors import InputError
from .decoding import (
    STANDARD_STREAM,
    OnError,
    check_length,
    check_text,
    decode_lines,
    fail,
    name_of,
    suffix_of,
)
from .tables import TABLE_SUFFIXES, plain_name, read_table

logger = logging.getLogger(__name__)
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
RAW_SUFFIXES = (".txt", *JSON_SUFFIXES, *TABLE_SUFFIXES)
_NOT_PLAIN = (".doc", ".docx", ".odt", ".rtf", ".pdf", ".xls", ".xlsx", ".ods", ".zip", ".spacy")

Layout = Literal["text", "jsonl", "csv"]
Unit = Literal["line", "paragraph", "file"]  # what one document is in plain text


class Record(NamedTuple):
    text: str
    fields: dict[str, Any]  # the whole row or object, with the text; empty for plain text
    file: str
    line: int


def list_files(
    paths: Iterable[str | Path], suffixes: tuple[str, ...] = RAW_SUFFIXES, on_error: OnError = fail
) -> list[Path]:
    """Files as they are named, and from folders those with a known suffix, in sorted order."""
    files = []
    for path in map(Path, paths):
        if path == STANDARD_STREAM or (path.exists() and not path.is_dir()):
            files.append(path)
            continue
        if not path.exists():
            raise InputError(f"{path}: no such file or folder.")
        visible = sorted(_walk(path, on_error))
        found = [file for file in visible if suffix_of(file) in suffixes]
        if not found:
            raise InputError(f"{path}: holds no file that ends in {', '.join(suffixes)}.")
        if others := Counter(suffix_of(f) for f in visible if suffix_of(f) not in suffixes):
            counts = ", ".join(f"{n} {suffix or 'with no suffix'}" for suffix, n in others.items())
            logger.warning(f"{path}: passed over files of other kinds: {counts}")
        files += found
    return files


def _walk(root: Path, on_error: OnError) -> Iterator[Path]:
    """The files that are not hidden. Links are followed, and each folder is read once."""
    folders, seen = deque([root]), set(root.resolve().parents)
    while folders:
        folder = folders.popleft()
        if folder.resolve() in seen:
            continue
        seen.add(folder.resolve())
        try:
            for entry in sorted(folder.iterdir()):
                if entry.name.startswith("."):
                    continue
                if not entry.is_dir():
                    yield entry
                elif entry.is_symlink():
                    folders.append(entry)  # last, so that a folder goes by its own name
                else:
                    folders.appendleft(entry)
        except OSError as error:
            on_error(InputError(f"{folder}: cannot be read: {error.strerror}."))


def list_corpus(
    paths: Iterable[str | Path], unit: Unit | None = None, on_error: OnError = fail
) -> list[tuple[Path, Unit]]:
    """The files of a raw corpus, each with what one document is if it is plain text.

    By default a file in a folder is one document, and one that is named holds one a line.
    """
    return [
        (file, unit or ("file" if path.is_dir() else "line"))
        for path in map(Path, paths)
        for file in list_files([path], on_error=on_error)
    ]


def texts_of(records: Iterable[Record]) -> Iterator[str]:
    """The documents of a raw corpus: not blank, and without a last line end."""
    return (record.text.rstrip("\r\n") for record in records if record.text.strip())


def layout_of(path: Path) -> Layout:
    suffix = suffix_of(path)
    if suffix in JSON_SUFFIXES:
        return "jsonl"
    return "csv" if suffix in TABLE_SUFFIXES else "text"


def read_records(
    path: Path,
    field: str = "text",
    unit: Unit = "line",
    layout: Layout | None = None,
    on_error: OnError = fail,
) -> Iterator[Record]:
    """The documents of one file. Plain text comes with its line ends and blank lines."""
    name, layout = name_of(path), layout or layout_of(path)
    try:
        if suffix_of(path) in _NOT_PLAIN:
            raise InputError(f"{name}: is not plain text. Save it as UTF-8 text or CSV.")
        if layout == "text":
            yield from _read_plain(path, unit, on_error)
        elif layout == "csv":
            for line, row in read_table(path, [field], on_error):
                yield Record(row[field], row, name, line)
        else:
            for line, value in read_json(decode_lines(path), name, on_error):
                try:
                    fields = _with_field(value, field, f"{name}:{line}")
                except InputError as error:
                    on_error(error)
                else:
                    yield Record(fields[field] or "", fields, name, line)
    except InputError as error:
        on_error(error)


def read_json(lines: Iterable[str], name: str, on_error: OnError) -> Iterator[tuple[int, Any]]:
    """The values of JSON Lines, or the items of one JSON array, each with its line."""
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    for count, (number, line) in enumerate(numbered):
        if count == 0 and line.lstrip().startswith("["):
            yield from _read_array(_join(number, line, numbered, name), name)
            return
        try:
            # Files that were joined end to end keep their byte order marks.
            yield number, json.loads(check_text(line, f"{name}:{number}").lstrip("\ufeff"))
        except InputError as error:
            on_error(error)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", error)
            on_error(InputError(f"{name}:{number}: is not one JSON value on one line: {cause}."))


def _join(number: int, line: str, rest: Iterable[tuple[int, str]], name: str) -> str:
    """Numbered lines as one text, in which each is still on the line of its number."""
    parts, length = ["\n" * (number - 1), check_text(line, f"{name}:{number}").rstrip()], 0
    for later, line in rest:
        parts += ["\n" * (later - number), check_text(line, f"{name}:{later}").rstrip()]
        number, length = later, length + len(line)
        check_length(length, name)
    return "".join(parts)


def _read_array(text: str, name: str) -> Iterator[tuple[int, Any]]:
    try:
        items = json.loads(text)
    except (ValueError, RecursionError) as error:
        line, cause = getattr(error, "lineno", 1), getattr(error, "msg", error)
        raise InputError(f"{name}:{line}: is not valid JSON: {cause}.") from error
    # The parser keeps no positions, so walk over the items again to count the lines.
    decoder, line, start, end = json.JSONDecoder(), 1, 0, text.index("[") + 1
    for item in items:
        while text[end] in " \t\n,":
            end += 1
        line, start = line + text.count("\n", start, end), end
        end = decoder.raw_decode(text, start)[1]
        yield line, item


def _with_field(value: Any, field: str, place: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f'{place}: is not a JSON object such as {{"{field}": "..."}}.')
    if field not in value:
        value = {field if plain_name(k) == plain_name(field) else k: v for k, v in value.items()}
    if field not in value:
        raise InputError(f"{place}: has no field {field!r}, only: {', '.join(value)[:100]}")
    if not isinstance(value[field], str | None):
        raise InputError(f"{place}: the field {field!r} is not a string.")
    return value


def _read_plain(path: Path, unit: Unit, on_error: OnError) -> Iterator[Record]:
    name, lines = name_of(path), enumerate(decode_lines(path), 1)
    if unit == "line":
        for number, line in lines:
            try:
                yield Record(check_text(line, f"{name}:{number}"), {}, name, number)
            except InputError as error:
                on_error(error)
        return
    for _, group in groupby(lines, lambda item: unit == "file" or item[1].isspace()):
        parts, length = [], 0
        try:
            for number, line in group:
                parts.append(check_text(line, f"{name}:{number}"))
                length += len(line)
                check_length(length, name)
        except InputError as error:
            on_error(error)
            if unit == "file":
                return
        else:
            yield Record("".join(parts), {}, name, number - len(parts) + 1)
