"""How many PERSON words the redactor masks in a labelled file, and how many other words.

    python benchmarks/redaction.py FILE [--pipeline hi_ner] [--threshold 0.01 0.02] [--join 20]

A word is what lies between spaces, less the punctuation at its edges. A PERSON word counts as
masked only if none of the name shows; any other word counts if a mask touches it.
"""

import argparse
import re
from collections.abc import Iterable, Sequence

import spacy

from spacy_hindi_ner.corpus.formats import read_all
from spacy_hindi_ner.corpus.labelled import CharSpan, Labelled, join, trim
from spacy_hindi_ner.redact import Redactor


def letters(text: str, spans: Iterable[CharSpan]) -> set[int]:
    places = (i for start, end, _ in spans for i in range(start, end))
    return {i for i in places if trim(text, i, i + 1) == (i, i + 1)}


def masked_shares(gold: Sequence[Labelled], redactor: Redactor) -> tuple[float, float]:
    names, others = [], []
    for record, spans in zip(gold, redactor.spans(r.text for r in gold), strict=True):
        masked = letters(record.text, spans)
        person = letters(record.text, (span for span in record.spans if span[2] == "PERSON"))
        for match in re.finditer(r"\S+", record.text):
            word = set(range(*trim(record.text, *match.span())))
            if word & person:
                names.append(word & person <= masked)
            elif word:
                others.append(bool(word & masked))
    return sum(names) / len(names), sum(others) / len(others)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs="+")
    parser.add_argument("--pipeline", default="hi_ner")
    parser.add_argument("--threshold", type=float, nargs="+", default=[None])
    parser.add_argument("--join", type=int, default=1, help="records to a document")
    args = parser.parse_args()
    nlp, records = spacy.load(args.pipeline), read_all(args.files)
    gold = [join(records[i : i + args.join]) for i in range(0, len(records), args.join)]
    print("threshold  PERSON words masked  other words masked")
    for threshold in args.threshold:
        redactor = Redactor(nlp, threshold=threshold)
        names, others = masked_shares(gold, redactor)
        print(f"{redactor.threshold:9}  {names:19.1%}  {others:18.2%}")


if __name__ == "__main__":
    main()
