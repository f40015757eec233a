"""hi-ner ask and hi-ner learn"""

from pathlib import Path

import numpy as np
import typer
from spacy.language import Language
from spacy.tokens import Doc

from ..corpus.files import output_directory, read_texts, refuse_inputs
from ..corpus.formats import output_format, read_docs, write_labelled
from ..corpus.renaming import align_labels
from ..errors import InputError
from ..learning.active.choice import Strategy, choose
from ..learning.active.pool import Pool
from ..learning.active.queue import Queue
from ..learning.active.refine import refine
from ..learning.committee import MOST_WORDS, Committee
from ..learning.train import save
from ..learning.word_corpus import FOLDS, raw_docs
from ..pipeline.tagger import find_tagger
from . import options

_QUEUE = typer.Option(..., "--queue", help="The file of questions and answers.")
_LABELLED = typer.Option(False, "--labelled", help="The files are a labelled corpus to clean.")


def ask(
    texts: list[Path] = options.TEXTS,
    path: Path = _QUEUE,
    count: int = typer.Option(200, "--count", "-n", min=1, help="How many questions."),
    strategy: Strategy = typer.Option("committee", help="What makes a span doubtful."),
    labelled: bool = _LABELLED,
    fold: int | None = typer.Option(
        None, min=1, max=FOLDS, help="Ask about this tenth only, and train on the rest."
    ),
    label: list[str] = typer.Option([], help="Ask about this label only. May be repeated."),
    committee_words: int = typer.Option(MOST_WORDS, min=1000, help="The committee's sample."),
    field: str = options.FIELD,
    rename: list[str] = options.RENAME,
    pipeline: str = options.PIPELINE,
) -> None:
    """Add questions about the most doubtful spans to a queue, which is made if need be."""
    nlp = options.load_pipeline(pipeline)
    known = {*find_tagger(nlp).labels, *(Queue(path).labels if path.exists() else ())}
    docs = _read(nlp, texts, labelled, field, rename, known)
    known.update(ent.label_ for doc in docs for ent in doc.ents)
    if unknown := sorted(set(label) - known):
        raise InputError(
            f"There is no label {', '.join(unknown)} to ask about, only: {', '.join(sorted(known))}"
        )
    pool = Pool(nlp, docs, Queue.open_or_start(path), labelled)
    committee = Committee(pool.corpus, find_tagger(nlp).word_table, committee_words)
    seed, part = len(pool.queue.questions), fold and fold - 1
    questions = choose(pool, committee, strategy, count, part, label, seed)
    pool.queue.add(questions, pool.corpus.tag_set.labels)
    typer.echo(f"Questions added: {len(questions)}. Next: hi-ner annotate {path}", err=True)


def learn(
    texts: list[Path] = options.TEXTS,
    path: Path = _QUEUE,
    output: Path = typer.Option(..., "--output", "-o", help="The folder for the new pipeline."),
    labelled: bool = _LABELLED,
    corrected: Path | None = typer.Option(None, help="Also write the text with its new labels."),
    field: str = options.FIELD,
    rename: list[str] = options.RENAME,
    pipeline: str = options.PIPELINE,
) -> None:
    """Train a pipeline further on a queue's answers, and on its own labels of the text."""
    queue, format = Queue(path), output_format(corrected) if corrected else None
    inputs = [*texts, path, Path(pipeline)]
    if corrected:
        refuse_inputs([corrected], inputs)
        if corrected.is_dir() or corrected.resolve() == output.resolve():
            raise InputError(f"--corrected needs a file of its own, and {corrected} is a folder.")
    with output_directory(output, inputs) as folder:
        nlp = options.load_pipeline(pipeline)
        tagger = find_tagger(nlp)
        docs = _read(nlp, texts, labelled, field, rename, {*tagger.labels, *queue.labels})
        pool = Pool(nlp, docs, queue, labelled)
        tagger.set_decoder(refine(pool), seen=np.fromiter(tagger.seen_names, np.uint64))
        nlp.meta.pop("performance", None)  # The scores were the old tagger's.
        save(nlp, folder)
        if corrected:  # last, so that a failure leaves neither output
            write_labelled(nlp, pool.records(), corrected, format, inputs)
    typer.echo(f"Saved {output}. Load it with spacy.load({str(output)!r}).", err=True)


def _read(
    nlp: Language, paths: list[Path], labelled: bool, field: str, rename: list[str], known: set[str]
) -> list[Doc]:
    if not labelled:
        if rename:
            raise InputError("Raw text has no labels to rename, so --rename needs --labelled.")
        return raw_docs(nlp, read_texts(paths, field))
    docs = read_docs(nlp, paths, field=field)
    align_labels(docs, known, options.renaming(rename))
    return docs
