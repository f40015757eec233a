"""hi-ner build: the steps that project.yml runs to make the released pipeline."""

from collections.abc import Iterable
from pathlib import Path

import srsly
import typer
from spacy.tokens import Doc

from ..corpus.assets import verify
from ..corpus.docbin import read_docbin, write_docbin
from ..corpus.files import output_bytes, output_directory, output_file, read_lines, read_texts
from ..corpus.formats import read_all, read_docs
from ..corpus.name_lists import read_name_list
from ..corpus.public import read_corpora
from ..corpus.records import list_files
from ..errors import InputError
from ..learning.base.resources import build_base
from ..learning.distillation import augment, mining, silver, teacher
from ..learning.distillation.release import prepare_release
from ..learning.distillation.selection import select_sentences
from ..learning.distillation.subword_vectors import add_subword_vectors
from ..learning.train import save
from ..models.tags import TagSet
from ..text.tokenizer import blank
from . import options

build = typer.Typer(help="The steps that make the released pipeline.", no_args_is_help=True)
_OUTPUT = typer.Option(..., "--output", "-o")
_RAW = typer.Argument(..., metavar="CORPUS...", help="Raw text.")


@build.command()
def corpus(data: Path, output: Path = _OUTPUT, project: Path = Path("project.yml")) -> None:
    """Verify HiNER and IL-NER, and split them into training, development and test sets."""
    verify(project, data)
    for name, docs in read_corpora(blank(), data / "gold/hiner", data / "gold/ilner").items():
        _write(docs, output / f"{name}.spacy")


@build.command()
def resources(
    raw: list[Path] = _RAW,
    output: Path = _OUTPUT,
    lang: str = typer.Option("hi"),
    prose: list[Path] = typer.Option([], help="General prose for the lexicon; else the corpus."),
    treebank: Path | None = typer.Option(None, help="CoNLL-U with parts of speech."),
    names: Path | None = typer.Option(None, help="The data folder with the public name lists."),
    harvested: Path | None = typer.Option(None, help="The output of hi-ner harvest."),
) -> None:
    """Make a base pipeline from raw text: word tables, name lists and corpus statistics."""
    if harvested and not names:
        raise InputError("--harvested is weighed against the public lists, so it needs --names.")
    with output_directory(output, raw) as folder:
        save(build_base(raw, lang, prose, treebank, names, harvested), folder)


@build.command()
def teach(
    labelled: Path,
    output: Path = _OUTPUT,
    model: str = teacher.Recipe.model,
    layers: int = teacher.Recipe.layers,
    epochs: float = teacher.Recipe.epochs,
) -> None:
    """Fine-tune the transformer that will label raw text. Run it again to resume."""
    docs, recipe = read_docs(blank(), [labelled]), teacher.Recipe(model, layers, epochs=epochs)
    teacher.Teacher(recipe, TagSet.from_docs(docs)).fit(docs, output)


@build.command()
def select(
    raw: list[Path] = _RAW,
    output: Path = _OUTPUT,
    words: int = typer.Option(2_600_000, help="About how many words to choose."),
    held_out: list[Path] = typer.Option([], help="Labelled files that must stay unseen."),
    pipeline: str = options.PIPELINE,
) -> None:
    """Choose the raw sentences from which the pipeline would learn most."""
    unseen = (record.text for path in held_out for record in read_all([path]))
    chosen = select_sentences(options.load_pipeline(pipeline), list_files(raw), words, unseen)
    with output_file(output, raw) as file:
        file.writelines(f"{sentence}\n" for sentence in chosen)


@build.command()
def label(
    sentences: Path,
    output: Path = _OUTPUT,
    teachers: list[Path] = typer.Option(..., "--teacher", exists=True, help="May be repeated."),
    pipeline: str = options.PIPELINE,
) -> None:
    """Label sentences with the teachers, in the pipeline's tokens. Run it again to resume."""
    nlp, texts = options.load_pipeline(pipeline), list(read_lines(sentences))
    folders = list(map(silver.parts_folder, teachers))
    for teacher_file, folder in zip(teachers, folders, strict=True):
        silver.ask_teacher(nlp, texts, teacher_file, folder)
    _write(silver.labelled_docs(nlp, texts, folders), output)


@build.command()
def lists(
    labelled: Path,
    raw: list[Path] = _RAW,
    output: Path = _OUTPUT,
    model: str = teacher.Recipe.model,
    pipeline: str = options.PIPELINE,
) -> None:
    """Give a base pipeline what the teacher knows of words: which are names, and their vectors."""
    with output_directory(output, [labelled, *raw]) as folder:
        nlp = options.load_pipeline(pipeline)
        add_subword_vectors(nlp, read_texts(raw), model)
        mining.extend(nlp, list(read_docbin(labelled, nlp.vocab)))
        save(nlp, folder)


@build.command()
def mix(
    gold: Path,
    model_labelled: Path,
    output: Path = _OUTPUT,
    names: Path = typer.Option(..., help="Name lists in Latin letters."),
) -> None:
    """Join both kinds of labelled text, and add copies with other names, and fragments."""
    nlp = blank()
    docs = read_docs(nlp, [gold]), list(read_docbin(model_labelled, nlp.vocab))
    _write(augment.mix(nlp, *docs, read_name_list(names)), output)


@build.command()
def release(
    pipeline: str,
    output: Path = _OUTPUT,
    meta: Path = typer.Option(..., help="The name, licence and sources."),
    scores: list[Path] = typer.Option([], help="Labelled files to score for meta.json."),
) -> None:
    """Copy a trained pipeline into the package, with its credits and scores."""
    with output_directory(output, [Path(pipeline)]) as folder:
        nlp = options.load_pipeline(pipeline)
        prepare_release(nlp, srsly.read_json(meta), {p.stem: read_all([p]) for p in scores})
        save(nlp, folder)


def _write(docs: Iterable[Doc], path: Path) -> None:
    with output_bytes(path) as file:
        write_docbin(docs, file)
