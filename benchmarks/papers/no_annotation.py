"""Scores the stages of the label-free run, and then the three ways of choosing queries.

    python benchmarks/papers/no_annotation.py stages INPUTS PIPELINE TEST --base BASE
    python benchmarks/papers/no_annotation.py queries TRAIN PIPELINE TEST --save training/active

Scores are for PERSON and LOCATION together. HiNER's training labels stand in for the person.
"""

import argparse
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import common
import spacy
from common import Figures, Results
from curves import write_plot
from spacy.language import Language
from spacy.vocab import Vocab

from spacy_hindi_ner.corpus.docbin import read_docbin
from spacy_hindi_ner.corpus.files import output_directory, read_texts
from spacy_hindi_ner.corpus.formats import read_all
from spacy_hindi_ner.corpus.labelled import ANNOTATED, Labelled, from_doc
from spacy_hindi_ner.corpus.name_lists import read_name_list
from spacy_hindi_ner.learning.active.choice import choose
from spacy_hindi_ner.learning.active.pool import Pool
from spacy_hindi_ner.learning.active.queue import Answer, Question, Queue
from spacy_hindi_ner.learning.active.refine import refine
from spacy_hindi_ner.learning.bootstrapping.bootstrap import Bootstrap, label_free_pipeline
from spacy_hindi_ner.learning.committee import MEMBERS, Committee
from spacy_hindi_ner.learning.train import save
from spacy_hindi_ner.learning.word_corpus import raw_docs
from spacy_hindi_ner.models.decoder import Decoder
from spacy_hindi_ner.pipeline.tagger import find_tagger

SCORED = ("PERSON", "LOCATION")
STRATEGIES = ("committee", "confidence", "random")


def evaluate(nlp: Language, decoder: Decoder, gold: Sequence[Labelled]) -> Figures:
    find_tagger(nlp).set_decoder(decoder)
    return common.evaluate(nlp, gold, labels=SCORED)


def stages(args: argparse.Namespace) -> None:
    """The run is over, and its checkpoints hold the corpus as it was after each stage."""
    nlp, folder = label_free_pipeline(args.base), Path(f"{args.pipeline}-checkpoints")
    texts, names = read_texts([args.input / "raw.jsonl"]), read_name_list(args.input / "names")
    score_stages(Bootstrap(nlp, texts, names, folder), args)


def score_stages(run: Bootstrap, args: argparse.Namespace) -> None:
    gold, results = read_all([args.test]), Results(args.metrics / "no_annotation.json")
    by_stage = run.stages()
    for stage in "patterns", "rounds":
        tags = by_stage[stage]
        decoders = run.committee.train(tags, run.confident(tags))
        for member, decoder in zip(MEMBERS, decoders, strict=True):
            results.add(f"{stage}, {member}", evaluate(run.nlp, decoder, gold))
    seeded = run.final_decoder(by_stage["patterns"])
    results.add("patterns, network", evaluate(run.nlp, seeded, gold))
    saved = spacy.load(args.pipeline)
    results.add("rounds, network", evaluate(saved, find_tagger(saved).decoder, gold))


class Oracle:
    """Answers as `hi-ner annotate` lets a person: with one name and its edges, or with none."""

    def __init__(self, records: Sequence[Labelled], labels: Sequence[str]) -> None:
        self._records, self._labels = {record.text: record for record in records}, labels

    def __call__(self, question: Question) -> Answer:
        around = question.before + question.text + question.after
        whole = around if around in self._records else next(t for t in self._records if around in t)
        record = self._records[whole]
        at = record.text.index(around) + len(question.before)

        def shared(span: tuple[int, int, str]) -> int:
            return min(span[1], question.end) - max(span[0], question.start)

        spans = (
            (max(start - at, 0), min(end - at, len(question.text)), label)
            for start, end, label in record.spans
            if label in self._labels
        )
        best = max(spans, key=shared, default=None)
        if best and shared(best) > 0:
            return Answer(best[0], best[1], [best])
        return Answer(question.start, question.end)


def hiner_sentences(path: Path) -> list[Labelled]:
    return [from_doc(doc) for doc in read_docbin(path, Vocab()) if ANNOTATED not in doc.user_data]


def rounds(
    pool: Pool, committee: Committee, oracle: Oracle, strategy: str, count: int, size: int
) -> Iterator[Decoder]:
    """What a user does with hi-ner ask, annotate and learn."""
    queue = pool.queue
    for _ in range(count):
        questions = choose(pool, committee, strategy, size, None, SCORED, len(queue.questions))
        queue.add(questions, pool.corpus.tag_set.labels)
        queue.answer({number: oracle(queue.questions[number]) for number in queue.waiting()})
        pool.use(refine(pool))
        yield pool.decoder


def queries(args: argparse.Namespace) -> None:
    gold, results = read_all([args.test]), Results(args.metrics / "active.json")
    nlp, records = spacy.load(args.pipeline), hiner_sentences(args.input)
    tagger, docs = find_tagger(nlp), raw_docs(nlp, (record.text for record in records))
    first, oracle = tagger.decoder, Oracle(records, tagger.labels)
    results.add("0", evaluate(nlp, first, gold))
    curves = {strategy: [(0, results.rows["0"]["f1"])] for strategy in STRATEGIES}
    with tempfile.TemporaryDirectory() as folder:
        queues = [Queue.open_or_start(Path(folder, strategy)) for strategy in STRATEGIES]
        pool = Pool(nlp, docs, queues[0], labelled=False)
        committee = Committee(pool.corpus, tagger.word_table)
        for strategy, pool.queue in zip(STRATEGIES, queues, strict=True):
            pool.use(first)
            size = args.queries // args.rounds
            for decoder in rounds(pool, committee, oracle, strategy, args.rounds, size):
                figures, asked = evaluate(nlp, decoder, gold), len(pool.queue.questions)
                results.add(f"{strategy}, {asked}", figures)
                curves[strategy].append((asked, figures["f1"]))
            if strategy == "committee":
                with output_directory(args.save) as pipeline:
                    save(nlp, pipeline)
    write_plot(curves, "Queries", "F1, PERSON and LOCATION", args.plot)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("step", choices=["stages", "queries"])
    for name in "input", "pipeline", "test":
        parser.add_argument(name, type=Path)
    parser.add_argument("--base", default="hi_ner")
    parser.add_argument("--metrics", type=Path, default=Path("metrics"))
    parser.add_argument("--save", type=Path, default=Path("training/active"))
    parser.add_argument("--plot", type=Path, default=Path("docs/images/queries.svg"))
    parser.add_argument("--queries", type=int, default=2600)
    parser.add_argument("--rounds", type=int, default=10)
    args = parser.parse_args()
    {"stages": stages, "queries": queries}[args.step](args)


if __name__ == "__main__":
    main()
