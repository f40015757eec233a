"""The gazetteer's built-in lists, from public data and the English harvest.

None of it comes from the corpora that the tagger trains on, which would make it trust them too far.
"""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from ..corpus.files import read_lines
from ..corpus.labelled import NAMES, from_tags
from ..corpus.name_lists import read_name_list
from ..pipeline.gazetteer import Gazetteer
from ..text.abbreviations import ABBREVIATIONS
from ..text.name_keys import is_word, name_keys

PERSON, LOCATION, ORGANIZATION = NAMES
# Under names/: each file's label, English columns and Hindi columns.
_TABLES = {
    "election_names/name_tokens_en.tsv": (PERSON, ["token"], []),
    "names_indicate/name_tokens_en_hi.tsv": (PERSON, ["en"], ["hi"]),
    "names_indicate/cricketers_en_hi.tsv": (PERSON, ["en"], ["hi_long"]),
    "surnames_wiktionary/surnames.csv": (PERSON, ["caste"], []),
    "places_csc/countries_en_hi.tsv": (LOCATION, ["en", "capital_en"], ["hi"]),
    "places_csc/india_cities_en_hi.tsv": (LOCATION, ["en"], ["hi"]),
    "lgd_india/administrative_2-district.csv": (LOCATION, ["State Name", "District Name"], []),
    "lgd_india/administrative_3-subdistrict.csv": (LOCATION, ["Sub-district Name"], []),
    "lgd_india/administrative_blocks.csv": (LOCATION, ["Block Name "], []),
    "lgd_india/municipal_urban-local-body.csv": (LOCATION, ["Local Body Name"], []),
    "election_names/constituencies_en.tsv": (LOCATION, ["constituency"], []),
    "election_names/parties_en.tsv": (ORGANIZATION, ["party"], []),
    "names_indicate/parties_en.tsv": (ORGANIZATION, ["party"], []),
    "pib_ministries/ministries_en_hi.tsv": (ORGANIZATION, ["en"], ["hi"]),
    "lgd_india/institutional_central.csv": (ORGANIZATION, ["Organization Name"], []),
}
# Under gold/: Wikipedia's links, labelled automatically.
_CORPORA = ("wikiann/wikiann-hi.bio", "multiconer2/hi_train.conll")
_TYPES = {
    PERSON: "PER Artist Athlete Cleric OtherPER Politician Scientist SportsManager",
    LOCATION: "LOC HumanSettlement Station",
    ORGANIZATION: "ORG AerospaceManufacturer CarManufacturer PrivateCorp PublicCorp SportsGRP",
}
_LABEL_OF = {kind: label for label, kinds in _TYPES.items() for kind in kinds.split()}
_QUALIFIER = re.compile(r"\s*[(,].*")  # as in "Aurangabad (Bihar)"
_MOST_WORDS = 6
_SHORTEST_WORD = 3  # characters


def build_background(
    gazetteer: Gazetteer,
    data: Path,
    vocabulary: dict[str, int],
    harvested: Path | None = None,
    english_only: bool = False,
) -> None:
    """Add the lists under `data` and `harvested`. `vocabulary` holds folded keys with counts.

    `english_only` leaves out every name that a source gives in Hindi.
    """
    listed = list(_table_names(data / "names", english_only))
    if not english_only:
        listed += [name for corpus in _CORPORA for name in _corpus_names(data / "gold" / corpus)]
    if harvested:
        listed += [(label, n) for label, names in read_name_list(harvested).items() for n in names]
    lists: dict[str, dict[str, None]] = {}
    for label, name in listed:
        lists.setdefault(label, {}).update(dict.fromkeys(_usable(label, name)))
    for label, names in lists.items():
        gazetteer.add_background(label, names, vocabulary)


def _usable(label: str, name: str) -> Iterator[str]:
    """A name, and a person's first name and surname, which texts use alone and with others."""
    name = _QUALIFIER.sub("", name).strip()
    for form in [name, *name.split()] if label == PERSON else [name]:
        keys = name_keys(form)
        if not keys or len(keys) > _MOST_WORDS or not all(map(is_word, keys)):
            continue
        if len(keys) > 1 or not (len(keys[0]) < _SHORTEST_WORD or keys[0] in ABBREVIATIONS):
            yield form


def _table_names(folder: Path, english_only: bool) -> Iterator[tuple[str, str]]:
    for file, (label, english, hindi) in _TABLES.items():
        delimiter = "\t" if file.endswith(".tsv") else ","
        for row in csv.DictReader(read_lines(folder / file), delimiter=delimiter):
            yield from ((label, row[c] or "") for c in english + ([] if english_only else hindi))


def _corpus_names(path: Path) -> Iterator[tuple[str, str]]:
    rows = [line.split() for line in read_lines(path) if not line.startswith("# id")]
    words, tags = zip(*((row[0], row[-1]) if row else (".", "O") for row in rows), strict=True)
    record = from_tags(words, tags)
    for start, end, kind in record.spans:
        if kind in _LABEL_OF:
            yield _LABEL_OF[kind], record.text[start:end]
