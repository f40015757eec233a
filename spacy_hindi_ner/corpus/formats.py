"""Labelled files in any format: telling which it is, reading and writing."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Literal, TextIO, get_args

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import InputError
from .annotation_tools import read_export, write_doccano, write_label_studio, write_prodigy
from .conll import read_conll, write_conll
from .decoding import OnError, fail, name_of, suffix_of
from .docbin import read_docbin, retokenize, write_docbin
from .files import output_bytes, output_file, read_lines
from .labelled import Labelled, from_doc, to_doc
from .records import JSON_SUFFIXES, list_files
from .ssf import MARKUP, read_ssf, write_ssf
from .word_tag import TAGGED_WORD, read_word_tag, write_word_tag

logger = logging.getLogger(__name__)

Format = Literal[
    "conll", "bilou", "ssf", "word-tag", "docbin", "doccano", "prodigy", "label-studio"
]
_FORMATS = ", ".join(get_args(Format))
BY_SUFFIX = {
    **dict.fromkeys((".conll", ".iob", ".iob2", ".bio", ".tsv"), "conll"),
    ".bilou": "bilou",
    ".ssf": "ssf",
    ".spacy": "docbin",
    ".jsonl": "doccano",
    ".json": "label-studio",
}
SUFFIXES = (*BY_SUFFIX, ".txt", ".utf8")
_READERS = {
    "conll": read_conll,
    "bilou": read_conll,
    "ssf": read_ssf,
    "word-tag": read_word_tag,
}
_TOKEN_WRITERS: dict[str, Callable[[Iterable[Doc], TextIO], None]] = {
    "conll": write_conll,
    "bilou": partial(write_conll, bilou=True),
    "ssf": write_ssf,
    "word-tag": write_word_tag,
}
_SPAN_WRITERS = {
    "doccano": write_doccano,
    "prodigy": write_prodigy,
    "label-studio": write_label_studio,
}


def read_labelled(
    path: str | Path, format: str | None = None, on_error: OnError = fail
) -> Iterator[Labelled]:
    """The records of a file or a folder. Each file's content tells its format, if none is given."""
    for file in list_files([path], SUFFIXES):
        if _is_docbin(file, format):
            for number, doc in enumerate(read_docbin(file, Vocab()), 1):
                yield from_doc(doc, f"{file}, document {number}")
            continue
        lines = read_lines(file)
        top = list(islice(lines, 100))
        reader = _READERS.get(_known(format or _detect(file, top)), read_export)
        yield from reader(chain(top, lines), name_of(file), on_error)


def read_all(
    paths: Iterable[str | Path],
    format: str | None = None,
    rename: Mapping[str, str] | None = None,
    on_error: OnError = fail,
) -> list[Labelled]:
    """The records of several files, with labels renamed. A label renamed to "" is dropped."""
    records = [record for path in paths for record in read_labelled(path, format, on_error)]
    if not records:
        raise InputError("No labelled text could be read.")
    for record in records:
        spans = ((s, e, (rename or {}).get(label, label)) for s, e, label in record.spans)
        record.spans = [span for span in spans if span[2]]
    return records


def read_docs(
    nlp: Language, paths: Iterable[str | Path], format: str | None = None, on_error: OnError = fail
) -> list[Doc]:
    """Docs with the pipeline's tokens. Spans that do not line up with them are logged."""
    docs: list[Doc] = []
    misaligned: list[str] = []
    for file in list_files(paths, SUFFIXES):
        if _is_docbin(file, format):
            for number, doc in enumerate(read_docbin(file, nlp.vocab), 1):
                docs.append(retokenize(nlp, doc, f"{file}, document {number}", misaligned))
        else:
            docs += (to_doc(nlp, r, misaligned) for r in read_labelled(file, format, on_error))
    _log_misaligned(misaligned)
    return docs


def write_labelled(
    nlp: Language,
    records: Iterable[Labelled],
    path: Path,
    format: str | None = None,
    inputs: Iterable[Path] = (),
) -> None:
    """Write in the format given, or else by the suffix. `nlp` serves the formats with tokens."""
    format = output_format(path, format)
    misaligned: list[str] = []
    docs = (to_doc(nlp, record, misaligned) for record in records)
    if format == "docbin":
        with output_bytes(path, inputs) as stream:
            write_docbin(docs, stream)
    else:
        with output_file(path, inputs) as output:
            if format in _SPAN_WRITERS:
                _SPAN_WRITERS[format](records, output)
            else:
                _TOKEN_WRITERS[format](docs, output)
    _log_misaligned(misaligned)


def output_format(path: Path, format: str | None = None) -> str:
    if not format and suffix_of(path) not in BY_SUFFIX:
        raise InputError(f"The name {path} does not tell the format. Choose one of: {_FORMATS}")
    return _known(format or BY_SUFFIX[suffix_of(path)])


def _known(format: str) -> str:
    if format not in get_args(Format):
        raise InputError(f"There is no format {format!r}. Choose one of: {_FORMATS}")
    return format


def _is_docbin(path: Path, format: str | None) -> bool:
    return (format or BY_SUFFIX.get(suffix_of(path))) == "docbin"


def _detect(path: Path, top: list[str]) -> Format:
    text = "\n".join(top)
    if suffix_of(path) in JSON_SUFFIXES or "".join(text[:200].split()).startswith(('{"', '[{"')):
        return "doccano"
    if any(map(MARKUP.match, top)):
        return "ssf"
    items = text.split()
    # In CoNLL at least every second item is a tag.
    tagged = sum(bool(TAGGED_WORD.fullmatch(item)) for item in items)
    return "word-tag" if 2 * tagged > len(items) else "conll"


def _log_misaligned(notes: list[str]) -> None:
    if notes:
        logger.warning(f"Spans that do not line up with tokens: {len(notes)}")
    for note in notes:
        logger.warning(f"  {note}")
