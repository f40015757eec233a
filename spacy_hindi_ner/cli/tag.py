"""hi-ner tag"""

from pathlib import Path

import typer

from ..corpus.decoding import STANDARD_STREAM
from ..corpus.files import refuse_inputs
from ..corpus.records import Layout, Unit, list_files
from ..jobs.archive import Archive, Problems
from ..jobs.tag import Output, tag_archive
from . import options


def tag(
    inputs: list[Path] | None = options.INPUTS,
    output: Path = options.OUTPUT,
    to: Output | None = typer.Option(None, help="By default the output's suffix, or else jsonl."),
    layout: Layout | None = options.LAYOUT,
    field: str = options.FIELD,
    per: Unit = typer.Option("line", help="What one document is in plain text."),
    label: list[str] = typer.Option([], help="Keep this label only. May be repeated."),
    min_confidence: float = typer.Option(0.0, min=0, max=1, help="Drop less certain entities."),
    pipeline: str = options.PIPELINE,
    names: list[str] = options.NAMES,
    clues: list[Path] = options.CLUES,
    workers: int = options.WORKERS,
    scheduler: str | None = options.SCHEDULER,
) -> None:
    """Find the entities in text, JSON Lines, CSV or TSV."""
    problems = Problems()
    files = list_files(inputs or [STANDARD_STREAM], on_error=problems)
    refuse_inputs([output], options.list_paths(names, clues))
    archive = Archive(files, problems, field, per, layout, workers, scheduler)
    nlp = options.load_pipeline(pipeline, names, clues)
    tag_archive(nlp, archive, output, to, label, min_confidence)
    options.finish(archive.problems)
