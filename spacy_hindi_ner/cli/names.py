"""hi-ner names"""

from pathlib import Path

import typer

from ..corpus.decoding import STANDARD_STREAM, suffix_of
from ..corpus.files import output_file
from ..corpus.records import Layout, Unit
from ..corpus.tables import TableWriter
from ..learning.corpus_names import Name, rank
from . import corpus_options, options


def names(
    inputs: list[Path] | None = options.INPUTS,
    output: Path = options.OUTPUT,
    top: int | None = typer.Option(None, min=1, help="Print only this many names."),
    measure: corpus_options.Measure = corpus_options.MEASURE,
    threshold: float | None = corpus_options.THRESHOLD,
    dev: list[Path] = corpus_options.DEV,
    layout: Layout | None = options.LAYOUT,
    field: str = options.FIELD,
    per: Unit | None = corpus_options.PER,
    pipeline: str = options.PIPELINE,
    workers: int = options.WORKERS,
    scheduler: str | None = options.SCHEDULER,
) -> None:
    """Rank the probable names of an unlabelled corpus, as TSV or CSV."""
    archive = corpus_options.open_corpus(inputs, field, per, layout, workers, scheduler)
    with output_file(output, [*archive.files, *dev]) as text:
        nlp = options.load_pipeline(pipeline)
        threshold = corpus_options.choose_threshold(nlp, measure, threshold, dev)
        ranked = rank(nlp, corpus_options.count_corpus(nlp, archive), measure, threshold)
        format = "csv" if suffix_of(output) == ".csv" else "tsv"
        table = TableWriter(text, format, output != STANDARD_STREAM)
        table.start(Name._fields)
        table.write(name._asdict() for name in ranked[:top])
    options.finish(archive.problems)
