"""Lookups for the FIRE 2013 CRF: the nouns that WordNet puts under person, place or organisation.

Hindi WordNet is for research only, so no pipeline that is trained with it may be released.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import typer

from spacy_hindi_ner.corpus.files import output_file, read_lines
from spacy_hindi_ner.text.fold import fold

Edges = dict[str, list[str]]
# Synsets of WordNet 3.0, by their first word and their lexicographer file.
ENGLISH_ROOTS = {
    ("person", "03"): "PERSON",
    ("location", "03"): "LOCATION",
    ("organization", "14"): "ORGANIZATION",
}
# Hindi WordNet's ontology nodes for person and place, and its synsets संस्था and संगठन (organisation).
HINDI_ROOTS = {
    "node 00000020": "PERSON",
    "node 00000034": "LOCATION",
    "00002768": "ORGANIZATION",
    "00008043": "ORGANIZATION",
}


def classes(words: Edges, children: Edges, roots: dict[str, str]) -> Iterator[str]:
    """A line for each word below a root, with the classes of all its senses."""
    found: dict[str, set[str]] = defaultdict(set)
    for root, label in roots.items():
        waiting, met = [root], {root}
        for synset in waiting:
            waiting += (new := set(children[synset]) - met)
            met |= new
            for word in words[synset]:
                found[fold(word)].add(label)
    return (f"{w}\t{' '.join(sorted(found[w]))}\n" for w in sorted(found) if "_" not in w)


def english(folder: Path) -> Iterator[str]:
    words: Edges = defaultdict(list)
    children: Edges = defaultdict(list)
    roots = {}
    for line in read_lines(folder / "data.noun"):
        if not line.startswith(" "):  # the licence
            synset, file, _, size, *rest = line.partition("|")[0].split()
            words[synset] = rest[: 2 * int(size, 16) : 2]
            children[synset] = [to for sign, to in pairwise(rest) if sign in ("~", "~i")]
            if label := ENGLISH_ROOTS.get((rest[0], file)):
                roots[synset] = label
    return classes(words, children, roots)


def hindi(folder: Path) -> Iterator[str]:
    words: Edges = defaultdict(list)
    children: Edges = defaultdict(list)
    for synset, word in map(str.split, read_lines(folder / "synset_headwords_partial.tsv")):
        words[synset].append(word)
    for synset, relation, target in map(str.split, read_lines(folder / "synset_relations.tsv")):
        if relation in ("_hypernym", "_onto_nodes"):
            children[target if relation == "_hypernym" else f"node {target}"].append(synset)
    for node, _, *parents in (
        line.partition("|")[0].split() for line in read_lines(folder / "ontology_nodes.txt")
    ):
        for parent in parents:
            children[f"node {parent}"].append(f"node {node}")
    return classes(words, children, HINDI_ROOTS)


def main(data: Path, english_wordnet: Path, output: Path = Path("resources/wordnet")) -> None:
    """ENGLISH_WORDNET holds data.noun, as /usr/share/wordnet does with Debian's wordnet-base."""
    for lang, lines in (("hi", hindi(data / "wordnet")), ("en", english(english_wordnet))):
        with output_file(output / f"{lang}.tsv") as file:
            file.writelines(lines)


if __name__ == "__main__":
    typer.run(main)
