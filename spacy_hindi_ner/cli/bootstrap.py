"""hi-ner bootstrap"""

from pathlib import Path

import typer

from ..corpus.files import output_directory, read_texts
from ..corpus.formats import read_all
from ..errors import InputError
from ..learning.bootstrapping.bootstrap import MOST_ROUNDS, Bootstrap, label_free_pipeline
from ..learning.committee import MOST_WORDS
from ..learning.train import save
from . import options


def bootstrap(
    texts: list[Path] = options.TEXTS,
    output: Path = typer.Option(..., "--output", "-o", help="The folder for the new pipeline."),
    field: str = options.FIELD,
    names: list[str] = options.NAMES,
    clues: list[Path] = options.CLUES,
    dev: list[Path] = typer.Option([], help="Labelled text, used only to stop the rounds."),
    base: str = typer.Option("hi_ner", help="Lends its word table, parts of speech and clues."),
    rounds: int = typer.Option(MOST_ROUNDS, min=0, help="The most rounds of adding sentences."),
    committee_words: int = typer.Option(MOST_WORDS, min=1000, help="The committee's sample."),
) -> None:
    """Train a pipeline from raw text and name lists alone. A stopped run resumes."""
    if not names:
        raise InputError("Give at least one list, as in --names PERSON=people.txt")
    lists = options.name_lists(names)
    inputs = [*texts, *dev, *options.list_paths(names, clues), Path(base)]
    with output_directory(output, inputs) as folder:
        nlp = label_free_pipeline(base)
        nlp.get_pipe("hindi_clues").add_files(clues)  # type: ignore[attr-defined]
        held_out = read_all(dev) if dev else []
        checkpoints = Path(f"{output.resolve()}-checkpoints")
        raw = read_texts(texts, field)
        run = Bootstrap(nlp, raw, lists, checkpoints, held_out, committee_words)
        save(run.run(rounds), folder)
    typer.echo(f"Saved {output}. Load it with spacy.load({str(output)!r}).", err=True)
