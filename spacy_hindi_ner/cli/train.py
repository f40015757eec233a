"""hi-ner train"""

from pathlib import Path

import srsly
import typer

from ..corpus.files import output_directory, read_texts
from ..corpus.formats import Format, read_docs
from ..errors import InputError
from ..learning import train as training
from ..learning.self_training import Confidence, as_prior, label_raw, select
from . import options


def train(
    inputs: list[Path] = typer.Argument(..., metavar="FILE...", help="Labelled files or folders."),
    output: Path = typer.Option(..., "--output", "-o", help="The folder for the new pipeline."),
    config: str = typer.Option("resume", help="A config file, or the name of one of ours."),
    base: str | None = typer.Option(None, help="The pipeline to build on, if not the config's."),
    dev: list[Path] = typer.Option([], help="Held-out labelled text, to calibrate confidences."),
    raw: list[Path] = typer.Option([], help="Unlabelled text to learn from as well."),
    confidence: Confidence = typer.Option("window", help="What weighs labels of raw text."),
    threshold: float | None = typer.Option(
        None, min=0, max=1, help="Select raw sentences this confident, in place of weighing all."
    ),
    settings: list[str] = typer.Option(
        [], "--set", metavar="KEY=VALUE", help="Override a value of the config. May be repeated."
    ),
    format: Format | None = options.FORMAT,
) -> None:
    """Train a pipeline. By default it is the released one, taught your labels as well."""
    if threshold is not None and not raw:
        raise InputError("--threshold selects among raw sentences, so it needs --raw.")
    overrides = dict(map(_setting, settings)) | ({"paths.base": base} if base else {})
    with output_directory(output, [*inputs, *dev, *raw, *([Path(base)] if base else [])]) as folder:
        nlp = training.create(config, overrides)
        docs, held_out = read_docs(nlp, inputs, format), read_docs(nlp, dev, format)
        texts = list(read_texts(raw))
        training.train(nlp, docs)
        if raw:
            more = label_raw(nlp, docs, texts, confidence)
            more = as_prior(more) if threshold is None else select(more, threshold)
            training.train(nlp, [*docs, *more])
        if held_out:
            training.calibrate(nlp, held_out)
        training.save(nlp, folder)
    typer.echo(f"Saved {output}. Load it with spacy.load({str(output)!r}).", err=True)


def _setting(argument: str) -> tuple[str, object]:
    key, equals, value = argument.partition("=")
    if not equals:
        raise InputError(f"--set takes KEY=VALUE, as in paths.base=hi_ner, and not {argument!r}.")
    try:
        return key, srsly.json_loads(value)
    except ValueError:
        return key, value
