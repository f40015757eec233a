"""Chopra and Morwal's hidden Markov model for Punjabi, and a CRF beside it."""

from pathlib import Path

import typer
from common import Results, evaluate, fit

from spacy_hindi_ner.corpus.formats import read_all
from spacy_hindi_ner.learning.train import create


def main(data: Path, bench: Path, base: str, output: Path = Path("metrics/punjabi.json")) -> None:
    """BASE holds Punjabi word clusters, from hi-ner build resources --lang pa."""
    results, train = Results(output), read_all([data / "gold/punjabi_news"])
    for config, paths in (("punjabi_hmm", {}), ("punjabi_crf", {"paths.base": base})):
        nlp = fit(create(config, paths), train)
        for part in ("dev", "test"):
            gold = read_all([bench / f"punjabi-{part}.jsonl.xz"])
            results.add(f"{config}: {part}", evaluate(nlp, gold))


if __name__ == "__main__":
    typer.run(main)
