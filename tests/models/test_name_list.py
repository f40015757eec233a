from collections import Counter

import numpy as np
import pytest

from spacy_hindi_ner.corpus.counts import Counts
from spacy_hindi_ner.models.name_list import name_list
from spacy_hindi_ner.models.name_phrases import name_phrases
from spacy_hindi_ner.models.name_words import Nouns
from spacy_hindi_ner.models.word_table import IN_LEXICON, WordTable
from spacy_hindi_ner.text.keys import hashes


def nouns(frequencies):
    """A large corpus with these nouns, each given its count and its count of documents."""
    words = Counter({key: times for key, (times, _) in frequencies.items()})
    in_documents = Counter({key: documents for key, (_, documents) in frequencies.items()})
    return Counts(100, words + Counter({"है": 100_000}), in_documents, words)


def table(common=(), clusters=()):
    cluster_of = {key: number for number, keys in enumerate(clusters, 1) for key in keys}
    keys = sorted({*common, *cluster_of}, key=lambda key: hashes([key]).item())
    return WordTable(
        hashes(keys),
        clusters=np.array([[0] * 3, *([cluster_of.get(key, 0)] * 3 for key in keys)]),
        prose=np.array([0, *(IN_LEXICON * (key in common) for key in keys)]),
    )


BURSTY, EVEN = (10, 2), (10, 10)


def test_nouns_that_keep_to_few_documents_are_listed():
    counts = nouns({"होरी": BURSTY, "समय": EVEN})  # Hori, time
    assert name_list(counts, table(), "rf", 2.5) == {"होरी": 10}


def test_the_lexicon_prunes():
    counts = nouns({"होरी": BURSTY, "खेत": BURSTY})  # Hori, field
    assert set(name_list(counts, table(["खेत"]), "rf", 2.5)) == {"होरी"}
    assert set(name_list(counts, table(["खेत"]), "rf", 2.5, heuristics=())) == {"होरी", "खेत"}


def test_inflection_prunes_a_plural_and_its_singular():
    counts = nouns({"होरी": BURSTY, "बैल": BURSTY, "बैलों": BURSTY})  # Hori, ox, oxen
    assert set(name_list(counts, table(), "rf", 2.5)) == {"होरी"}


def test_clusters_extend_and_prune():
    people = {"होरी": BURSTY, "गोबर": BURSTY, "धनिया": EVEN}  # Hori, Gobar, Dhaniya
    # plough, field, house, tree, water, road
    things = {"हल": BURSTY, **dict.fromkeys(["खेत", "घर", "पेड", "पानी", "सडक"], EVEN)}
    listed = name_list(nouns(people | things), table(clusters=[people, things]), "rf", 2.5)
    assert set(listed) == set(people)


def test_the_threshold_is_tuned_on_labels_or_estimated_from_proper_nouns():
    counts = nouns({"होरी": BURSTY, "खेत": (10, 5), "समय": EVEN})  # Hori, field, time
    assert Nouns(counts, table()).best_threshold("rf", Counter({"होरी": 10, "खेत": 9})) == 1
    counts.as_proper_noun["होरी"] = 8
    assert set(name_list(counts, table(), "rf")) == {"होरी"}


@pytest.mark.parametrize(
    ("followers", "expected"),
    [
        (["ने", "की"], {"ईस्ट इंडिया": 2}),  # a case marker
        (["की", "की"], {}),  # "did" as often as "of"
        (["कंपनी", "कंपनी"], {"ईस्ट इंडिया कंपनी": 2}),  # always Company
        (["डलहौजी", "मेटकाफ"], {"ईस्ट इंडिया": 2}),  # uncommon words: Dalhousie, Metcalfe
        (["ने"], {}),  # met once
    ],
)
def test_a_pair_is_judged_by_what_follows(followers, expected):
    counts = nouns(dict.fromkeys(["ईस्ट", "इंडिया", "कंपनी", "डलहौजी", "मेटकाफ"], BURSTY))
    counts.noun_pairs.update(f"ईस्ट\tइंडिया\t{word}" for word in followers)  # East India
    assert name_phrases(counts, table(["कंपनी"]), {"इंडिया"}) == expected


def test_a_pair_of_frequent_words_has_too_low_a_pmi():
    counts = nouns({"भारत": (900, 50), "समय": (900, 90)})  # India, time
    counts.noun_pairs["भारत\tसमय\tसे"] = 2
    assert name_phrases(counts, table(), {"भारत"}) == {}
