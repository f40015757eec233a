"""hi-ner evaluate"""

import json
from pathlib import Path

import typer

from ..corpus.decoding import STANDARD_STREAM
from ..corpus.files import output_file
from ..corpus.formats import Format, read_all
from ..errors import InputError
from ..jobs.archive import Problems
from ..jobs.evaluate import as_dict, describe, evaluate_pipeline, table
from ..pipeline.labels import known_labels
from . import options


def evaluate(
    inputs: list[Path] = typer.Argument(..., metavar="FILE...", help="Labelled files or folders."),
    format: Format | None = options.FORMAT,
    field: str = options.FIELD,
    rename: list[str] = options.RENAME,
    errors: bool = typer.Option(False, "--errors", help="List every mistake too."),
    per_word: bool = typer.Option(False, "--per-word", help="Score name words, of any type."),
    as_json: bool = typer.Option(False, "--json", help="Print the scores as JSON."),
    pipeline: str = options.PIPELINE,
    names: list[str] = options.NAMES,
    clues: list[Path] = options.CLUES,
) -> None:
    """Print precision, recall and F1 by label, and for seen and unseen names."""
    problems = Problems()
    gold = read_all(inputs, format, options.renaming(rename), problems, field)
    if not any(record.spans for record in gold):
        raise InputError("There are no labelled entities to score against.")
    nlp = options.load_pipeline(pipeline, names, clues)
    scores = evaluate_pipeline(nlp, gold, per_word)
    mistakes = [describe(mistake) for mistake in scores.mistakes if errors]
    with output_file(STANDARD_STREAM) as output:  # UTF-8, whatever the locale
        if as_json:
            report = {**as_dict(scores), **({"errors": mistakes} if errors else {})}
            print(json.dumps(report, ensure_ascii=False), file=output)
        else:
            rows = ("\t".join(mistake.values()) for mistake in mistakes)
            print(*rows, *table(scores), sep="\n", file=output)
    if scores.unscored:
        counts = ", ".join(f"{label} ({n})" for label, n in scores.unscored.most_common())
        typer.echo(f"Found but not scored, as the input never uses the label: {counts}", err=True)
    if strange := sorted(scores.by_label.keys() - known_labels(nlp) - {"NAME"}):
        typer.echo(f"The pipeline has no label {', '.join(strange)}. See --rename.", err=True)
    options.finish(problems)
