"""Gupta and Bhattacharyya (2010): the five measures, NGI, and CLGIN within and across genres."""

from pathlib import Path

import spacy
import typer
from common import Results, evaluate, fit
from spacy.language import Language

from spacy_hindi_ner.corpus.counts import MEASURES
from spacy_hindi_ner.corpus.formats import read_all
from spacy_hindi_ner.corpus.labelled import Labelled, to_doc
from spacy_hindi_ner.corpus.score import UNTYPED
from spacy_hindi_ner.learning.corpus_names import Tuning, count, find_global
from spacy_hindi_ner.learning.train import create
from spacy_hindi_ner.models.name_list import name_list
from spacy_hindi_ner.models.name_words import HEURISTICS
from spacy_hindi_ner.pipeline.tagger import find_tagger

NAME_TAGS = ("NEP", "NEL", "NEO", "NETO")  # people, places, organisations and titles of works
# The rows of the paper's Table 4.
STEPS = [
    ("clusters",),
    ("lexicon",),
    ("clusters", "suffixes"),
    ("lexicon", "suffixes"),
    ("lexicon", "suffixes", "phrases"),
    HEURISTICS,
]
TAGGER = "initialize.components.hindi_tagger"
Corpus = list[Labelled]


def read_books(folder: Path) -> tuple[Corpus, Corpus, Corpus]:
    """Three in four social science texts, the rest of those, and the texts of other genres."""
    social: Corpus = []
    others: Corpus = []
    for record in read_all([folder]):
        header, _, text = record.text.partition("\n")  # in English, naming the genre
        cut = len(header) + 1
        names = [(s, e) for s, e, tag in record.spans if s >= cut and tag.upper() in NAME_TAGS]
        book = Labelled(text, [(start - cut, end - cut, UNTYPED) for start, end in names])
        # One header has lost its first letter.
        (social if "ocial sciences" in header[:20].lower() else others).append(book)
    return [book for i, book in enumerate(social) if i % 4], social[::4], others


def ngi(base: str, dev: Corpus, test: Corpus, name: str, results: Results, steps: bool) -> None:
    """The list is made from the test texts alone, with a threshold from `dev` or from no labels."""
    nlp = spacy.load(base, disable=["hindi_clues", "hindi_gazetteer", "hindi_tagger"])
    table, counts = find_tagger(nlp).word_table, count(nlp, (r.text for r in test))
    tuning = Tuning(nlp, [to_doc(nlp, record) for record in dev])
    ablation = [*((m, ()) for m in MEASURES), *(("ridf", step) for step in STEPS)]
    for measure, heuristics in ablation if steps else ablation[-1:]:
        threshold = tuning.threshold(measure, heuristics)
        find_global(nlp).set_names(counts, name_list(counts, table, measure, threshold, heuristics))
        results.add(f"{name}: {' + '.join((measure, *heuristics))}", evaluate(nlp, test, "global"))
    find_global(nlp).fit(counts, table)
    results.add(f"{name}: NGI, threshold estimated", evaluate(nlp, test, "global"))


def compare(
    name: str,
    local: Language,
    both: Language,
    train: Corpus,
    tests: dict[str, Corpus],
    results: Results,
) -> None:
    """As in the paper, `both` lists the names of each corpus from that corpus alone."""

    def list_names(corpus: Corpus) -> None:
        find_global(both).fit(count(both, (record.text for record in corpus)), table)

    table = find_tagger(fit(local, train)).word_table
    list_names(train)
    decoder = find_tagger(fit(both, train)).decoder
    assert decoder
    recurrence = decoder.recurrence
    for test_name, test in tests.items():
        results.add(f"{test_name}: {name}, local only", evaluate(local, test))
        list_names(test)
        for row, decoder.recurrence in (("list", 0.0), ("list and document", recurrence)):
            results.add(f"{test_name}: {name}, {row}", evaluate(both, test))


def main(
    data: Path, bench: Path, base: str, output: Path = Path("metrics/global_information.json")
) -> None:
    results, paths = Results(output), {"paths.base": base}
    train, within, across = read_books(data / "gold/ijcnlp08")
    news_dev, news = (read_all([bench / f"news-names-{part}.jsonl.xz"]) for part in ("dev", "test"))
    tests = {"same genre": within, "other genres": across, "news": news}

    compare("MEMM", create("smemm", paths), create("clgin", paths), train, tests, results)

    ngi(base, news_dev, news, "news", results, steps=False)
    ngi(base, train, within, "same genre", results, steps=True)

    short = paths | {f"{TAGGER}.trainer.epochs": 5}
    # An empty list and no second look at a document leave the full tagger no global evidence.
    local = create("release", short | {f"{TAGGER}.recurrence": 0.0})
    local.replace_pipe("hindi_global", "hindi_global")
    compare("network", local, create("release", short), train, tests, results)


if __name__ == "__main__":
    typer.run(main)
