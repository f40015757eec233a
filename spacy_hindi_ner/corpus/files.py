"""Reading text files, and putting output in place whole or not at all."""

import io
import json
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from ..errors import InputError
from .decoding import COMPRESSORS, STANDARD_STREAM, check_text, decode_lines, name_of
from .records import list_corpus, read_records, texts_of

_PIPELINE_PARTS = ("config.cfg", "meta.json", "tokenizer", "vocab")


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a text file, without their line ends."""
    name = name_of(path)
    for number, line in enumerate(decode_lines(path), 1):
        yield check_text(line, f"{name}:{number}").rstrip("\r\n")


def read_word_list(path: Path) -> list[str]:
    """One entry a line. Blank lines and lines that begin with "#" are skipped."""
    entries = (line.strip() for line in read_lines(path))
    return [entry for entry in entries if entry and not entry.startswith("#")]


def read_texts(paths: Iterable[Path], field: str = "text") -> Iterator[str]:
    """The documents of a raw corpus.

    A text file in a folder is one document. One that is named by itself holds one a line.
    """
    for file, unit in list_corpus(paths):
        yield from texts_of(read_records(file, field, unit))


@contextmanager
def output_file(path: Path, inputs: Iterable[Path] = ()) -> Iterator[TextIO]:
    """`output_bytes` for UTF-8 text."""
    with output_bytes(path, inputs) as stream:
        # Half a surrogate pair, which JSON input can hold, is written as the escape it came as.
        text = io.TextIOWrapper(stream, "utf-8", "backslashreplace", newline="")
        try:
            yield text
        finally:
            text.detach()


@contextmanager
def output_bytes(path: Path, inputs: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """A file that appears when the block ends well. "-" is standard output; .gz and .xz pack."""
    if path == STANDARD_STREAM:
        yield sys.stdout.buffer
        return
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    if path.exists() and not path.is_file():  # a pipe or a device, which cannot be replaced
        with path.open("wb") as device:
            yield device
        return
    refuse_inputs([path], inputs)
    pack = COMPRESSORS.get(path.suffix.lower())
    with _draft(path) as (draft, target):
        with draft.open("wb") as file, pack(file, "wb") if pack else nullcontext(file) as stream:
            if target.exists():
                shutil.copymode(target, draft)
            yield stream
        draft.replace(target)


@contextmanager
def output_directory(path: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """An empty folder to save a pipeline in, which becomes `path` when the block ends well.

    Enter it before the slow work: it refuses at once to replace anything but an empty folder
    or a pipeline of ours. Files that were kept beside that pipeline are carried over.
    """
    refuse_inputs([path], inputs)
    old_parts = _pipeline_parts(path)
    with _draft(path) as (draft, target):
        draft.mkdir()
        yield draft
        if not target.exists():
            draft.rename(target)
            return
        # The old folder goes beside the draft's, so that no failure from here on deletes it.
        old = target.rename(draft.parent.with_suffix(".old"))
        draft.rename(target)
        for entry in list(old.iterdir()):
            if entry.name not in old_parts and not (target / entry.name).exists():
                entry.rename(target / entry.name)
        shutil.rmtree(old)


def refuse_inputs(paths: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Stop if writing one of `paths` would replace an input, under any of its names."""
    existing = [path for path in paths if path != STANDARD_STREAM and path.exists()]
    sources = {_identity(Path(source)): Path(source) for source in inputs} if existing else {}
    sources.pop(None, None)
    for path in existing:
        target = path.resolve()
        if target.is_dir():
            lost = [
                s for s in sources.values() if s.exists() and s.resolve().is_relative_to(target)
            ]
        else:
            lost = [sources[i] for i in map(_identity, (target, *target.parents)) if i in sources]
        if lost:
            raise InputError(
                f"Writing {path} would overwrite the input {name_of(lost[0])}. "
                "Choose another place for the output."
            )


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = os.fstat(0) if path == STANDARD_STREAM else path.stat()
        return status.st_dev, status.st_ino
    return None


def _pipeline_parts(path: Path) -> set[str]:
    if not path.exists() or (path.is_dir() and not any(path.iterdir())):
        return set()
    with suppress(OSError, ValueError, KeyError, TypeError):
        if "spacy_hindi_ner." in (path / "config.cfg").read_text("utf8"):
            return {*_PIPELINE_PARTS, *json.loads((path / "meta.json").read_bytes())["components"]}
    raise InputError(f"{path} exists and is not a saved hi_ner pipeline. Choose another folder.")


@contextmanager
def _draft(path: Path) -> Iterator[tuple[Path, Path]]:
    """A place on the target's own file system, from which a rename is atomic."""
    target = path.resolve()
    folder = target.with_name(f".hi-ner-{secrets.token_hex(4)}.part")
    made = [parent for parent in target.parents if not parent.exists()]
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}.") from error
    try:
        yield folder / target.name, target
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        with suppress(OSError):  # They are empty only after a failure.
            for parent in made:
                parent.rmdir()
