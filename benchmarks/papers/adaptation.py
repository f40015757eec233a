"""What hi-ner adapt gains on a labelled file, of which it is shown the texts alone."""

from pathlib import Path

import spacy
import typer
from common import Results, evaluate

from spacy_hindi_ner.corpus.formats import read_all
from spacy_hindi_ner.learning.corpus_names import adapt, count


def main(file: Path, pipeline: str = "hi_ner", output: Path = Path("metrics/adapt.json")) -> None:
    nlp, gold, results = spacy.load(pipeline), read_all([file]), Results(output)
    results.add("before", evaluate(nlp, gold))
    adapt(nlp, count(nlp, (record.text for record in gold)))
    results.add("adapted", evaluate(nlp, gold))


if __name__ == "__main__":
    typer.run(main)
