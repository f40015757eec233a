"""Time each interface of the released pipeline, beside its peers and its ceiling, in one run.

    python benchmarks/speed.py corpus/train.spacy TEXT... [--peer SPACY_NER_FOLDER]

TEXT is any corpus or labelled file that the pipeline's tables were not built from. Every
figure comes from a fresh process, so no cache is warm, and BLAS has one thread.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import spacy

from spacy_hindi_ner.corpus.files import read_texts
from spacy_hindi_ner.corpus.formats import read_docs
from spacy_hindi_ner.text.tokenizer import blank

PEER_WORDS = 40_000
SIZES = {"tweets": 25, "articles": 400, "books": 100_000}  # words a text


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def read_all(docs: Iterable[Any]) -> int:
    return sum(len(doc.ents) for doc in docs)


def in_python(name: str, texts: list[str], how: str, listed: int = 0) -> float:
    """Seconds for the texts: through `pipe`, one `call` each, or only making the `docs`."""
    nlp = spacy.load(name)
    if listed:
        nlp.get_pipe("hindi_gazetteer").add("LISTED", made_up_names(listed))
    ways = {
        "pipe": lambda: nlp.pipe(texts, batch_size=None if name == "hi_ner" else 16),
        "call": lambda: map(nlp, texts),
        "docs": lambda: map(nlp.make_doc, texts),
    }
    return seconds(lambda: read_all(ways[how]()))


def loading(name: str) -> float:
    return seconds(lambda: spacy.load(name))


def crfsuite(labelled: Path, texts: list[str]) -> float:
    """A plain sklearn-crfsuite tagger, from text to tags. Its accuracy does not matter here."""
    import sklearn_crfsuite

    def features(words: list[str]) -> list[list[str]]:
        padded = ["", "", *words, "", ""]
        return [
            [f"{n}={padded[i + n]}" for n in range(5)]
            + [
                f"{side}{n}={part}"
                for n in (1, 2, 3)
                for side, part in (("p", w[:n]), ("s", w[-n:]))
            ]
            for i, w in enumerate(words)
        ]

    nlp = blank()
    docs = read_docs(nlp, [labelled])[:3000]
    tags = [[token.ent_iob_ + token.ent_type_ for token in doc] for doc in docs]
    model = sklearn_crfsuite.CRF(max_iterations=10)
    model.fit([features([token.text for token in doc]) for doc in docs], tags)
    tokenise = blank().make_doc
    return seconds(
        lambda: [model.predict_single(features([t.text for t in tokenise(x)])) for x in texts]
    )


def made_up_names(count: int) -> list[str]:
    """Full names from 5,000 first names and 15,000 surnames that sound Indian."""
    rng = random.Random(0)
    consonants = ["k", "g", "ch", "j", "t", "d", "n", "p", "bh", "m", "r", "l", "v", "sh", "s", "h"]
    syllables = [c + vowel for c in consonants for vowel in ("a", "a", "i", "u", "e", "an", "ar")]
    parts = ["".join(rng.choices(syllables, k=rng.randint(2, 4))).title() for _ in range(20_000)]
    return [f"{rng.choice(parts[:5000])} {rng.choice(parts[5000:])}" for _ in range(count)]


def fresh(work: Callable[..., float], *arguments: object) -> float:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def command(*arguments: object) -> float:
    line = [Path(sys.executable).with_name("hi-ner"), *map(str, arguments)]
    return seconds(lambda: subprocess.run(line, check=True, capture_output=True))


def report(what: str, taken: float, words: int = 0) -> None:
    rate = f"{words / taken:>12,.0f} words/s" if words else ""
    print(f"{what:<44}{taken:8.2f} s{rate}", flush=True)


def cut(words: list[str], size: int) -> list[str]:
    return [" ".join(words[i : i + size]) for i in range(0, len(words), size)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("labelled", type=Path)
    parser.add_argument("texts", type=Path, nargs="+")
    parser.add_argument("--peer", help="a pipeline with spaCy's own NER")
    parser.add_argument("--listed", type=int, default=500_000, help="names in the user's list")
    args = parser.parse_args()
    words = [word for text in read_texts(args.texts) for word in text.split()]
    articles, few = cut(words, SIZES["articles"]), words[:PEER_WORDS]
    print(f"{len(words):,} words")

    report("spacy.load", fresh(loading, "hi_ner"))
    for kind, size in SIZES.items():
        for how in ("pipe", "docs"):
            report(f"{kind}: {how}", fresh(in_python, "hi_ner", cut(words, size), how), len(words))
    tenth = articles[: len(articles) // 10]
    report("a tenth of the articles: pipe", fresh(in_python, "hi_ner", tenth, "pipe"))
    for how in ("call", "docs"):
        report(f"first tweets: {how}", fresh(in_python, "hi_ner", cut(few, 25), how), len(few))
    if args.peer:
        for kind, how in (("articles", "pipe"), ("tweets", "call")):
            taken = fresh(in_python, args.peer, cut(few, SIZES[kind]), how)
            report(f"spaCy's NER, first {kind}: {how}", taken, len(few))
    report("sklearn-crfsuite, articles", fresh(crfsuite, args.labelled, articles), len(words))
    taken = fresh(in_python, "hi_ner", articles, "pipe", args.listed)
    report(f"articles with {args.listed:,} listed names", taken, len(words))

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, texts in (("one", cut(few[:25], 25)), ("all", articles)):
            lines = (json.dumps({"text": text}) + "\n" for text in texts)
            (folder / f"{file}.jsonl").write_text("".join(lines))
        report("hi-ner tag, one tweet", command("tag", folder / "one.jsonl"))
        for job in (
            ["tag"],
            ["tag", "--workers", 2],
            ["redact"],
            ["adapt", "--output", folder / "a"],
        ):
            title = " ".join(map(str, job[:1] if job[0] == "adapt" else job))
            report(f"hi-ner {title}", command(*job, folder / "all.jsonl"), len(words))
        sample = Path(__file__).parent.parent / "assets/sample/train.jsonl"
        report("hi-ner train, 30 sentences", command("train", sample, "--output", folder / "t"))


if __name__ == "__main__":
    main()
