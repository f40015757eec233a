"""The hi-ner command. Each module here adds its commands to `app`."""

import logging
import sys

import typer

from ..errors import InputError, MissingExtraError

app = typer.Typer(
    help="Hindi named entities.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def main() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("spacy_hindi_ner").setLevel(logging.INFO)
    try:
        app()
    except (InputError, MissingExtraError) as error:
        sys.exit(f"hi-ner: {error}")
