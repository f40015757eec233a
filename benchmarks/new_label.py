"""What adding a label from 200 sentences achieves, and what it costs the old labels.

python benchmarks/new_label.py MULTICONER_TRAIN corpus/hiner-dev.spacy Disease Food
"""

import sys
import time
from collections.abc import Sequence

import spacy
from spacy.language import Language

from spacy_hindi_ner.corpus.formats import read_all
from spacy_hindi_ner.corpus.labelled import Labelled, to_doc
from spacy_hindi_ner.corpus.score import predict, score
from spacy_hindi_ner.learning.train import create, train

SENTENCES = 200


def f1(nlp: Language, gold: Sequence[Labelled]) -> str:
    return f"{100 * score(gold, predict(nlp, gold)).all.f1:.1f}"


def main(source: str, held_out: str, *labels: str) -> None:
    records, old = read_all([source]), read_all([held_out])
    print("old labels before:", f1(spacy.load("hi_ner"), old))
    for label in labels:
        only = (Labelled(r.text, [s for s in r.spans if s[2] == label]) for r in records)
        marked, start = [record for record in only if record.spans], time.perf_counter()
        nlp = create("resume")
        train(nlp, [to_doc(nlp, record) for record in marked[:SENTENCES]])
        taken = time.perf_counter() - start
        print(f"{label}: {f1(nlp, marked[SENTENCES:])}, old labels {f1(nlp, old)}, {taken:.0f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
