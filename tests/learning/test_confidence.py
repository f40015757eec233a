import pytest

from spacy_hindi_ner.corpus.formats import read_all
from spacy_hindi_ner.corpus.labelled import WEIGHTS, to_doc
from spacy_hindi_ner.learning.confidence import WindowConfidence
from spacy_hindi_ner.learning.self_training import as_prior, label_raw, select
from spacy_hindi_ner.learning.train import create, train
from spacy_hindi_ner.text.words import Words


@pytest.fixture
def confidence(nlp, marked):
    # Today minister Kamal said something / today the lotus bloomed
    labelled = ["आज मंत्री [कमल|PERSON] बोले कुछ", "आज कमल खिला"]
    measure = WindowConfidence(to_doc(nlp, marked(text)) for text in labelled)
    return lambda text, run=lambda doc: doc: measure(Words([run(to_doc(nlp, marked(text)))]))


def test_the_papers_weighted_sum(confidence):
    expected = 1 / 12 * 0.5 + 1 / 6 + 1 / 2 * 0.5 + 1 / 6 + 1 / 12
    assert confidence("आज मंत्री [कमल|PERSON] बोले कुछ")[2] == pytest.approx(expected)


def test_an_unknown_name_rests_on_its_context(confidence):
    assert confidence("मंत्री [सोहन|PERSON] बोले")[1] == pytest.approx(1)  # Minister Sohan spoke
    assert confidence("कुछ [सोहन|PERSON] खिला")[1] == 0


def test_an_unknown_word_called_no_name_is_doubted(confidence):
    assert confidence("कमल बोले सोहन")[2] == 0


def test_a_clue_word_counts_for_more(nlp, confidence):
    text = "मंत्री [कमल|PERSON] खिला"
    assert confidence(text, nlp.get_pipe("hindi_clues"))[1] > confidence(text)[1]


def test_raw_sentences_come_back_labelled_and_weighed(nlp, sample):
    # It rained. Sunita Rathore went to Jodhpur.
    [doc] = label_raw(nlp, sample, ["बारिश हुई।  सुनीता राठौर जोधपुर गईं।"], "both")
    assert [ent.label_ for ent in doc.ents] == ["PERSON", "LOCATION"]
    assert len(doc.user_data[WEIGHTS]) == len(doc)
    assert doc.user_data[WEIGHTS][0] > 0.1
    assert not list(select([doc], 1.0))
    assert next(select([doc], 0.1)).user_data[WEIGHTS] == [1.0] * len(doc)


def test_raw_words_weigh_by_their_kind_and_up_to_a_limit(nlp, sample, marked):
    raw = to_doc(nlp, marked("[राम लाल|PERSON] घर आया"))  # Ram Lal came home
    raw.user_data[WEIGHTS] = [0.3, 0.1, 0.9, 0.9]
    assert next(as_prior([raw], sample)).user_data[WEIGHTS] == pytest.approx([1, 0.5, 1, 1])
    weights = [doc.user_data[WEIGHTS] for doc in as_prior([raw] * 1000, sample)]
    assert sum(map(sum, weights)) == pytest.approx(sum(map(len, sample)))
    more = as_prior([raw] * 1000, sample, by_panel=True)
    assert next(more).user_data[WEIGHTS] == pytest.approx([3 * weight for weight in weights[0]])
    assert weights[0][0] == pytest.approx(3 * weights[0][1])
    assert not list(as_prior([], sample))


def test_networks_help_to_label_for_a_linear_tagger_unless_told_not_to(root, sample):
    linear = train(create("confidence_prior"), sample)
    texts = [record.text for record in read_all([root / "assets/sample/dev.jsonl"])]

    def found(docs):
        return [ent[0].text for doc in docs for ent in doc.ents]

    before = found(linear.pipe(texts))
    assert found(label_raw(linear, sample, texts, "window", own_labels=True)) == before
    assert len(found(label_raw(linear, sample, texts, "window"))) > len(before)
    assert found(linear.pipe(texts)) == before
