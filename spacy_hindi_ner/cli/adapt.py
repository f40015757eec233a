"""hi-ner adapt"""

from pathlib import Path

import typer

from ..corpus.files import output_directory
from ..corpus.records import Layout, Unit
from ..learning import corpus_names
from ..learning.train import save
from . import corpus_options, options


def adapt(
    inputs: list[Path] | None = options.INPUTS,
    output: Path = typer.Option(..., "--output", "-o", help="The folder for the new pipeline."),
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
    """Save a pipeline that is refitted to the statistics of an unlabelled corpus."""
    archive = corpus_options.open_corpus(inputs, field, per, layout, workers, scheduler)
    with output_directory(output, [*archive.files, *dev, Path(pipeline)]) as folder:
        nlp = options.load_pipeline(pipeline)
        corpus_names.find_global(nlp)  # to fail before the slow work
        threshold = corpus_options.choose_threshold(nlp, measure, threshold, dev)
        corpus_names.adapt(nlp, corpus_options.count_corpus(nlp, archive), measure, threshold)
        save(nlp, folder)
    typer.echo(f"Saved {output}. Load it with spacy.load({str(output)!r}).", err=True)
    options.finish(archive.problems)
