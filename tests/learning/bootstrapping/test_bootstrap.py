from itertools import cycle

import numpy as np
import pytest

from spacy_hindi_ner.errors import InputError
from spacy_hindi_ner.learning.active.choice import choose
from spacy_hindi_ner.learning.active.pool import Pool
from spacy_hindi_ner.learning.active.queue import Answer, Question, Queue
from spacy_hindi_ner.learning.active.refine import refine
from spacy_hindi_ner.learning.bootstrapping.bootstrap import Bootstrap, label_free_pipeline
from spacy_hindi_ner.learning.committee import Committee
from spacy_hindi_ner.learning.word_corpus import raw_docs
from spacy_hindi_ner.pipeline.tagger import find_tagger

NAMES = {
    "PERSON": ["Ramesh Yadav", "Sunita Joshi", "Anil Saxena", "Geeta Nair", "Farhan Ansari"],
    "LOCATION": ["Patna", "Jaipur", "Bhopal", "Nagpur", "Shimla", "Kanpur"],
    "CROP": ["गेहूँ", "धान", "बाजरा", "चना", "मक्का", "सरसों"],  # wheat, rice, millet and so on
}
PEOPLE = ["रमेश यादव", "सुनीता जोशी", "अनिल सक्सेना", "गीता नायर", "फ़रहान अंसारी"]
PLACES = ["पटना", "जयपुर", "भोपाल", "नागपुर", "शिमला", "कानपुर", "मेरठ"]  # Meerut is on no list.
# X sowed Z in Y district. / X sold Z in Y's market.
FRAMES = ["{} ने {} जिले में {} बोया।", "{} ने {} के बाज़ार में {} बेचा।"]
ROWS = zip(FRAMES * 15, cycle(PEOPLE), cycle(PLACES), cycle(NAMES["CROP"]), strict=False)
TEXTS = [frame.format(*names) for frame, *names in ROWS]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    run = Bootstrap(label_free_pipeline("hi_ner"), TEXTS, NAMES, tmp_path_factory.mktemp("run"))
    assert not run.nlp.tokenizer.names
    assert not run.nlp.get_pipe("hindi_gazetteer").labels
    run.run(most_rounds=2)
    return run


@pytest.fixture
def pool(run, tmp_path):
    queue = Queue.open_or_start(tmp_path / "queue.jsonl")
    return Pool(run.nlp, raw_docs(run.nlp, TEXTS), queue, labelled=False)


def named(corpus, tags):
    return {corpus.name(s, e): corpus.tag_set.labels[label] for s, e, label in corpus.spans(tags)}


def test_lists_alone_teach_unlisted_names_and_a_new_label(run):
    doc = run.nlp("सुरेश वर्मा ने इंदौर जिले में बाजरा बोया।")  # Suresh Verma sowed millet in Indore.
    found = [(ent.text, ent.label_) for ent in doc.ents]
    assert found == [("सुरेश वर्मा", "PERSON"), ("इंदौर", "LOCATION"), ("बाजरा", "CROP")]


def test_patterns_find_an_unlisted_name_and_list_it(run):
    stages = run.stages(0)
    assert "मेरठ" not in named(run.corpus, stages["gazetteer"])
    assert named(run.corpus, stages["patterns"])["मेरठ"] == "LOCATION"
    assert [span.label_ for span in run.nlp("मेरठ").spans["gazetteer"]] == ["LOCATION"]
    table = (run.checkpoints.folder / "patterns.tsv").read_text("utf8")
    assert table.startswith("\ufeffpattern\tlabel\tprecision\tnames\n")
    assert "_ जिले\tLOCATION" in table


def test_a_restart_repeats_no_stage(run, monkeypatch):
    monkeypatch.delattr(Committee, "train")
    again = Bootstrap(run.nlp, TEXTS, NAMES, run.checkpoints.folder)
    assert np.array_equal(again.stages(2)["rounds"], run.stages(2)["rounds"])


def test_checkpoints_of_other_inputs_are_refused(run):
    with pytest.raises(InputError, match="other text"):
        Bootstrap(run.nlp, TEXTS[1:], NAMES, run.checkpoints.folder).stages()


def test_a_development_set_only_scores_the_rounds(run, marked, tmp_path, caplog):
    dev = [marked("[गीता नायर|PERSON] ने [पटना|LOCATION] जिले में [धान|CROP] बोया। [कल|TIMEX]")]
    again = Bootstrap(run.nlp, TEXTS, NAMES, tmp_path, dev)
    for stage in "1-gazetteer", "2-patterns", "3-corrected":
        again.checkpoints.save(stage, run.checkpoints.load(stage))
    with caplog.at_level("INFO", "spacy_hindi_ner"):
        again.stages(3)
    assert "development set: 100.0%" in caplog.text
    assert "Rounds kept: 0" in caplog.text


def test_a_list_that_never_matches_is_named(run, tmp_path):
    with pytest.raises(InputError, match="SHIP"):
        Bootstrap(run.nlp, TEXTS, NAMES | {"SHIP": []}, tmp_path).stages()


@pytest.mark.parametrize("strategy", ["committee", "confidence"])
def test_a_wrong_label_is_asked_about_and_mended(run, tmp_path, strategy):
    docs = list(run.nlp.pipe(TEXTS))
    docs[10].ents = [ent for ent in docs[10].ents if ent.label_ != "LOCATION"]
    pool = Pool(run.nlp, docs, Queue.open_or_start(tmp_path / "queue.jsonl"), labelled=True)
    committee = Committee(pool.corpus, find_tagger(run.nlp).word_table)
    [question] = choose(pool, committee, strategy, 1, fold=0)
    text, start, end = question.key
    assert (text, text[start:end], question.label) == (TEXTS[10], "नागपुर", "")
    pool.queue.add([question], pool.corpus.tag_set.labels)
    pool.queue.answer({0: Answer(start, end, [(start, end, "LOCATION")])})
    assert (start, end, "LOCATION") in list(pool.records())[10].spans


def test_nothing_is_asked_twice(pool):
    for _ in range(2):
        questions = choose(pool, None, "random", 4, labels=["CROP"])
        assert [question.label for question in questions] == ["CROP"] * 4
        pool.queue.add(questions, pool.corpus.tag_set.labels)
    assert len({question.key for question in pool.queue.questions}) == 8


def test_an_answer_about_other_text_changes_the_tagger(run, pool):
    with pytest.raises(InputError, match="no answers"):
        refine(pool)
    text = "गीता नायर ने मक्का के बाज़ार में चना बेचा।"  # Here मक्का is Mecca, and not maize.
    pool.queue.add([Question(text, 13, 18)], ["CITY"])
    pool.queue.answer({0: Answer(13, 18, [(13, 18, "CITY")])})
    pool = Pool(run.nlp, raw_docs(run.nlp, TEXTS), pool.queue, labelled=False)
    found = named(pool.corpus, pool.corpus.predict(refine(pool)))
    assert (found["मक्का"], found["पटना"], found["चना"]) == ("CITY", "LOCATION", "CROP")
