"""The steps of the release workflow, on the sample and with a stand-in for the transformer."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
import spacy
from spacy.tokenizer import Tokenizer

from spacy_hindi_ner.corpus.labelled import ANNOTATED, DOUBTS, WEIGHTS, from_doc, to_doc
from spacy_hindi_ner.corpus.public import read_corpora
from spacy_hindi_ner.errors import InputError
from spacy_hindi_ner.learning.base.resources import build_base
from spacy_hindi_ner.learning.distillation import mining, silver
from spacy_hindi_ner.learning.distillation.augment import mix
from spacy_hindi_ner.learning.distillation.mending import mend
from spacy_hindi_ner.learning.distillation.release import prepare_release
from spacy_hindi_ner.learning.distillation.selection import select_sentences
from spacy_hindi_ner.learning.train import calibrate
from spacy_hindi_ner.models.tags import TagSet
from spacy_hindi_ner.text.words import Words


def entities(doc):
    return [(ent.text, ent.label_) for ent in doc.ents]


@pytest.fixture
def raw(sample, tmp_path):
    (tmp_path / "raw.txt").write_text("".join(f"{doc.text}\n" for doc in sample), "utf8")
    return tmp_path / "raw.txt"


def test_the_public_corpora_are_mended(nlp, tmp_path):
    # India went. / China went. / India-China talks, / Ravi has two.
    hiner = ["भारत\tB-LOCATION\nगया\tO", "चीन\tB-LOCATION\nगया\tO"] * 3
    hiner.append("भारत-चीन\tO\nवार्ता,\tB-MISC")
    (tmp_path / "validation.conll").write_text("\n\n".join(hiner), "utf8")
    (tmp_path / "test.conll").write_text("\n\n".join(f"{n}\tO" for n in range(100)), "utf8")
    for part in ("train", "dev", "test"):
        (tmp_path / f"Hindi-{part}.txt").write_text("रवि\tB-NEP\nके\t-\nदो\tB-NEN\n", "utf8")
    splits = read_corpora(nlp, tmp_path, tmp_path)
    glued, ilner = splits["train"][6], splits["train"][-1]
    assert entities(glued) == [("भारत", "LOCATION"), ("चीन", "LOCATION"), ("वार्ता", "MISC")]
    assert [token.ent_iob_ for token in ilner] == ["B", "", "O"]
    assert "NUMEX" not in ilner.user_data[ANNOTATED]
    assert splits["ilner-test"] == []
    assert not {d.text for d in splits["train"]} & {d.text for d in splits["hiner-test"]}


def test_a_base_from_raw_text_alone(raw):
    table = build_base([raw]).get_pipe("hindi_tagger").word_table
    known, unknown = table.rows(["में", "अनजान"])  # in, unknown
    assert table.vectors[known].any()
    assert unknown == 0


def test_held_out_sentences_are_never_selected(nlp, sample, raw):
    chosen = select_sentences(nlp, [raw], 10_000, held_out=[sample[0].text])
    assert set(chosen) <= {doc.text for doc in sample[1:]}
    assert len(chosen) > 25


@pytest.fixture
def ask(nlp, monkeypatch, tmp_path):
    """Asks a teacher that scores each text's second word as a name, with these log-odds."""

    def ask(texts, label, log_odds, labels=("LOCATION", "PERSON")):
        tags, asked = TagSet(labels), []

        def predict(sentences):
            asked.extend(sentences)
            scores = [np.full((len(words), tags.size), -10.0) for words in sentences]
            for rows in scores:
                rows[:, 0] = 0
                rows[1, tags.of_span(labels.index(label), 1)] = log_odds
            return scores

        teacher = SimpleNamespace(tags=tags, predict=predict)
        monkeypatch.setattr(silver.Teacher, "load", lambda path: teacher)
        folder = tmp_path / f"{label}{log_odds}"
        silver.ask_teacher(nlp, texts, tmp_path, folder)
        return folder, asked

    return ask


TEXTS = ["वह  जयपुर गया।", "वह अजमेर गया।"]  # He went to Jaipur. He went to Ajmer.


def test_labelling_resumes_and_weighs(nlp, ask, monkeypatch):
    monkeypatch.setattr(silver, "PART_SENTENCES", 1)
    ask(TEXTS[:1], "LOCATION", 1)
    folder, asked = ask(TEXTS, "LOCATION", 1)
    assert len(asked) == 1
    first, second = silver.labelled_docs(nlp, TEXTS, [folder])
    assert entities(second) == [("अजमेर", "LOCATION")]
    assert first.user_data[WEIGHTS] == [1, 1, 0.73, 1, 1]
    assert list(first.user_data[DOUBTS]["tokens"]) == [2]


def test_labels_for_other_tokens_are_not_reused(nlp, ask, monkeypatch):
    ask(TEXTS, "LOCATION", 1)
    monkeypatch.setattr(nlp, "tokenizer", Tokenizer(nlp.vocab))  # It splits at spaces alone.
    _, asked = ask(TEXTS, "LOCATION", 1)
    assert len(asked) == 2


