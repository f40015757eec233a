"""Self-training by confidence: the threshold table and the three-row comparison."""

import argparse
import random
from collections.abc import Iterator
from itertools import accumulate, takewhile
from pathlib import Path

from common import Results, evaluate
from spacy.language import Language

from spacy_hindi_ner.corpus.files import read_texts
from spacy_hindi_ner.corpus.formats import read_all, read_docs
from spacy_hindi_ner.corpus.held_out import HeldOut
from spacy_hindi_ner.corpus.labelled import NAMES, Labelled
from spacy_hindi_ner.learning.self_training import as_prior, label_raw, select
from spacy_hindi_ner.learning.train import create, train
from spacy_hindi_ner.text.words import Words

LABELLED_WORDS = 200_000
# The raw text is the rest of the training set without its labels, 330,000 words, and then more
# of HiNER's kinds of text.
RAW_WORDS = {
    "news_bbc": 150_000,
    "wikipedia": 750_000,
    "news_amarujala_nbt": 400_000,
    "news_dd": 370_000,
}
THRESHOLDS = (0.9, 0.8, 0.7, 0.5, 0.0)


def raw_texts(nlp: Language, data: Path, held_out: HeldOut) -> Iterator[str]:
    for name, left in RAW_WORDS.items():
        texts = list(read_texts([data / f"raw/hi/{name}.jsonl.xz"]))
        for text in random.Random(0).sample(texts, len(texts)):
            if left > 0 and not held_out.copied(Words([nlp.tokenizer(text)])).any():
                left -= len(text.split())
                yield text


def names_only(path: Path) -> list[Labelled]:
    records = read_all([path])
    for record in records:
        record.spans = [span for span in record.spans if span[2] in NAMES]
    return records


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("base")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    nlp, results = create("confidence_prior", {"paths.base": args.base}), Results(args.output)
    docs = read_docs(nlp, [args.corpus / "train.spacy"])
    count = len(list(takewhile(LABELLED_WORDS.__ge__, accumulate(map(len, docs)))))
    docs, texts = docs[:count], [doc.text for doc in docs[count:]]
    for doc in docs:
        doc.ents = [ent for ent in doc.ents if ent.label_ in NAMES]
    tests = {part: names_only(args.corpus / f"hiner-{part}.spacy") for part in ("dev", "test")}
    held_out = HeldOut(nlp.tokenizer(r.text) for records in tests.values() for r in records)

    def run(name: str, more: list) -> None:
        train(nlp, [*docs, *more])
        for part, gold in tests.items():
            results.add(f"{name}, {part}", evaluate(nlp, gold) | {"raw words": sum(map(len, more))})

    run("baseline", [])
    texts += raw_texts(nlp, args.data, held_out)
    by_marginals = list(label_raw(nlp, docs, texts, "marginals"))
    labelled, own = (list(label_raw(nlp, docs, texts, "window", own)) for own in (False, True))
    run("prior, marginals", list(as_prior(by_marginals, docs, by_panel=True)))
    run("prior, window", list(as_prior(labelled, docs, by_panel=True)))
    run("own labels, prior", list(as_prior(own, docs)))
    run("own labels, threshold 0.9", list(select(own, THRESHOLDS[0])))
    for threshold in THRESHOLDS:
        run(f"threshold {threshold}", list(select(labelled, threshold)))


if __name__ == "__main__":
    main()
