"""The one place where bytes become text."""

import gzip
import io
import lzma
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NoReturn

import webencodings

from ..errors import InputError

STANDARD_STREAM = Path("-")
COMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}
MAX_RECORD_LENGTH = 50_000_000  # characters in one line, table row or document
_BLOCK = 1 << 16
# What a byte that could not be decoded turns into, and the mark of a binary file.
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")

# Readers hand each bad record to one of these and go on to the next, unless it raises.
OnError = Callable[[InputError], None]


def fail(error: InputError) -> NoReturn:
    raise error


def name_of(path: Path) -> str:
    return "<stdin>" if path == STANDARD_STREAM else str(path)


def suffix_of(path: Path) -> str:
    """The suffix that tells the format: ".csv" for news.CSV.gz."""
    suffix = path.suffix.lower()
    return Path(path.stem).suffix.lower() if suffix in COMPRESSORS else suffix


def read_blocks(path: Path) -> Iterator[bytes]:
    """The bytes of a file, unpacked, or of standard input."""
    opener = COMPRESSORS.get(path.suffix.lower(), open)
    file: Any
    try:
        piped = path == STANDARD_STREAM
        with nullcontext(sys.stdin.buffer) if piped else opener(path, "rb") as file:
            yield from iter(lambda: file.read1(_BLOCK), b"")
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{name_of(path)}: cannot be read: {cause}.") from error


def decode_lines(path: Path) -> Iterator[str]:
    """Lines with their ends as written. Pass what is made of them to `check_text`.

    Bad bytes are let through here so that they cost one record and not the rest of the file.
    """
    number, length = 1, 0
    unfinished: list[str] = []
    try:
        for text in webencodings.iter_decode(read_blocks(path), "utf-8", "surrogateescape")[0]:
            unfinished.append(text)
            length += len(text)
            if "\n" in text or "\r" in text:
                lines = io.StringIO("".join(unfinished), newline="").readlines()
                # A final CR may be half of a CRLF.
                unfinished = [] if text.endswith("\n") else [lines.pop()]
                number, length = number + len(lines), sum(map(len, unfinished))
                yield from lines
            check_length(length, f"{name_of(path)}:{number}")
    except UnicodeDecodeError as error:
        raise InputError(f"{name_of(path)}:{number}: is damaged UTF-16 from here on.") from error
    yield from io.StringIO("".join(unfinished), newline="")


def check_text(text: str, place: str) -> str:
    if bad := _NOT_TEXT.search(text):
        sign = " (it holds a NUL character)" if bad[0] == "\0" else ""
        raise InputError(f"{place}: is not UTF-8 text{sign}. Save the file as UTF-8.")
    return text


def check_length(length: int, place: str) -> None:
    if length > MAX_RECORD_LENGTH:
        raise InputError(
            f"{place}: is longer than {MAX_RECORD_LENGTH:,} characters, the limit for one line "
            "or document. Split it."
        )
