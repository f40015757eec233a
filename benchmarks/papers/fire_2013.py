"""Ramrakhiyani and Pawar (FIRE 2013): their ablation of a CRF, for Hindi and for English."""

from pathlib import Path

import typer
from common import Results, evaluate, fit
from spacy.util import load_config

from spacy_hindi_ner.corpus.formats import read_all
from spacy_hindi_ner.corpus.labelled import NAMES, Labelled
from spacy_hindi_ner.learning.train import create, find_config

FEATURES = "initialize.components.hindi_tagger.features"
ABLATION = {"all but PMI and WordNet": ("pmi", "wordnet"), "all but PMI": ("pmi",), "all": ()}
HINDI_SENTENCES = 2000  # as many as the English corpus has


def read_hindi(path: Path) -> list[Labelled]:
    """With names only, the classes that the English corpus has."""
    records = read_all([path])
    for record in records:
        record.spans = [span for span in record.spans if span[2] in NAMES]
    return records


def ablate(
    config: str,
    paths: dict[str, str],
    train: list[Labelled],
    test: list[Labelled],
    results: Results,
) -> None:
    tagger = load_config(find_config(config))["initialize"]["components"]["hindi_tagger"]
    for name, left_out in ABLATION.items():
        features = [line for line in tagger["features"] if not line.startswith(left_out)]
        nlp = create(config, paths | {FEATURES: features})
        results.add(f"{config}: {name}", evaluate(fit(nlp, train), test))


def main(
    data: Path,
    base: str,
    english_base: str = "en_core_web_md",
    corpus: Path = Path("corpus"),
    wordnet: Path = Path("resources/wordnet"),
    output: Path = Path("metrics/fire_2013.json"),
) -> None:
    results = Results(output)
    hindi, hindi_test = (read_hindi(corpus / f"{name}.spacy") for name in ("train", "hiner-test"))
    hindi = hindi[:: len(hindi) // HINDI_SENTENCES][:HINDI_SENTENCES]
    # Its training part is not at hand, so the development part stands in.
    english, english_test = (
        read_all([data / f"gold/uner_english/en_ewt-ud-{part}.iob2"]) for part in ("dev", "test")
    )
    paths = {"paths.base": english_base, "paths.wordnet": str(wordnet / "en.tsv")}
    ablate("fire_english", paths, english, english_test, results)
    paths = {"paths.base": base, "paths.wordnet": str(wordnet / "hi.tsv")}
    ablate("fire_hindi", paths, hindi, hindi_test, results)
    for config in ("hmm", "svm"):
        results.add(config, evaluate(fit(create(config, {"paths.base": base}), hindi), hindi_test))


if __name__ == "__main__":
    typer.run(main)
