"""HiNER and IL-NER as training, development and test sets, with their known faults mended."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..text.fold import fold
from .formats import read_labelled
from .labelled import ANNOTATED, NAMES, CharSpan, Labelled, to_doc, trim

# A quarter of HiNER is one Wikipedia template: "... is a village."
_VILLAGE_STUB = re.compile("एक गाँव है")
STUBS_KEPT = 8  # one in this many
_ILNER_LABELS = {
    "NEP": "PERSON",
    "NEL": "LOCATION",
    "NEO": "ORGANIZATION",
    "NEN": "NUMEX",
    "NETI": "TIMEX",
}
# One name each, though both halves are names too.
_COMPOUND_NAMES = "जम्मू-कश्मीर अंडमान-निकोबार बोस्निया-हर्ज़ेगोविना गिलगित-बाल्टिस्तान"
_HYPHENATED = re.compile(r"(?<!\S)[^\s-]+(?:-[^\s-]+)+")


def read_corpora(nlp: Language, hiner: Path, ilner: Path) -> dict[str, list[Doc]]:
    """The splits by name: train, hiner-dev, hiner-test, and so on."""
    splits: dict[str, list[Labelled]] = {"hiner-train": list(_read(hiner / "validation.conll"))}
    # The official training file is not used, so most of the official test file takes its place.
    for record in _read(hiner / "test.conll"):
        share = _checksum(record) % 100
        part = "train" if share < 70 else "dev" if share < 80 else "test-with-stubs"
        splits.setdefault(f"hiner-{part}", []).append(record)
    splits["hiner-dev"] = [r for r in splits["hiner-dev"] if not _is_stub(r)]
    splits["hiner-test"] = [r for r in splits["hiner-test-with-stubs"] if not _is_stub(r)]

    ilner_train = list(_read_ilner(ilner / "Hindi-train.txt"))
    in_training = {record.text for record in ilner_train}
    for part in ("dev", "test"):
        records = _read_ilner(ilner / f"Hindi-{part}.txt")
        splits[f"ilner-{part}"] = [r for r in records if r.text not in in_training]

    hiner_train = splits.pop("hiner-train")
    held_out = {record.text for records in splits.values() for record in records}
    hiner_train = [
        record
        for record in hiner_train
        if record.text not in held_out
        and (not _is_stub(record) or _checksum(record) // 100 % STUBS_KEPT == 0)
    ]
    _part_glued_names(hiner_train)
    docs = {name: [to_doc(nlp, record) for record in records] for name, records in splits.items()}
    docs["train"] = [to_doc(nlp, record) for record in hiner_train]
    docs["train"] += _names_only(nlp, ilner_train)
    return docs


def _read(path: Path) -> Iterator[Labelled]:
    # The files have checksums. Their one bad row, in a sentence with no names, has no word.
    return read_labelled(path, "conll", on_error=lambda _: None)


def _read_ilner(path: Path) -> Iterator[Labelled]:
    for record in _read(path):
        # Its "artefacts" are books, schemes and laws, which HiNER files under several labels.
        record.unknown += [(s, e) for s, e, label in record.spans if label not in _ILNER_LABELS]
        record.spans = [(s, e, _ILNER_LABELS[t]) for s, e, t in record.spans if t in _ILNER_LABELS]
        yield record


def _names_only(nlp: Language, records: list[Labelled]) -> Iterator[Doc]:
    """IL-NER counts numbers and times its own way, and skips the names of whole sentences."""
    for record in records:
        record.spans = [span for span in record.spans if span[2] in NAMES]
        if record.spans:
            doc = to_doc(nlp, record)
            doc.user_data[ANNOTATED] = list(NAMES)
            yield doc


def _part_glued_names(records: list[Labelled]) -> None:
    """HiNER could not label inside a word, so भारत-चीन (India-China) is one name or none."""
    counts = Counter(
        (_key(record.text, start, end), label)
        for record in records
        for start, end, label in record.spans
        if label in NAMES
    )
    known = {key: label for (key, label), count in reversed(counts.most_common()) if count > 2}
    compounds = set(map(fold, _COMPOUND_NAMES.split()))
    for record in records:
        for word in _HYPHENATED.finditer(record.text):
            start, end = word.span()
            around = [s for s in record.spans if s[0] < end and start < s[1]]
            if _key(record.text, start, end) in compounds or any(
                s[:2] != (start, end) for s in around
            ):
                continue
            parts: list[CharSpan] = [
                (*part.span(), known.get(_key(record.text, *part.span()), ""))
                for part in re.compile("[^-]+").finditer(record.text, start, end)
            ]
            if all(label for _, _, label in parts):
                record.spans = sorted({*record.spans, *parts} - {*around})
            elif not around:
                record.unknown += [part[:2] for part in parts if part[2]]


def _key(text: str, start: int, end: int) -> str:
    return fold(text[slice(*trim(text, start, end))])


def _checksum(record: Labelled) -> int:
    return zlib.crc32(record.text.encode())


def _is_stub(record: Labelled) -> bool:
    return bool(_VILLAGE_STUB.search(record.text))
