"""hi-ner ask and hi-ner learn"""

from pathlib import Path

import numpy as np
import typer
from spacy.language import Language

from ..corpus.files import output_directory, read_texts
from ..corpus.formats import output_format, read_docs, write_labelled
from ..learning.active.choice import Strategy, choose
from ..learning.active.pool import Pool
from ..learning.active.queue import Queue
from ..learning.active.refine import refine
from ..learning.committee import MOST_WORDS, Committee
from ..learning.train import save
from ..learning.word_corpus import FOLDS, raw_docs
from ..pipeline.labels import check_labels
from ..pipeline.tagger import find_tagger
from . import options

_TEXTS = typer.Argument(..., metavar="FILE...", help="Raw text: files or folders.")
_QUEUE = typer.Option(..., "--queue", help="The file of questions and answers.")
_LABELLED = typer.Option(False, "--labelled", help="The files are a labelled corpus to clean.")


def ask(
    texts: list[Path] = _TEXTS,
    path: Path = _QUEUE,
    count: int = typer.Option(200, "--count", "-n", min=1, help="How many questions."),
    strategy: Strategy = typer.Option("committee", help="What makes a span doubtful."),
    labelled: bool = _LABELLED,
    fold: int | None = typer.Option(
        None, min=1, max=FOLDS, help="Ask about this tenth only, and train on the rest."
    ),
    label: list[str] = typer.Option([], help="Ask about this label only. May be repeated."),
    committee_words: int = typer.Option(MOST_WORDS, min=1000, help="The committee's sample."),
    pipeline: str = options.PIPELINE,
) -> None:
    """Add questions about the most doubtful spans to a queue, which is made if need be."""
    nlp = options.load_pipeline(pipeline)
    if not labelled:
        check_labels(nlp, label)
    pool = _pool(nlp, texts, Queue.open_or_start(path), labelled)
    committee = Committee(pool.corpus, find_tagger(nlp).word_table, committee_words)
    seed, part = len(pool.queue.questions), fold and fold - 1
    questions = choose(pool, committee, strategy, count, part, label, seed)
    pool.queue.add(questions, pool.corpus.tag_set.labels)
    typer.echo(f"Questions added: {len(questions)}. Next: hi-ner annotate {path}", err=True)


def learn(
    texts: list[Path] = _TEXTS,
    path: Path = _QUEUE,
    output: Path = typer.Option(..., "--output", "-o", help="The folder for the new pipeline."),
    labelled: bool = _LABELLED,
    corrected: Path | None = typer.Option(None, help="Also write the text with its new labels."),
    pipeline: str = options.PIPELINE,
) -> None:
    """Train a pipeline further on a queue's answers, and on its own labels of the text."""
    queue, format = Queue(path), output_format(corrected) if corrected else None
    with output_directory(output, [*texts, path]) as folder:
        nlp = options.load_pipeline(pipeline)
        pool = _pool(nlp, texts, queue, labelled)
        if corrected:
            write_labelled(nlp, pool.records(), corrected, format, [*texts, path])
        tagger = find_tagger(nlp)
        tagger.set_decoder(refine(pool), seen=np.fromiter(tagger.seen_names, np.uint64))
        nlp.meta.pop("performance", None)  # The scores were the old tagger's.
        save(nlp, folder)
    typer.echo(f"Saved {output}. Load it with spacy.load({str(output)!r}).", err=True)


def _pool(nlp: Language, texts: list[Path], queue: Queue, labelled: bool) -> Pool:
    docs = read_docs(nlp, texts) if labelled else raw_docs(nlp, read_texts(texts))
    return Pool(nlp, docs, queue, labelled)
