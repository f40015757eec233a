"""hi-ner train"""

from pathlib import Path

import srsly
import typer
from spacy.language import Language

from ..corpus.files import output_directory, read_texts
from ..corpus.formats import Format, read_docs
from ..corpus.renaming import align_labels
from ..errors import InputError
from ..learning import train as training
from ..learning.self_training import Confidence, as_prior, label_raw, select, uses_panel
from ..pipeline.tagger import find_tagger
from . import options


def train(
    inputs: list[Path] = typer.Argument(..., metavar="FILE...", help="Labelled files or folders."),
    output: Path = typer.Option(..., "--output", "-o", help="The folder for the new pipeline."),
    config: str = typer.Option("resume", help="A config file, or the name of one of ours."),
    base: str | None = typer.Option(None, help="The pipeline to build on, if not the config's."),
    dev: list[Path] = typer.Option([], help="Held-out labelled text, to calibrate confidences."),
    raw: list[Path] = typer.Option([], help="Unlabelled text to learn from as well."),
    field: str = typer.Option("text", help="The field or column that holds the text of --raw."),
    confidence: Confidence | None = typer.Option(
        None, help="What weighs labels of raw text. By default, what suits the labeller."
    ),
    threshold: float | None = typer.Option(
        None, min=0, max=1, help="Select raw sentences this confident, in place of weighing all."
    ),
    own_labels: bool = typer.Option(
        False, "--own-labels", help="A linear tagger labels --raw alone, without networks."
    ),
    settings: list[str] = typer.Option(
        [], "--set", metavar="KEY=VALUE", help="Override a value of the config. May be repeated."
    ),
    format: Format | None = options.FORMAT,
    rename: list[str] = options.RENAME,
) -> None:
    """Train a pipeline. By default it is the released one, taught your labels as well."""
    if threshold is not None and not raw:
        raise InputError("--threshold selects among raw sentences, so it needs --raw.")
    if field != "text" and not raw:
        raise InputError("--field names the text of --raw. For labelled files, see hi-ner convert.")
    renaming = options.renaming(rename)
    overrides = dict(map(_setting, settings)) | ({"paths.base": base} if base else {})
    bases = [Path(str(overrides["paths.base"]))] if "paths.base" in overrides else []
    with output_directory(output, [*inputs, *dev, *raw, *bases]) as folder:
        nlp = training.create(config, overrides)
        docs, held_out = read_docs(nlp, inputs, format), read_docs(nlp, dev, format)
        align_labels([*docs, *held_out], _resumed_labels(nlp), renaming)
        texts = list(read_texts(raw, field))
        training.train(nlp, docs)
        if raw:
            panel = uses_panel(nlp, own_labels)
            # A tagger's own marginals only tell it what it believes already.
            source = confidence or ("marginals" if panel and threshold is None else "window")
            found = list(label_raw(nlp, docs, texts, source, own_labels))
            more = as_prior(found, docs, panel) if threshold is None else select(found, threshold)
            training.train(nlp, [*docs, *more])
        if held_out:
            training.calibrate(nlp, held_out)
        training.save(nlp, folder)
    typer.echo(f"Saved {output}. Load it with spacy.load({str(output)!r}).", err=True)


def _resumed_labels(nlp: Language) -> tuple[str, ...]:
    """The labels that the tagger will have whatever it is taught: none if it starts afresh."""
    for settings in nlp.config.interpolate()["initialize"]["components"].values():
        if settings.get("resume"):
            base = settings.get("base")
            return find_tagger(options.load_pipeline(base) if base else nlp).labels
    return ()


def _setting(argument: str) -> tuple[str, object]:
    key, equals, value = argument.partition("=")
    if not equals:
        raise InputError(f"--set takes KEY=VALUE, as in paths.base=hi_ner, and not {argument!r}.")
    try:
        return key, srsly.json_loads(value)
    except ValueError:
        return key, value
