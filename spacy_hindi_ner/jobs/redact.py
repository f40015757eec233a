"""Redacting an archive: each file is written again in its own format."""

import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, tee
from pathlib import Path
from typing import Any, TextIO

from spacy.language import Language

from ..corpus.decoding import STANDARD_STREAM, OnError, fail, name_of, suffix_of
from ..corpus.files import output_file, refuse_inputs
from ..corpus.records import Record, layout_of, list_files, read_records
from ..corpus.tables import TableWriter, plain_name
from ..errors import InputError
from ..redact import Redactor
from .archive import Archive

logger = logging.getLogger(__name__)


def redact_archive(
    nlp: Language, archive: Archive, targets: Sequence[Path], also: Sequence[str], **settings: Any
) -> None:
    """`targets` has a place for each file. `also` names more fields to mask; the rest is copied."""
    Redactor(nlp, **settings)  # Bad settings are refused before any file is read.
    fields = {plain_name(field) for field in (archive.field, *also)}
    records = archive.records(nlp.lang or "")
    if also:
        records = _having_fields(archive, records, fields)
    records = _checked(archive, records, fields)
    done = chain.from_iterable(archive.map(partial(_redact, fields, settings), nlp, records))
    places = {name_of(file): (file, to) for file, to in zip(archive.files, targets, strict=True)}
    for name, group in groupby(done, lambda record: record.file):
        file, target = places[name]
        with output_file(target) as output:
            layout = archive.layout or layout_of(file)
            if layout == "csv":
                format = "tsv" if suffix_of(file) == ".tsv" else "csv"
                table = TableWriter(output, format, target != STANDARD_STREAM)
                table.write(record.fields for record in group)
            elif layout == "jsonl":
                _write_json(group, output, as_array=suffix_of(target) == ".json")
            else:
                output.writelines(record.text for record in group)
    for file in archive.empty:
        with output_file(places[name_of(file)][1]):
            pass


def plan_targets(paths: Sequence[Path], output: Path, on_error: OnError = fail) -> dict[Path, Path]:
    """Where each input file goes. Several go into the folder `output`, under their own names."""
    into_folder = output != STANDARD_STREAM and (
        len(paths) > 1 or paths[0].is_dir() or output.is_dir()
    )
    targets = {}
    for path in paths:
        for file in list_files([path], on_error=on_error):
            name = file.relative_to(path) if path.is_dir() else file.name
            targets[file] = output / name if into_folder else output
    if into_folder and len(set(targets.values())) < len(targets):
        raise InputError(f"Two inputs have one name, and would be one file in {output}.")
    refuse_inputs(targets.values(), targets)
    return targets


def _having_fields(
    archive: Archive, records: Iterator[Record], fields: set[str]
) -> Iterator[Record]:
    """Look ahead until each field is met, since a mistyped one would go out unmasked."""
    files = [file for file in archive.files if (archive.layout or layout_of(file)) != "text"]
    if all(file != STANDARD_STREAM and file.is_file() for file in files):
        read = partial(read_records, layout=archive.layout, on_error=lambda _: None)
        ahead: Iterator[Record] = (r for file in files for r in read(file, archive.field))
    else:
        ahead, records = tee(records)  # A pipe cannot be read twice.
    met: set[str] = set()
    for record in ahead:
        met.update(map(plain_name, record.fields))
        if fields <= met:
            break
    if met and (absent := sorted(fields - met)):
        raise InputError(
            f"No record has the field {absent[0]!r}, only: {', '.join(sorted(met))[:100]}"
        )
    return records


def _checked(archive: Archive, records: Iterable[Record], fields: set[str]) -> Iterator[Record]:
    """Says which fields go out unmasked, and holds back a record that cannot be masked."""
    met: set[str] = set()
    for record in records:
        named = {plain_name(key): value for key, value in record.fields.items()}
        if new := sorted(named.keys() - met - fields):
            logger.warning(f"Copied without masking: {', '.join(new)}. --field adds a field.")
        met.update(named)
        if bad := sorted(field for field in fields if isinstance(named.get(field), dict | list)):
            place = f"{record.file}:{record.line}"
            archive.problems(InputError(f"{place}: the field {bad[0]!r} is not a string."))
        else:
            yield record


def _redact(
    fields: set[str], settings: dict[str, Any], nlp: Language, records: list[Record]
) -> list[Record]:
    documents = [
        {k: v for k, v in record.fields.items() if plain_name(k) in fields and isinstance(v, str)}
        for record in records
    ]
    masked = Redactor(nlp, **settings).pipe_parts(
        list(parts.values()) or [record.text]
        for record, parts in zip(records, documents, strict=True)
    )
    return [
        record._replace(text="", fields=record.fields | dict(zip(parts, texts, strict=False)))
        if record.fields
        else record._replace(text=texts[0])
        for record, parts, texts in zip(records, documents, masked, strict=True)
    ]


def _write_json(records: Iterable[Record], output: TextIO, as_array: bool) -> None:
    lines = (json.dumps(record.fields, ensure_ascii=False) for record in records)
    if as_array:
        output.write("[\n" + ",\n".join(lines) + "\n]\n")
    else:
        output.writelines(line + "\n" for line in lines)
