"""hi-ner export-queue and hi-ner import-answers"""

from pathlib import Path
from typing import Literal

import typer

from ..corpus.formats import read_all, write_labelled
from ..errors import InputError
from ..jobs.archive import Problems
from ..learning.active.queue import Queue
from ..text.tokenizer import blank
from . import options

_QUEUE = typer.Argument(..., metavar="QUEUE", help="From hi-ner ask.")


def export_queue(
    path: Path = _QUEUE,
    to: Literal["label-studio", "doccano", "prodigy"] = typer.Option(..., help="Which tool."),
    output: Path = options.OUTPUT,
) -> None:
    """Write the sentences that wait for an answer, pre-labelled, for an annotation tool."""
    tasks = Queue(path).tasks()
    if not tasks:
        raise InputError(f"{path} has no question that waits for an answer.")
    write_labelled(blank(), tasks, output, to, [path])


def import_answers(
    path: Path = _QUEUE,
    exports: list[Path] = typer.Argument(..., metavar="FILE...", help="The tool's exports."),
    rename: list[str] = options.RENAME,
) -> None:
    """Read an annotation tool's export back into the queue. Whole sentences count as checked."""
    queue, problems = Queue(path), Problems()
    count, strangers = queue.take_in(read_all(exports, None, options.renaming(rename), problems))
    for record in strangers:
        problems(InputError(f"{record.place}: is not a sentence of {path}."))
    typer.echo(f"Answers read: {count}. Still waiting: {len(queue.waiting())}.", err=True)
    options.finish(problems)
