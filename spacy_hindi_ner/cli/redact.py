"""hi-ner redact"""

from pathlib import Path

import typer

from ..corpus.decoding import STANDARD_STREAM
from ..corpus.files import refuse_inputs
from ..corpus.records import Layout, Unit
from ..jobs.archive import Archive, Problems
from ..jobs.redact import plan_targets, redact_archive
from ..redact import MASK
from . import options


def redact(
    inputs: list[Path] | None = options.INPUTS,
    output: Path = typer.Option(
        STANDARD_STREAM, "--output", "-o", help="A file, or for several inputs a folder."
    ),
    layout: Layout | None = options.LAYOUT,
    field: list[str] = typer.Option(["text"], help="A field or column to mask. May be repeated."),
    per: Unit = typer.Option("file", help="What one document is in plain text."),
    label: list[str] = typer.Option(
        [], help="Mask this label in place of PERSON. May be repeated."
    ),
    threshold: float | None = typer.Option(
        None, help="Mask a word this likely to be a name. By default, the pipeline's own."
    ),
    mask: str = typer.Option(MASK, help="What takes a name's place."),
    pipeline: str = options.PIPELINE,
    names: list[str] = options.NAMES,
    clues: list[Path] = options.CLUES,
    workers: int = options.WORKERS,
    scheduler: str | None = options.SCHEDULER,
) -> None:
    """Mask people's names, or other entities. Some will be missed: read the result."""
    problems = Problems()
    targets = plan_targets(inputs or [STANDARD_STREAM], output, problems)
    refuse_inputs(targets.values(), options.list_paths(names, clues))
    archive = Archive(list(targets), problems, field[0], per, layout, workers, scheduler)
    nlp = options.load_pipeline(pipeline, names, clues)
    settings = {"labels": label or None, "threshold": threshold, "mask": mask}
    redact_archive(nlp, archive, list(targets.values()), field[1:], **settings)
    # A file in a legacy font comes out with all of its names.
    archive.problems.count += len(archive.not_hindi)
    options.finish(archive.problems)
