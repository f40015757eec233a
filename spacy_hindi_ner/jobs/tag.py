"""Tagging an archive into JSON Lines, CSV, a DocBin or a page."""

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TextIO

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..corpus.decoding import STANDARD_STREAM, name_of, suffix_of
from ..corpus.files import output_bytes, output_file
from ..corpus.labelled import FIELDS
from ..corpus.records import Record
from ..corpus.tables import TableWriter
from ..pipeline.labels import check_labels
from .archive import Archive
from .entities import Entity, entities_of, find_entities, tag_pieces
from .page import PAGE_END, PAGE_START, Page

Output = Literal["jsonl", "csv", "tsv", "docbin", "html"]
_OUTPUT_BY_SUFFIX: dict[str, Output] = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".spacy": "docbin",
    ".html": "html",
    ".htm": "html",
}
_ENTITY_COLUMNS = ("entity", "label", "confidence", "start", "end", "listed_as")
_to_json = json.JSONEncoder(ensure_ascii=False).encode


def tag_archive(
    nlp: Language,
    archive: Archive,
    output: Path,
    format: Output | None = None,
    labels: Collection[str] = (),
    min_confidence: float = 0.0,
) -> None:
    check_labels(nlp, labels)
    format = format or _OUTPUT_BY_SUFFIX.get(suffix_of(output), "jsonl")
    render = _Render(archive.field, frozenset(labels), min_confidence)
    records = _documents(archive.records(nlp.lang or ""))
    if format == "docbin":
        with output_bytes(output, archive.files) as stream:
            docs = DocBin(store_user_data=True)
            for part in archive.map(render.docbin, nlp, records):
                docs.merge(part)
            stream.write(docs.to_bytes())
        return
    with output_file(output, archive.files) as text:
        if format == "jsonl":
            _write(archive.map(render.json_lines, nlp, records), text)
        elif format == "html":
            text.write(PAGE_START)
            _write(archive.map(render.sections, nlp, records), text)
            text.write(PAGE_END)
        else:
            table = TableWriter(text, format, output != STANDARD_STREAM)
            for rows in archive.map(render.rows, nlp, records):
                table.write(rows)
            table.start(("file", "line", *_ENTITY_COLUMNS))


def _documents(records: Iterable[Record]) -> Iterator[Record]:
    """Blank plain text is no document, but a row with an empty cell still is one."""
    for record in records:
        if record.fields:
            yield record
        elif record.text.strip():
            yield record._replace(text=record.text.rstrip("\r\n"))


def _write(parts: Iterable[str], output: TextIO) -> None:
    for part in parts:
        output.write(part)
        output.flush()


@dataclass
class _Render:
    """Workers turn their chunks into output, which leaves the parent little but writing."""

    field: str
    labels: frozenset[str]
    min_confidence: float

    def json_lines(self, nlp: Language, records: list[Record]) -> str:
        return "".join(
            _to_json({**_fields(record), "ents": entities}) + "\n"
            for record, entities in self._tagged(nlp, records)
        )

    def rows(self, nlp: Language, records: list[Record]) -> list[dict[str, Any]]:
        rows = []
        for record, entities in self._tagged(nlp, records):
            place = {"file": record.file, "line": record.line}
            others = {
                f"input_{key}" if key in place or key in _ENTITY_COLUMNS else key: value
                for key, value in record.fields.items()
                if key != self.field
            }
            for e in entities:
                cells = e["text"], e["label"], e["confidence"], e["start"], e["end"], e.get("id")
                rows.append(place | others | dict(zip(_ENTITY_COLUMNS, cells, strict=True)))
        return rows

    def sections(self, nlp: Language, records: list[Record]) -> str:
        page = Page()
        return "".join(
            page.section(f"{record.file}:{record.line}", record.text, entities)
            for record, entities in self._tagged(nlp, records)
        )

    def docbin(self, nlp: Language, records: list[Record]) -> DocBin:
        docs = DocBin(store_user_data=True)
        for record, parts in zip(records, tag_pieces(nlp, [r.text for r in records]), strict=True):
            doc, *more = parts
            for piece in (doc, *more):
                piece.spans.clear()
            if more:
                doc = Doc.from_docs([doc, *more], ensure_whitespace=False)
            kept = {entity["start"] for entity in entities_of(doc, "") if self._keeps(entity)}
            doc.set_ents([ent for ent in doc.ents if ent.start_char in kept])
            fields = _fields(record)
            doc.user_data[FIELDS] = {k: v for k, v in fields.items() if v is not record.text}
            docs.add(doc)
        return docs

    def _tagged(
        self, nlp: Language, records: list[Record]
    ) -> Iterator[tuple[Record, list[Entity]]]:
        found = find_entities(nlp, [record.text for record in records])
        for record, entities in zip(records, found, strict=True):
            yield record, list(filter(self._keeps, entities))

    def _keeps(self, entity: Entity) -> bool:
        wanted = not self.labels or entity["label"] in self.labels
        return wanted and entity["confidence"] >= self.min_confidence


def _fields(record: Record) -> dict[str, Any]:
    if record.fields or record.file == name_of(STANDARD_STREAM):
        return record.fields or {"text": record.text}
    return {"file": record.file, "line": record.line, "text": record.text}
