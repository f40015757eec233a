import json
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_hindi_ner.corpus.labelled import NAMES, from_doc

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "real-text.jsonl").read_text("utf8").split("\n")
    if line
]
RESPELLINGS = [
    lambda t: t.replace("\u093c", ""),
    lambda t: t.replace("ँ", "ं").replace("न्द", "ंद"),
    lambda t: t.replace("्", "्\u200d"),
    lambda t: t.replace(" ", "\u00a0"),
    lambda t: t.replace(" ", " \t "),
    lambda t: t.replace("।", "|"),
    lambda t: "\ufeff" + t,
]


def result(doc):
    return [(e.start_char, e.end_char, e.label_, e._.confidence) for e in doc.ents]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_text_as_people_type_it(nlp, case):
    doc = nlp(case["text"])
    assert doc.text == case["text"]
    assert [list(span) for span in from_doc(doc).spans if span[2] in NAMES] == case["label"]


@pytest.mark.parametrize("respell", RESPELLINGS)
def test_respelling_changes_nothing(nlp, sample, respell):
    def found(text):
        return [(e.label_, e._.confidence) for e in nlp(text).ents]

    assert [found(respell(doc.text)) for doc in sample] == [found(doc.text) for doc in sample]


@given(st.data())
def test_a_result_does_not_depend_on_its_batch(nlp, sample, data):
    lines = st.lists(st.sampled_from([doc.text for doc in sample]), max_size=4).map(" ".join)
    texts = data.draw(st.lists(lines, max_size=8))
    assert [result(doc) for doc in nlp.pipe(texts)] == [result(nlp(text)) for text in texts]


@given(st.text() | st.text("रामसिंहने।.ः०1aA-' \n\u200d"))
def test_any_text_gives_well_formed_entities(nlp, text):
    for ent in nlp(text).ents:
        assert ent.text == ent.text.strip()
        assert 0 <= ent._.confidence <= 1


@pytest.mark.parametrize(
    "text", ["।" * 200_000, ".," * 20_000, "क" * 500_000, "राम " * 20_000, "\ud800"]
)
def test_extreme_text(nlp, text):
    assert len(nlp(text).text) == len(text)


def test_no_entity_crosses_a_line_break(nlp):
    assert all("\n" not in ent.text for ent in nlp("नरेंद्र\nमोदी ने कहा").ents)  # Narendra Modi said


def test_a_name_is_surer_where_its_document_has_it_in_full(nlp):
    later = "फिर खरबंदिया भी चले।"  # Then Kharbandiya left too.
    first = "मंत्री श्री रमेश खरबंदिया ने भाषण दिया। "  # Minister Mr Ramesh Kharbandiya spoke.
    tagger = nlp.get_pipe("hindi_tagger")
    docs = list(nlp.pipe([later, first + later], disable=["hindi_tagger"]))
    alone, after = (
        table[-4, tagger.labels.index("PERSON")] for table in tagger.probabilities(docs)
    )
    assert after > alone
    assert docs[1].ents[-1].text == "खरबंदिया"


def test_entities_set_before_it_stay():
    nlp = spacy.load("hi_ner")
    ruler = nlp.add_pipe("entity_ruler", before="hindi_tagger")
    ruler.add_patterns([{"label": "OFFICE", "pattern": "कोलकाता", "id": "east"}])
    doc = nlp("ममता बनर्जी ने कोलकाता में कहा")  # Mamata Banerjee said in Kolkata
    assert [(e.label_, e.id_) for e in doc.ents] == [("PERSON", ""), ("OFFICE", "east")]
    assert doc.ents[1]._.confidence == 1.0


@pytest.mark.parametrize(
    "text",
    [
        "[सुरभि चतुर्वेदी|CLIENT] ने पत्र लिखा",  # Surabhi Chaturvedi wrote a letter
        "श्री [आकाश|CLIENT] ने फ़ोन किया",  # Mr Aakash rang
        "कल [आकाश|CLIENT] ने मुझसे कहा कि वह नहीं आएगा",  # Aakash told me he would not come
        "आज आकाश में बादल छाए हैं",  # The sky is cloudy today
    ],
)
def test_listed_names_reach_the_entities_unless_they_are_common_words(marked, text):
    nlp, record = spacy.load("hi_ner"), marked(text)
    nlp.get_pipe("hindi_gazetteer").add("CLIENT", ["Surabhi Chaturvedi", "Aakash"])
    listed = [ent for ent in nlp(record.text).ents if ent.label_ == "CLIENT"]
    assert [(e.start_char, e.end_char, e.label_) for e in listed] == record.spans
    assert all(ent.id_ in ("Surabhi Chaturvedi", "Aakash") for ent in listed)


def test_blocked_words_stay_outside_entities(nlp):
    doc = nlp.make_doc("ममता बनर्जी ने कोलकाता में कहा")
    doc.set_ents([], blocked=[doc[:2]], default="unmodified")
    assert [ent.text for ent in nlp(doc).ents] == ["कोलकाता"]


def test_evidence_follows_merged_tokens():
    nlp = spacy.load("hi_ner")
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "SUM", "pattern": "दो सौ"}])
    nlp.add_pipe("merge_entities", before="hindi_tagger")
    nlp.get_pipe("hindi_gazetteer").add("CLIENT", ["Surabhi Chaturvedi"])
    doc = nlp("दो सौ  रुपये सुरभि चतुर्वेदी को मिले")  # Surabhi Chaturvedi got two hundred rupees
    assert (doc.ents[-1].text, doc.ents[-1].label_) == ("सुरभि चतुर्वेदी", "CLIENT")
    assert [span.text for span in doc.spans["clues"]] == ["चतुर्वेदी"]
