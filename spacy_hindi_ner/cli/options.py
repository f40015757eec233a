"""Options that several commands share. Use each as a parameter's default."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import spacy
import typer
from spacy.language import Language

from ..corpus.name_lists import read_name_list
from ..errors import InputError
from ..jobs.archive import Problems

SOME_SKIPPED = 3  # the exit status when there is output, but not for all of the input

PIPELINE = typer.Option(
    "hi_ner", "--pipeline", help="An installed pipeline, or a saved one's folder."
)
NAMES = typer.Option(
    [], "--names", metavar="[LABEL=]FILE", help="Your own list of names. May be repeated."
)
CLUES = typer.Option(
    [], "--clues", exists=True, help="Your own list of clue words, or a folder. May be repeated."
)
TEXTS = typer.Argument(..., metavar="FILE...", help="Raw text: files or folders.")
INPUTS = typer.Argument(
    None, metavar="[FILE]...", help="Files or folders. Without any, or with -, standard input."
)
OUTPUT = typer.Option(Path("-"), "--output", "-o", help="Where to write. - is standard output.")
FIELD = typer.Option("text", "--field", help="The field or column that holds the text.")
LAYOUT = typer.Option(None, "--from", help="The input's format, if its name does not tell.")
FORMAT = typer.Option(None, "--from", help="The input's format, if its content does not tell.")
RENAME = typer.Option(
    [], "--rename", metavar="OLD=NEW", help="Rename a label; OLD= drops it. May be repeated."
)
WORKERS = typer.Option(1, "--workers", min=1, help="How many processes to use.")
SCHEDULER = typer.Option(None, "--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")


def load_pipeline(name: str, names: Iterable[str] = (), clues: Iterable[Path] = ()) -> Language:
    """The pipeline that --pipeline, --names and --clues ask for."""
    try:
        nlp = spacy.load(name)
    except OSError as error:
        raise InputError(f"{name} is not an installed pipeline or a saved one's folder.") from error
    for label, entries in name_lists(names).items():
        _component(nlp, "hindi_gazetteer").add(label, entries)
    if clues := list(clues):
        _component(nlp, "hindi_clues").add_files(clues)
    return nlp


def name_lists(names: Iterable[str]) -> dict[str, list[str]]:
    """The names behind --names, by label."""
    lists: dict[str, list[str]] = {}
    for label, file in map(_label_and_file, names):
        for found_label, entries in read_name_list(file, label).items():
            lists.setdefault(found_label, []).extend(entries)
    return lists


def list_paths(names: Iterable[str], clues: Iterable[Path]) -> list[Path]:
    """The files behind --names and --clues, which are inputs too."""
    return [*(_label_and_file(argument)[1] for argument in names), *clues]


def renaming(arguments: Iterable[str]) -> dict[str, str]:
    if bad := [argument for argument in arguments if "=" not in argument]:
        raise InputError(f"--rename takes OLD=NEW, as in PER=PERSON, and not {bad[0]!r}.")
    return dict(argument.split("=", 1) for argument in arguments)


def finish(problems: Problems) -> None:
    if problems.count:
        typer.echo(f"hi-ner: finished, with problems in the input: {problems.count}", err=True)
        raise typer.Exit(SOME_SKIPPED)


def _label_and_file(argument: str) -> tuple[str | None, Path]:
    label, _, file = argument.partition("=")
    return (label, Path(file)) if file and not Path(argument).exists() else (None, Path(argument))


def _component(nlp: Language, name: str) -> Any:
    if not nlp.has_pipe(name):
        raise InputError(f"This pipeline has no {name} to take the list.")
    return nlp.get_pipe(name)
