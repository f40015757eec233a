import pytest

from spacy_hindi_ner.corpus.labelled import Labelled
from spacy_hindi_ner.corpus.score import Tally, score

TEXT = "सीता वर्मा, कल पटना गई"  # Sita Verma went to Patna yesterday
SITA, YESTERDAY, PATNA = (0, 11, "PERSON"), (12, 14, "TIMEX"), (15, 19, "LOCATION")
GOLD = [Labelled(TEXT, [SITA, YESTERDAY, PATNA])]


def test_counts_leave_aside_edge_punctuation_and_labels_that_gold_never_uses():
    scores = score(GOLD, [[(0, 10, "PERSON"), YESTERDAY, (20, 22, "GAME")]])
    assert (scores.all.precision, scores.all.recall) == (1, pytest.approx(2 / 3))
    assert scores.all.f1 == pytest.approx(0.8)
    assert scores.names == Tally(right=1, found=1, wanted=2)
    assert scores.unscored == {"GAME": 1}


def test_each_mistake_is_listed_once_with_its_kind():
    scores = score(GOLD, [[(0, 4, "PERSON"), (15, 19, "PERSON"), (20, 22, "TIMEX")]])
    assert [m.kind for m in scores.mistakes] == ["edges", "missed", "label", "spurious"]


def test_names_are_divided_into_seen_and_unseen():
    scores = score(GOLD, [[PATNA]], is_seen={"पटना"}.__contains__)
    assert (scores.seen, scores.unseen) == (Tally(1, 1, 1), Tally(0, 0, 1))


def test_name_words_are_scored_whatever_their_type():
    gold = [Labelled(TEXT, [(0, 4, "NAME"), (5, 10, "NAME"), (15, 19, "NAME")])]
    assert score(gold, [[(0, 10, "LOCATION"), YESTERDAY]]).all == Tally(2, 2, 3)


def test_a_guess_where_nothing_is_known_is_not_wrong():
    gold = [Labelled(TEXT, [SITA], unknown=[(15, 19)])]
    assert score(gold, [[SITA, (15, 19, "PERSON")]]).all == Tally(1, 1, 1)
