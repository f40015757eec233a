"""The hi-ner command. Each subcommand is a plain function in a module of its own."""

import logging
import signal
import sys
from collections.abc import Callable

import typer

from ..errors import InputError, MissingExtraError
from .active import ask, learn
from .adapt import adapt
from .annotate import annotate
from .bootstrap import bootstrap
from .build import build
from .convert import convert
from .evaluate import evaluate
from .harvest import harvest
from .names import names
from .queue import export_queue, import_answers
from .redact import redact
from .tag import tag
from .train import train

COMMANDS: list[Callable[..., None]] = [
    tag,
    redact,
    train,
    evaluate,
    convert,
    names,
    adapt,
    harvest,
    bootstrap,
    ask,
    annotate,
    export_queue,
    import_answers,
    learn,
]

app = typer.Typer(
    help="Hindi named entities.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in COMMANDS:
    app.command()(command)
app.add_typer(build, name="build")


def main() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("spacy_hindi_ner").setLevel(logging.INFO)
    # As an exception, so that unfinished output is removed and workers are stopped.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app()
    except (InputError, MissingExtraError, OSError) as error:
        sys.exit(f"hi-ner: {error}")
