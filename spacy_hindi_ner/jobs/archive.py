"""Streaming an archive's documents through a pipeline, in chunks and in order."""

import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from spacy.language import Language
from spacy.util import load_config_from_str, load_model_from_config
from tqdm import tqdm

from ..corpus.decoding import STANDARD_STREAM, name_of
from ..corpus.parallel import ordered_map
from ..corpus.records import Layout, Record, Unit, read_records
from ..errors import InputError

logger = logging.getLogger(__name__)
Result = TypeVar("Result")
CHUNK_LENGTH = 100_000  # characters: about a tenth of a second's work
CHUNK_RECORDS = 1000
GIVE_UP_AFTER = 100  # bad records at the start of a file
# spaCy's Vocab keeps every word that it meets. A memory zone forgets them, but also stops the
# tokenizer from caching, so zones begin when the frequent words are already in.
WORDS_KEPT = 50_000
_DEVANAGARI = re.compile("[\u0900-\u097f]")


class _Hopeless(Exception):
    pass


class Problems:
    """An `OnError` that logs each bad record and counts them."""

    def __init__(self) -> None:
        self.count = 0

    def __call__(self, error: InputError) -> None:
        self.count += 1
        logger.error(str(error))


@dataclass
class Archive:
    """Input files, how to read them, and where to do the work."""

    files: Sequence[Path]
    problems: Problems
    field: str = "text"
    unit: Unit | Mapping[Path, Unit] = "line"  # for all files, or for each
    layout: Layout | None = None
    workers: int = 1
    scheduler: str | None = None

    def __post_init__(self) -> None:
        self.not_hindi: list[Path] = []
        self.empty: list[Path] = []

    def records(self, language: str) -> Iterator[Record]:
        """Raises at the end if nothing could be read, so that no output is replaced."""
        any_read = False
        for file in self.files:
            has_text = is_hindi = False
            record, problems_before = None, self.problems.count
            for record in self._read(file):
                has_text = has_text or bool(record.text.strip())
                is_hindi = is_hindi or bool(_DEVANAGARI.search(record.text))
                yield record
            any_read |= has_text
            if record is None and self.problems.count == problems_before:
                self.empty.append(file)
            if has_text and not is_hindi and language == "hi":
                self.not_hindi.append(file)
                logger.warning(
                    f"{name_of(file)}: has no Devanagari. If it is Hindi in a legacy font such as "
                    "Kruti Dev, convert it to Unicode first."
                )
        if self.problems.count and not any_read:
            raise InputError("No document could be read.")

    def _read(self, file: Path) -> Iterator[Record]:
        """A picture, or the wrong --field, is given up on rather than reported line by line."""
        good, limit = 0, self.problems.count + GIVE_UP_AFTER

        def on_error(error: InputError) -> None:
            self.problems(error)
            if self.problems.count >= limit and 10 * good < GIVE_UP_AFTER:
                raise _Hopeless

        unit = self.unit if isinstance(self.unit, str) else self.unit[file]
        try:
            for record in read_records(file, self.field, unit, self.layout, on_error):
                good += 1
                yield record
        except _Hopeless:
            logger.error(f"{name_of(file)}: nearly every record is bad, so the rest is left out.")

    def map(
        self,
        work: Callable[[Language, list[Record]], Result],
        nlp: Language,
        records: Iterable[Record],
    ) -> Iterator[Result]:
        """`work` on each chunk. Its result must hold no Doc, as their words may be forgotten."""
        typed = STANDARD_STREAM in self.files and sys.stdin.isatty()
        chunks = _chunks(records, 1 if typed else CHUNK_RECORDS)
        results = ordered_map(_Task(work, nlp), chunks, self.workers, self.scheduler)
        hidden = typed or not sys.stderr.isatty()
        with tqdm(unit=" characters", unit_scale=True, disable=hidden, delay=1, leave=False) as bar:
            for length, result in results:
                bar.clear()
                yield result
                bar.update(length)


@dataclass
class _Task(Generic[Result]):
    work: Callable[[Language, list[Record]], Result]
    nlp: Language

    def __call__(self, chunk: list[Record]) -> tuple[int, Result]:
        with self.nlp.memory_zone() if len(self.nlp.vocab) > WORDS_KEPT else nullcontext():
            return sum(len(record.text) for record in chunk), self.work(self.nlp, chunk)

    def __reduce__(self) -> tuple[Any, ...]:
        # Other machines need neither the pipeline's files nor the user's name lists.
        nlp = self.nlp
        return _rebuild, (self.work, nlp.config.to_str(), nlp.to_bytes(), nlp.max_length)


def _rebuild(work: Any, config: str, data: bytes, max_length: int) -> _Task:
    nlp = load_model_from_config(load_config_from_str(config)).from_bytes(data)
    nlp.max_length = max_length
    return _Task(work, nlp)


def _chunks(records: Iterable[Record], most: int) -> Iterator[list[Record]]:
    chunk, length = [], 0
    for record in records:
        chunk.append(record)
        length += len(record.text)
        if length >= CHUNK_LENGTH or len(chunk) >= most:
            yield chunk
            chunk, length = [], 0
    if chunk:
        yield chunk
