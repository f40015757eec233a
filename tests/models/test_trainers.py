import numpy as np
import pytest

from spacy_hindi_ner.corpus.labelled import ANNOTATED, DOUBTS, WEIGHTS, from_doc, to_doc
from spacy_hindi_ner.errors import InputError
from spacy_hindi_ner.models.model import Model
from spacy_hindi_ner.models.templates import parse
from spacy_hindi_ner.models.trainers.classifiers import maxent, svm
from spacy_hindi_ner.models.trainers.crf import crf
from spacy_hindi_ner.models.trainers.hmm import hmm
from spacy_hindi_ner.models.trainers.network import network
from spacy_hindi_ner.models.training import Recipe
from spacy_hindi_ner.text.words import Words

WINDOW = ["bias suffix2 word@-1..1", "word & word@1", "bag"]
RECIPES = {
    "crf": Recipe(crf(c1=0, c2=0.01), WINDOW),
    "maxent": Recipe(maxent(c=50), WINDOW),
    "svm": Recipe(svm(c=1), WINDOW),
    "hmm": Recipe(hmm(), ["bias suffix1 word"]),
    "network": Recipe(
        network(width=16, hidden=[32], min_steps=200, learn_rate=0.01), ["word suffix2"]
    ),
}


def entities(decoder, doc):
    words = Words([doc])
    found = decoder(words).entities()
    labels = [decoder.tags.labels[label] for label in found.labels]
    [spans] = words.make_spans(found.starts, found.ends, labels)
    return [(span.start_char, span.end_char, span.label_) for span in spans]


@pytest.mark.parametrize("name", RECIPES)
def test_learns_its_training_set_and_survives_saving(sample, name):
    decoder = RECIPES[name].fit(sample)
    assert sum(entities(decoder, doc) == from_doc(doc).spans for doc in sample) >= len(sample) - 1
    copy, words = Model.from_state(decoder.model.get_state()), Words(sample)
    assert np.array_equal(copy.sums(words), decoder.model.sums(words))


def test_cached_sums_are_those_of_the_features_that_training_saw(sample):
    recipe = RECIPES["maxent"]
    data = recipe.dataset(sample)
    weights = recipe.trainer(data)
    expected = weights.rows[data.features].sum(axis=1)
    assert data.model(weights).sums(Words(sample)) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("name", RECIPES)
@pytest.mark.parametrize("trusted", ["CITY", "RIVER"])
def test_of_two_labels_the_more_trusted_is_learned(nlp, marked, name, trusted):
    docs = []
    for label in ("CITY", "RIVER") * 3:
        docs.append(to_doc(nlp, marked(f"हमने [गोमती|{label}] देखी")))  # We saw Gomti
        docs[-1].user_data[WEIGHTS] = [1.0, 1.0 if label == trusted else 0.1, 1.0]
    assert entities(RECIPES[name].fit(docs), docs[0]) == [(5, 10, trusted)]


def test_the_network_does_not_learn_from_what_nobody_looked_for(nlp, marked):
    full = to_doc(nlp, marked("[राम|PERSON] [दो|NUMEX] आम लाया"))  # Ram brought two mangoes
    partial = to_doc(nlp, marked("[राम|PERSON] दो आम लाया"))
    assert len(entities(RECIPES["network"].fit([full, *[partial] * 5]), full)) == 1
    partial.user_data[ANNOTATED] = ["PERSON"]
    assert len(entities(RECIPES["network"].fit([full, *[partial] * 5]), full)) == 2


def test_the_network_learns_a_labellers_doubt_in_place_of_its_one_tag(nlp, marked):
    doubted = to_doc(nlp, marked("हमने  [गोमती|CITY] देखी"))  # We saw Gomti
    scores = np.full((1, 9), -20, dtype=np.float16)
    scores[0, [4, 8]] = np.log([0.7, 0.3])  # alone as a RIVER, and as a CITY
    doubt = {"labels": ["RIVER", "CITY"], "tokens": np.array([2]), "scores": scores}
    doubted.user_data[DOUBTS] = doubt
    decoder = RECIPES["network"].fit([doubted, to_doc(nlp, marked("[गंगा|RIVER] बही"))] * 20)
    chances = decoder(Words([doubted])).probabilities()[1]
    assert chances == pytest.approx([0.3, 0.7], abs=0.15)


def test_neighbours_of_unlike_trust_do_not_outbid_each_other(nlp, marked):
    docs = []
    # Gomti Nagar. Each word is trusted in one label and doubted in the other.
    for label, weights in ("CITY", [1.0, 0.02]), ("RIVER", [0.02, 1.0]):
        docs.append(to_doc(nlp, marked(f"[गोमती नगर|{label}]")))
        docs[-1].user_data[WEIGHTS] = weights
    model, words = RECIPES["network"].fit(docs * 10).model, Words(docs[:1])
    _, scores = model.weights.network.scores(model.sums(words), words.sentence_of)
    assert np.abs(scores).max() < 100


def test_a_new_label_starts_without_outbidding_the_old_ones(nlp, sample, marked):
    base = nlp.get_pipe("hindi_tagger").decoder
    crop = to_doc(nlp, marked("[धान|CROP] बोया"))  # sowed rice
    untaught = network(epochs=1, min_steps=1, learn_rate=0, row_learn_rate=0)
    wider = Recipe(untaught, base=base).fit([crop])
    wider.recurrence = base.recurrence
    assert sum(entities(wider, doc) == entities(base, doc) for doc in sample) >= len(sample) - 1


def test_a_feature_fitted_to_labels_never_sees_its_own_word(nlp, marked):
    docs = [
        to_doc(nlp, marked(f"[{name}|PERSON] आया"))
        for name in ["अमित", "मोहन", "सोहन", "रोहन", "करण"]
    ]
    data = Recipe(crf(), ["pmi0"]).dataset(docs)
    unknown = data.extractor.ids(Words([nlp.make_doc("अनजान")]), parse(["pmi0"]))[0]
    assert set(data.ids[data.features[::2, 0] - 1]) == {unknown.item()}
    assert data.extractor.lookups["pmi0"]["अमित"] == "0 1"


@pytest.mark.parametrize("features", [["wrod"], ["word@x"]])
def test_a_mistyped_feature_is_named(sample, features):
    with pytest.raises(InputError, match=features[0]):
        Recipe(crf(), features).fit(sample)
