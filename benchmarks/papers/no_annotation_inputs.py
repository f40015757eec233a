"""The inputs of the label-free run: English name lists, and a sample of raw Hindi text.

    python benchmarks/papers/no_annotation_inputs.py DATA HARVEST OUTPUT --held-out FILE...

A document that shares a passage with a held-out file is left out. No label is read from those.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from spacy_hindi_ner.corpus.files import output_file, read_texts
from spacy_hindi_ner.corpus.formats import read_all
from spacy_hindi_ner.corpus.held_out import HeldOut
from spacy_hindi_ner.learning.base.name_sources import build_background
from spacy_hindi_ner.text.tokenizer import blank
from spacy_hindi_ner.text.words import Words

SHARES = {"wikipedia": 0.4, "news_dd": 0.25, "news_amarujala_nbt": 0.25, "news_bbc": 0.1}


def english_names(data: Path, harvest: Path) -> dict[str, list[str]]:
    gazetteer = blank().add_pipe("hindi_gazetteer")
    build_background(gazetteer, data, {}, harvest, english_only=True)
    lists = defaultdict(list)
    for _, label, name in gazetteer.background_entries():
        if not any("\u0900" <= letter <= "\u097f" for letter in name):
            lists[label].append(name)
    return lists


def sample(data: Path, words: int, held_out: list[str]) -> Iterator[str]:
    """The smallest source comes first, and what it lacks is drawn from the next."""
    tokenizer, wanted = blank().tokenizer, 0.0
    banned = HeldOut(map(tokenizer, held_out))
    for source, share in sorted(SHARES.items(), key=lambda item: item[1]):
        texts = list(read_texts([data / "raw" / "hi" / f"{source}.jsonl.xz"]))
        random.Random(0).shuffle(texts)
        wanted += share * words
        for text in texts:
            if wanted > 0 and not banned.copied(Words([tokenizer(text)])).any():
                wanted -= len(text.split())
                yield text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    for name in "data", "harvest", "output":
        parser.add_argument(name, type=Path)
    parser.add_argument("--held-out", type=Path, nargs="+", required=True)
    parser.add_argument("--words", type=int, default=2_000_000)
    args = parser.parse_args()
    for label, names in english_names(args.data, args.harvest).items():
        with output_file(args.output / "names" / f"{label.lower()}.txt") as file:
            file.writelines(f"{name}\n" for name in names)
    texts = list(sample(args.data, args.words, [record.text for record in read_all(args.held_out)]))
    random.Random(0).shuffle(texts)
    with output_file(args.output / "raw.jsonl") as file:
        file.writelines(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts)


if __name__ == "__main__":
    main()
