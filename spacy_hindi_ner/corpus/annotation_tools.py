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


def read_export(lines: Iterable[str], name: str, on_error: OnError) -> Iterator[Labelled]:
    """Each record shows by its keys which tool wrote it."""
    skipped = 0
    for line, value in read_json(lines, name, on_error):
        try:
            record = _record(value, f"{name}:{line}")
        except InputError as error:
            on_error(error)
        except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
            on_error(
                InputError(
                    f"{name}:{line}: is not a text with labelled spans as doccano, Prodigy or "
                    "Label Studio export it. It needs a text, and each span's offsets and label."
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
        output.write(_dumps({"text": record.text, "label": record.spans, **record.meta}) + "\n")


def write_prodigy(records: Iterable[Labelled], output: TextIO) -> None:
    for record in records:
        spans = [{"start": start, "end": end, "label": label} for start, end, label in record.spans]
        meta = {"meta": record.meta} if record.meta else {}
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
        task = {"data": {"text": record.text, **record.meta}, "predictions": [{"result": result}]}
        output.write((",\n" if number else "\n") + _dumps(task))
    output.write("\n]\n")


def _dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _record(value: dict[str, Any], place: str) -> Labelled | None:
    """None for a text that was rejected, skipped or never annotated."""
    if "text" not in value and isinstance(data := value["data"], dict):
        done = [a for a in value.get("annotations", ()) if not a.get("was_cancelled")]
        if not done:
            return None
        results = [result["value"] for result in done[-1]["result"] if "value" in result]
        spans = [result for result in results if "labels" in result]
        # A project may call its text by any name.
        (text,) = [data["text"]] if "text" in data else data.values()
    else:
        if value.get("answer", "accept") != "accept":
            return None
        text = value["text"] if "text" in value else value["data"]
        # Prodigy and Label Studio's JSON-MIN omit the spans of a text that has none.
        none: list[Any] = [[]] if "answer" in value or "annotation_id" in value else []
        spans, *_ = [value[key] or [] for key in _SPAN_KEYS if key in value] + none
    if not isinstance(text, str) or not isinstance(spans, list):
        raise TypeError
    return Labelled(text, sorted(_span(span, text, place) for span in spans), place)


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
