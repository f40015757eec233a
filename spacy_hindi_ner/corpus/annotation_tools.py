"""The JSON of doccano, Prodigy and Label Studio, and of `hi-ner tag`."""

import json
import logging
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from ..errors import InputError
from .decoding import OnError
from .labelled import CharSpan, Labelled
from .records import read_json

logger = logging.getLogger(__name__)
_SPAN_KEYS = ("spans", "ents", "entities", "label", "labels")
_UNKNOWN = "unknown_spans"  # our own key: no tool has stretches whose label is not known
_RESERVED = ("text", "answer", *_SPAN_KEYS)


def read_export(
    lines: Iterable[str], name: str, on_error: OnError, field: str = "text"
) -> Iterator[Labelled]:
    """Each record shows by its keys which tool wrote it. Its other fields go into `meta`."""
    skipped = 0
    for line, value in read_json(lines, name, on_error):
        try:
            record = _record(value, field, f"{name}:{line}")
        except InputError as error:
            on_error(error)
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
            on_error(
                InputError(
                    f"{name}:{line}: is not a text with labelled spans as doccano, Prodigy or "
                    f"Label Studio export it. It needs the field {field!r}, and each span's "
                    "offsets and label."
                )
            )
        else:
            if record:
                yield record
            else:
                skipped += 1
    if skipped:
        logger.warning(f"{name}: left out {skipped} texts that no annotator has accepted.")


def write_doccano(records: Iterable[Labelled], output: TextIO) -> None:
    for record in records:
        output.write(_dumps({"text": record.text, "label": record.spans, **_others(record)}) + "\n")


def write_prodigy(records: Iterable[Labelled], output: TextIO) -> None:
    for record in records:
        spans = [{"start": start, "end": end, "label": label} for start, end, label in record.spans]
        meta = {"meta": others} if (others := _others(record)) else {}
        output.write(_dumps({"text": record.text, "spans": spans, **meta}) + "\n")


def write_label_studio(records: Iterable[Labelled], output: TextIO) -> None:
    """Spans are predictions, for the names in Label Studio's own named entity template."""
    output.write("[")
    for number, record in enumerate(records):
        result = [
            {
                "from_name": "label",
                "to_name": "text",
                "type": "labels",
                "value": {"start": s, "end": e, "text": record.text[s:e], "labels": [label]},
            }
            for s, e, label in record.spans
        ]
        data = {"text": record.text, **_others(record)}
        task = {"data": data, "predictions": [{"result": result}]}
        output.write((",\n" if number else "\n") + _dumps(task))
    output.write("\n]\n")


def _others(record: Labelled) -> dict[str, Any]:
    """What goes beside the text and spans, under names that cannot be taken for theirs."""
    fields = {f"input_{k}" if k in _RESERVED else k: v for k, v in record.meta.items()}
    return fields | ({_UNKNOWN: record.unknown} if record.unknown else {})


def _dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _record(value: dict[str, Any], field: str, place: str) -> Labelled | None:
    """None for a text that was rejected, skipped or never annotated."""
    if field not in value and isinstance(value["data"], dict):
        done = [a for a in value.get("annotations", ()) if not a.get("was_cancelled")]
        if not done:
            return None
        results = [result["value"] for result in done[-1]["result"] if "value" in result]
        spans = [result for result in results if "labels" in result]
        fields = dict(value["data"])
        # A project may call its text by any name.
        (key,) = [field] if field in fields else fields.keys() - {_UNKNOWN}
        text = fields.pop(key)
        if "id" in value:
            fields.setdefault("id", value["id"])
    else:
        if value.get("answer") in ("reject", "ignore"):
            return None
        fields = dict(value)
        # Old versions of doccano call the text "data".
        text = fields.pop("data" if field == "text" and field not in fields else field)
        if keys := [key for key in _SPAN_KEYS if key in fields]:
            spans = fields.pop(keys[0]) or []
        elif value.get("answer") == "accept" or "annotation_id" in value:
            spans = []  # Prodigy and Label Studio's JSON-MIN omit those of a text that has none.
        else:
            raise KeyError
        if value.get("answer") == "accept":
            fields = {k: v for k, v in fields.items() if k not in ("answer", "tokens")}
        meta = fields.get("meta")
        if isinstance(meta, dict) and fields.keys().isdisjoint(meta):
            fields |= fields.pop("meta")
    if not isinstance(text, str) or not isinstance(spans, list):
        raise TypeError
    gaps = fields.pop(_UNKNOWN, None) or ()
    unknown = [_span([*gap, _UNKNOWN], text, place)[:2] for gap in gaps]
    return Labelled(text, sorted(_span(s, text, place) for s in spans), place, unknown, fields)


def _span(span: Any, text: str, place: str) -> CharSpan:
    start: Any
    end: Any
    marked = None
    if isinstance(span, dict):
        start, end = (span.get(key, span.get(f"{key}_offset")) for key in ("start", "end"))
        label, marked = span.get("label") or next(iter(span["labels"]), ""), span.get("text")
    else:
        start, end, label = span
    if not (isinstance(label, str) and label and float(start) % 1 == float(end) % 1 == 0):
        raise ValueError
    start, end = int(float(start)), int(float(end))  # pandas writes 4 as 4.0
    # Label Studio stores a line break in a span's text as a backslash and an n.
    expected = (marked.strip(), marked.replace("\\n", "\n").strip()) if marked else ()
    if expected and text[start:end].strip() not in expected:
        # Browsers count an emoji as two characters.
        units = text.encode("utf-16-le", "surrogatepass")
        start, end = (len(units[: 2 * i].decode("utf-16-le", "replace")) for i in (start, end))
        if text[start:end].strip() not in expected:
            raise InputError(f"{place}: {label} {marked!r} is not at its offsets in the text.")
    if not 0 <= start <= end <= len(text):
        raise InputError(
            f"{place}: {label} at {start}-{end} is outside the text's {len(text)} characters."
        )
    return start, end, label
