"""The gazetteer's built-in lists, from public data and the English harvest.

None of it comes from the corpora that the tagger trains on, which would make it trust them too far.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ...corpus.formats import read_labelled
from ...corpus.labelled import NAMES
from ...corpus.name_lists import read_name_list
from ...corpus.tables import read_table
from ...pipeline.gazetteer import Gazetteer
from ...text.abbreviations import ABBREVIATIONS
from ...text.name_keys import is_word, name_keys
from ...text.phrase_table import Entry
from ...text.spellings import spellings

PERSON, LOCATION, ORGANIZATION = NAMES
Listing = tuple[str, str, float]  # label, name, and how many mentions it is worth

# Under names/: each file's label, the worth of a row, its English columns and its Hindi ones.
_TABLES = {
    "election_names/name_tokens_en.tsv": (PERSON, 1, ["token"], []),
    "names_indicate/name_tokens_en_hi.tsv": (PERSON, 1, ["en"], ["hi"]),
    "names_indicate/cricketers_en_hi.tsv": (PERSON, 2, ["en"], ["hi_long"]),
    "surnames_wiktionary/surnames.csv": (PERSON, 3, ["caste"], []),
    "places_csc/countries_en_hi.tsv": (LOCATION, 30, ["en", "capital_en"], ["hi"]),
    "places_csc/india_cities_en_hi.tsv": (LOCATION, 1, ["en"], ["hi"]),
    "lgd_india/administrative_2-district.csv": (LOCATION, 8, ["State Name", "District Name"], []),
    "lgd_india/administrative_3-subdistrict.csv": (LOCATION, 0.5, ["Sub-district Name"], []),
    "lgd_india/administrative_blocks.csv": (LOCATION, 0.5, ["Block Name"], []),
    "lgd_india/municipal_urban-local-body.csv": (LOCATION, 1, ["Local Body Name"], []),
    "election_names/constituencies_en.tsv": (LOCATION, 2, ["constituency"], []),
    "election_names/parties_en.tsv": (ORGANIZATION, 1, ["party"], []),
    "names_indicate/parties_en.tsv": (ORGANIZATION, 1, ["party"], []),
    "pib_ministries/ministries_en_hi.tsv": (ORGANIZATION, 3, ["en"], ["hi"]),
    "lgd_india/institutional_central.csv": (ORGANIZATION, 1, ["Organization Name"], []),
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
_PART_WORTH = 0.5  # of a word cut out of a person's name, which may be a title or a mistake
_RIVAL_SHARE = 0.4  # of the best label's worth, for another label to be kept beside it
# A word seen this often in a million needs one mention, and at four times that it needs two.
_RATE_PER_MENTION = 10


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
    listings = list(_table_names(data / "names", english_only))
    if not english_only:
        listings += [name for file in _CORPORA for name in _corpus_names(data / "gold" / file)]
    if harvested:
        # The harvest lists the names that it saw most often first.
        listings += [
            (label, name, 1 + 1000 / (50 + rank))
            for label, names in read_name_list(harvested).items()
            for rank, name in enumerate(names)
        ]
    gazetteer.add_spelt(weigh_listings(listings, vocabulary))


def weigh_listings(listings: list[Listing], vocabulary: dict[str, int]) -> Iterator[Entry]:
    """Spell the names, and keep for each spelling the labels that the sources bear out.

    Large lists are noisy: some list calls nearly every frequent word a person or a village.
    """
    worth_of: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for label, name, worth in listings:
        name = " ".join(_QUALIFIER.sub("", name).split())
        parts = name.split() if label == PERSON and " " in name else []
        # Texts use a first name or a surname alone, and with others than those listed.
        for form, share in [(name, 1.0), *((part, _PART_WORTH) for part in parts)]:
            worth_of[form][label] += share * worth
    votes: defaultdict[tuple[str, ...], dict[str, list[tuple[float, str]]]] = defaultdict(dict)
    for keys, name in dict.fromkeys(spellings(filter(_usable, worth_of), vocabulary)):
        for label, worth in worth_of[name].items():
            votes[keys].setdefault(label, []).append((worth, name))
    millions = max(sum(vocabulary.values()) / 1e6, 1)
    for keys, by_label in votes.items():
        totals = {label: sum(worth for worth, _ in names) for label, names in by_label.items()}
        rate = vocabulary.get(keys[0], 0) / millions if len(keys) == 1 else 0
        least = max(_RIVAL_SHARE * max(totals.values()), (rate / _RATE_PER_MENTION) ** 0.5)
        for label, names in by_label.items():
            if totals[label] >= least:
                yield keys, label, max(names)[1]


def _usable(name: str) -> bool:
    keys = name_keys(name)
    return (
        len(keys) <= _MOST_WORDS
        and all(map(is_word, keys))
        and any(len(key) >= _SHORTEST_WORD and key not in ABBREVIATIONS for key in keys)
    )


def _table_names(folder: Path, english_only: bool) -> Iterator[Listing]:
    for file, (label, worth, english, hindi) in _TABLES.items():
        columns = english if english_only else english + hindi
        for _, row in read_table(folder / file, columns):
            # The lists of name words count how many people bear each.
            bearers = int(row.get("n_first") or 0) + int(row.get("n_last") or 0)
            yield from ((label, row[c], worth * max(bearers, 1) ** 0.5) for c in columns)


def _corpus_names(path: Path) -> Iterator[Listing]:
    for record in read_labelled(path, "conll"):
        for start, end, kind in record.spans:
            if kind in _LABEL_OF:
                yield _LABEL_OF[kind], record.text[start:end], 1
