"""hi-ner convert"""

from pathlib import Path

import typer

from ..corpus.formats import LABELLED_SUFFIXES, Format, output_format, read_all, write_labelled
from ..corpus.records import list_files
from ..jobs.archive import Problems
from . import options


def convert(
    inputs: list[Path] = typer.Argument(..., metavar="FILE...", help="Labelled files or folders."),
    output: Path = options.OUTPUT,
    to: Format | None = typer.Option(None, help="By default the output's suffix tells."),
    format: Format | None = options.FORMAT,
    field: str = options.FIELD,
    rename: list[str] = options.RENAME,
    pipeline: str = options.PIPELINE,
) -> None:
    """Write labelled text in another format. The output of `tag` counts as labelled."""
    problems, target = Problems(), output_format(output, to)
    files = list_files(inputs, LABELLED_SUFFIXES, problems)
    records = read_all(files, format, options.renaming(rename), problems, field)
    write_labelled(options.load_pipeline(pipeline), records, output, target, files)
    options.finish(problems)
