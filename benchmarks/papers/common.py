"""What the papers' experiments share."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language

from spacy_hindi_ner.corpus.files import output_file
from spacy_hindi_ner.corpus.labelled import Labelled, to_doc
from spacy_hindi_ner.corpus.score import predict, score
from spacy_hindi_ner.learning.train import train

Figures = dict[str, float]


def fit(nlp: Language, records: Sequence[Labelled]) -> Language:
    return train(nlp, [to_doc(nlp, record) for record in records])


def evaluate(
    nlp: Language,
    gold: Sequence[Labelled],
    group: str | None = None,
    labels: Sequence[str] | None = None,
) -> Figures:
    """Score the entities, or a group of spans. Per word where NAME is the only gold label."""
    counts = score(gold, predict(nlp, gold, group), labels=labels).all
    return {name: round(100 * getattr(counts, name), 1) for name in ("precision", "recall", "f1")}


class Results:
    """Prints each result as it comes, and keeps them all in a JSON file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.rows: dict[str, Any] = {}

    def add(self, name: str, figures: Figures) -> None:
        print(name, json.dumps(figures), flush=True)
        self.rows[name] = figures
        with output_file(self.path) as file:
            json.dump(self.rows, file, indent=2)
