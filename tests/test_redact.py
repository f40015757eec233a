import pytest
import spacy

from spacy_hindi_ner.errors import InputError
from spacy_hindi_ner.redact import Redactor

TEXT = "मोहन शर्मा ने पटना में कहा।"  # Mohan Sharma said in Patna.


@pytest.fixture(scope="module")
def ruled():
    """A rule finds "rain" (बारिश) and "K" (के) as a name, but only before "Mr" (साहब)."""
    nlp = spacy.load("hi_ner")
    patterns = ["बारिश के साहब", "जगत्"]
    ruler = nlp.add_pipe("entity_ruler", before="hindi_tagger")
    ruler.add_patterns([{"label": "CLIENT", "pattern": pattern} for pattern in patterns])
    nlp.tokenizer.set_words(["जगत्"], [])
    return nlp


def test_people_are_masked_and_the_rest_is_unchanged(nlp):
    assert Redactor(nlp)(f"  {TEXT}\r\n") == "  [PERSON] ने पटना में कहा।\r\n"
    assert list(Redactor(nlp).spans(["", TEXT, " "])) == [[], [(0, 10, "PERSON")], []]


def test_labels_and_mask_can_be_chosen(nlp):
    assert Redactor(nlp, ["LOCATION"], mask="{x}")(TEXT) == "मोहन शर्मा ने {x} में कहा।"


def test_an_unlikely_name_is_masked_though_it_is_no_entity(nlp):
    text = "तालाब में कमल खिले हैं"  # Lotuses bloom in the pond; Kamal is also a name.
    assert "PERSON" not in [ent.label_ for ent in nlp(text).ents]
    assert Redactor(nlp, threshold=0.5)(text) == text
    assert "कमल" not in Redactor(nlp, threshold=1e-6)(text)


def test_other_mentions_are_masked_in_that_document_only(ruled):
    rain = "तेज़ बारिश के कारण खेल रुका।"  # Play stopped because of heavy rain.
    both, alone = Redactor(ruled).pipe([f"{rain}\nबारिश के साहब आए। बारिशसे बचो।", rain])
    assert both == "तेज़ [CLIENT] के कारण खेल रुका।\n[CLIENT] आए। [CLIENT] बचो।"
    assert alone == rain


def test_mentions_are_shared_across_the_pieces_of_a_long_text(ruled, monkeypatch):
    monkeypatch.setattr(ruled, "max_length", 50)
    masked = Redactor(ruled)("तेज़ बारिश हुई।\n" * 20 + "बारिश के साहब आए।")  # It rained hard.
    assert masked == "तेज़ [CLIENT] हुई।\n" * 20 + "[CLIENT] आए।"


def test_a_mask_never_cuts_a_syllable(ruled):
    assert Redactor(ruled)("यह जगत्से पूछो") == "यह [CLIENT] पूछो"  # Ask Jagat this.


def test_a_pipeline_brings_its_own_threshold_or_gets_a_cautious_one():
    nlp = spacy.load("hi_ner")
    nlp.meta["redaction_threshold"] = 0.3
    assert Redactor(nlp).threshold == 0.3
    assert Redactor(nlp, threshold=0.1).threshold == 0.1
    del nlp.meta["redaction_threshold"]
    assert Redactor(nlp).threshold == 0.005


@pytest.mark.parametrize("settings", [{"labels": ["PER"]}, {"labels": []}, {"threshold": 2}])
def test_settings_that_would_mask_nothing_are_refused(nlp, settings):
    with pytest.raises(InputError):
        Redactor(nlp, **settings)


@pytest.mark.parametrize("label", ["PERSON", "STAFF"])
def test_overlapping_lists_give_one_mask(label):
    nlp = spacy.load("hi_ner")
    nlp.get_pipe("hindi_gazetteer").add(label, ["Ram Kumar Verma"])
    nlp.get_pipe("hindi_gazetteer").add("FAMILY", ["Verma"])
    assert Redactor(nlp)("राम कुमार वर्मा आए।") == f"[{label}] आए।"  # Ram Kumar Verma came.
