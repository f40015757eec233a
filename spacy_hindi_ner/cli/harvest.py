"""hi-ner harvest"""

from contextlib import ExitStack
from pathlib import Path

import typer

from ..corpus.files import output_file, read_texts
from ..corpus.labelled import NAMES
from ..learning.base.harvest import harvest_names, load_system
from . import options


def harvest(
    texts: list[Path] = typer.Argument(..., exists=True, help="English text: files or folders."),
    output: Path = typer.Option(..., "--output", "-o", file_okay=False, help="Folder for lists."),
    first: str = typer.Option(
        "en_core_web_md", help="A spaCy pipeline or a Hugging Face token classifier."
    ),
    second: str = typer.Option("dslim/bert-base-NER", help="Another, which has to agree."),
    tries: int = typer.Option(2, min=1, help="How many sentences to read for each possible name."),
    field: str = options.FIELD,
) -> None:
    """Make name lists from English text, keeping the names on which two taggers agree."""
    with ExitStack() as stack:
        # Opened first, so that a folder that cannot be written fails before the slow work.
        files = {
            label: stack.enter_context(output_file(output / f"{label.lower()}.txt", texts))
            for label in NAMES
        }
        systems = load_system(first), load_system(second)
        lists = harvest_names(read_texts(texts, field), *systems, tries)
        for label, names in lists.items():
            files[label].writelines(f"{name}\n" for name in names)
    typer.echo(", ".join(f"{len(names):,} {label}" for label, names in lists.items()), err=True)
