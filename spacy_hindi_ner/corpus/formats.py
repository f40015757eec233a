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
from .labelled import FIELDS, Labelled, from_doc, to_doc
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
LABELLED_SUFFIXES = (*BY_SUFFIX, ".txt", ".utf8")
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
    path: str | Path, format: str | None = None, on_error: OnError = fail, field: str = "text"
) -> Iterator[Labelled]:
    """The records of a file or a folder. Each file's content tells its format, if none is given.

    `field` names the text in JSON.
    """
    for file in list_files([path], LABELLED_SUFFIXES, on_error):
        if _is_docbin(file, format):
            for number, doc in enumerate(read_docbin(file, Vocab()), 1):
                record = from_doc(doc, f"{file}, document {number}")
                record.meta = dict(doc.user_data.get(FIELDS, {}))
                yield record
            continue
        lines = read_lines(file)
        top = list(islice(lines, 100))
        found = _known(format or _detect(file, top))
        reader = _READERS.get(found, partial(read_export, field=field))
        yield from reader(chain(top, lines), name_of(file), on_error)


def read_all(
    paths: Iterable[str | Path],
    format: str | None = None,
    rename: Mapping[str, str] | None = None,
    on_error: OnError = fail,
    field: str = "text",
) -> list[Labelled]:
    """The records of several files, with labels renamed. A label renamed to "" is dropped."""
    records = [r for path in paths for r in read_labelled(path, format, on_error, field)]
    if not records:
        raise InputError("No labelled text could be read.")
    for record in records:
        spans = ((s, e, (rename or {}).get(label, label)) for s, e, label in record.spans)
        record.spans = [span for span in spans if span[2]]
    return records


def read_docs(
    nlp: Language,
    paths: Iterable[str | Path],
    format: str | None = None,
    on_error: OnError = fail,
    field: str = "text",
) -> list[Doc]:
    """Docs with the pipeline's tokens. Spans that do not line up with them are logged."""
    docs: list[Doc] = []
    misaligned: list[str] = []
    for file in list_files(paths, LABELLED_SUFFIXES, on_error):
        if _is_docbin(file, format):
            for number, doc in enumerate(read_docbin(file, nlp.vocab), 1):
                docs.append(retokenize(nlp, doc, f"{file}, document {number}", misaligned))
        else:
            records = read_labelled(file, format, on_error, field)
            docs += (_with_fields(to_doc(nlp, r, misaligned), r) for r in records)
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
    format, records = output_format(path, format), list(records)
    misaligned: list[str] = []
    docs = (_with_fields(to_doc(nlp, record, misaligned), record) for record in records)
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
    _log_losses(records, format)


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


def _with_fields(doc: Doc, record: Labelled) -> Doc:
    if record.meta:
        doc.user_data[FIELDS] = record.meta
    return doc


def _log_losses(records: list[Labelled], format: str) -> None:
    if format in _TOKEN_WRITERS and (fields := {key for r in records for key in r.meta}):
        logger.warning(f"Left out, as {format} has no fields: {', '.join(sorted(fields))}")
    if format in _SPAN_WRITERS and (count := sum(len(record.unknown) for record in records)):
        logger.warning(
            f"Stretches whose label is not known: {count}. They are listed in a field that "
            f"hi-ner reads back, but {format} shows them as no entity."
        )


def _log_misaligned(notes: list[str]) -> None:
    if notes:
        logger.warning(f"Spans that do not line up with tokens: {len(notes)}")
    for note in notes:
        logger.warning(f"  {note}")