def test_teachers_are_averaged(nlp, ask):
    folders = [ask(TEXTS, "LOCATION", log_odds)[0] for log_odds in (-1, 5)]
    _, doc = silver.labelled_docs(nlp, TEXTS, folders)
    assert doc.ents
    assert doc.user_data[WEIGHTS][1] == 0.88


def test_teachers_with_other_labels_are_refused(nlp, ask):
    folders = [ask(TEXTS, "PERSON", 1)[0], ask(TEXTS, "GAME", 1, labels=("GAME", "PERSON"))[0]]
    with pytest.raises(InputError, match="first one's labels"):
        list(silver.labelled_docs(nlp, TEXTS, folders))


@pytest.mark.parametrize(("label", "found"), [("PERSON", 1), ("LOCATION", 0)])
def test_only_a_person_gets_the_benefit_of_the_doubt(nlp, ask, label, found):
    doc, _ = silver.labelled_docs(nlp, TEXTS, [ask(TEXTS, label, -0.25)[0]])
    assert len(doc.ents) == found


def test_another_teacher_does_not_inherit_the_labels_of_the_last(tmp_path):
    folders = set()
    for content in b"first", b"second", b"first":
        (tmp_path / "teacher.pt").write_bytes(content)
        folders.add(silver.parts_folder(tmp_path / "teacher.pt"))
    assert len(folders) == 2


def test_the_mixture_swaps_names_and_leaves_titles_out(nlp, sample, marked):
    found = to_doc(nlp, marked("[श्री चंपा लाल|PERSON] आए"))  # Mr Champa Lal came
    mixed = mix(nlp, sample, [found], {"LOCATION": ["Port Blair"]})
    names = {entity for doc in mixed for entity in entities(doc)}
    original = {entity for doc in sample for entity in entities(doc)}
    assert names - original == {("चंपा लाल", "PERSON"), ("Port Blair", "LOCATION")}
    assert sum("चंपा" in doc.text for doc in mixed) > 1


def test_people_are_also_shown_by_part_of_their_name_and_by_initials(nlp, sample, marked):
    found = [to_doc(nlp, marked(f"[चंपा लाल{'ा' * n}|PERSON] आए")) for n in range(20)] * 30
    names = {ent.text for doc in mix(nlp, sample, found, {}) for ent in doc.ents}
    assert "चंपा" in names
    assert any(name.startswith("लाल") for name in names)
    assert any(re.fullmatch(r"\S+\. ?(\S+\. )*लाला*", name) for name in names)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("ओणम पर", "[ओणम|FESTIVAL] पर"),  # on Onam
        ("[हरियाली तीज के दिन|TIMEX]", "[हरियाली तीज|FESTIVAL] के दिन"),  # on the day of Teej
        ("[छठ|PERSON] पूजा में", "[छठ पूजा|FESTIVAL] में"),
        ("[क्रिसमस द्वीप|LOCATION] पर", "[क्रिसमस द्वीप|LOCATION] पर"),  # on Christmas Island
    ],
)
def test_festivals_are_labelled_unless_part_of_another_name(nlp, marked, before, after):
    doc = to_doc(nlp, marked(before))
    mend(nlp, [doc])
    assert from_doc(doc).spans == marked(after).spans
    assert doc.has_annotation("ENT_IOB", require_complete=True)


@pytest.mark.parametrize("label", ["LOCATION", "PERSON"])
def test_labelled_names_are_parted_from_postpositions(marked, label):
    nlp = spacy.load("hi_ner")
    assert len(nlp.make_doc("ढोलकपुरमें")) == 1  # in Dholakpur
    mining.extend(nlp, [to_doc(nlp, marked(f"[ढोलकपुर|{label}] चलो"))] * 3)
    assert len(nlp.make_doc("ढोलकपुरमें")) == 2


def test_a_release_passes_fewer_words_through_its_gate(sample):
    nlp = spacy.load("hi_ner")
    decoder, words = nlp.get_pipe("hindi_tagger").decoder, Words([nlp(d.text) for d in sample])
    before = set(decoder(words).words)
    prepare_release(nlp, {"name": "x"}, {"sample": [from_doc(doc) for doc in sample]})
    assert set(decoder(words).words) < before
    assert nlp.meta["performance"]["sample"]["names_f"] > 0.5


def test_calibration_follows_the_truth(sample):
    nlp = spacy.load("hi_ner")
    half_wrong = [from_doc(doc) for doc in sample]
    for record in half_wrong:
        record.spans = [(start, end, "GAME") for start, end, _ in record.spans]
    calibrate(nlp, [*sample, *(to_doc(nlp, record) for record in half_wrong)] * 3)
    sure = [ent._.confidence for doc in sample for ent in nlp(doc.text).ents]
    assert np.mean(sure) == pytest.approx(0.5, abs=0.1)
