"""What hi-ner names and hi-ner adapt share."""

from pathlib import Path
from typing import Literal

import typer
from spacy.language import Language

from ..corpus.counts import Counts
from ..corpus.decoding import STANDARD_STREAM
from ..corpus.formats import read_docs
from ..corpus.records import Layout, Record, Unit, list_corpus, texts_of
from ..errors import InputError
from ..jobs.archive import Archive, Problems
from ..learning import corpus_names

Measure = Literal["ridf", "rf", "idf", "gain", "x_prime"]

PER = typer.Option(
    None, help="What one document is in plain text. By default a file in a folder, else a line."
)
MEASURE = typer.Option("ridf", help="What scores a word.")
THRESHOLD = typer.Option(None, help="List nouns that score above it. By default it is estimated.")
DEV = typer.Option([], help="Labelled documents to tune the threshold on.")


def open_corpus(
    inputs: list[Path] | None,
    field: str,
    per: Unit | None,
    layout: Layout | None,
    workers: int,
    scheduler: str | None,
) -> Archive:
    problems = Problems()
    corpus = list_corpus(inputs or [STANDARD_STREAM], per, problems)
    files = [file for file, _ in corpus]
    return Archive(files, problems, field, dict(corpus), layout, workers, scheduler)


def choose_threshold(
    nlp: Language, measure: str, threshold: float | None, dev: list[Path]
) -> float | None:
    if dev and threshold is not None:
        raise InputError("Give --threshold or --dev, and not both.")
    return corpus_names.Tuning(nlp, read_docs(nlp, dev)).threshold(measure) if dev else threshold


def count_corpus(nlp: Language, archive: Archive) -> Counts:
    return corpus_names.merge(archive.map(_count, nlp, archive.records(nlp.lang or "")))


def _count(nlp: Language, records: list[Record]) -> Counts:
    return corpus_names.count(nlp, texts_of(records))
