import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_hindi_ner.errors import InputError
from spacy_hindi_ner.pipeline.gazetteer import Gazetteer
from spacy_hindi_ner.text.fold import fold

# sky, lotus, went, in, of, road, by (the agent's marker)
COMMON = ["आकाश", "कमल", "गया", "में", "का", "मार्ग", "ने"]
VOCABULARY = dict.fromkeys(["विराट", "कोहली", "गांधी", "आकाश", "सागर", "आरबीआई", "कहानी"], 5)


def pipeline(*names, label="CLIENT", **settings):
    tokenizer = {"@tokenizers": "spacy_hindi_ner.Tokenizer.v1"}
    nlp = spacy.blank("hi", config={"nlp": {"tokenizer": tokenizer}})
    nlp.add_pipe("hindi_clues")
    gazetteer = nlp.add_pipe("hindi_gazetteer")
    gazetteer.set_common_words(COMMON)
    gazetteer.add(label, names, **settings)
    return nlp


def with_background(nlp):
    gazetteer = nlp.get_pipe("hindi_gazetteer")
    gazetteer.add_background("PERSON", ["Virat Kohli", "Gandhi", "Aakash", "Sagar"], VOCABULARY)
    gazetteer.add_background("LOCATION", ["Sagar", "नई दिल्ली"], VOCABULARY)
    gazetteer.add_background("ORGANIZATION", ["RBI"], VOCABULARY)
    return nlp


def found(doc):
    group = doc.spans["gazetteer"]
    flags = zip(group, group.attrs["confident"], group.attrs["user"], strict=True)
    return [(span.text, span.label_, span.id_, sure, user) for span, sure, user in flags]


def texts_and_confidence(doc):
    return [(text, sure) for text, _, _, sure, _ in found(doc)]


@pytest.fixture(scope="module")
def mixed():
    return with_background(pipeline("Surabhi Chaturvedi", "Ramkumar", "Om Prakash", "Aakash"))


def test_it_works_alone_on_spacys_own_hindi():
    nlp = spacy.blank("hi")
    nlp.add_pipe("hindi_gazetteer").add("CLIENT", ["Surabhi Chaturvedi"])
    doc = nlp("सुरभि चतुर्वेदी ने पत्र लिखा")  # Surabhi Chaturvedi wrote a letter
    assert found(doc) == [("सुरभि चतुर्वेदी", "CLIENT", "Surabhi Chaturvedi", True, True)]
    assert doc.spans["gazetteer"][0]._.confident is True
    assert doc[2:]._.confident is None
    assert found(nlp("")) == []


@pytest.mark.parametrize(
    ("listed", "written"),
    [
        ("Ram Kumar Verma", "रामकुमार वर्मा"),
        ("Anil Ram Kumar", "अनिल रामकुमार"),
        ("Ramkumar Verma", "राम कुमार वर्मा"),
        ("Anil Ramkumar", "अनिल राम कुमार"),
        ("A. P. J. Abdul Kalam", "एपीजे अब्दुल कलाम"),
        ("APJ ABDUL KALAM", "ए.पी.जे. अब्दुल कलाम"),
        ("एपीजे अब्दुल कलाम", "A.P.J. Abdul Kalam"),
        ("BJP", "बी.जे.पी."),
        ("Coca Cola", "कोका-कोला"),
        ("Coca-Cola", "कोका कोला"),
        ("Larsen & Toubro Ltd", "लार्सन एंड टुब्रो लिमिटेड"),
        ("Delhi Public School, Noida", "Delhi Public School Noida"),
        ("St. John's College", "St John's College"),
        ("Zakir Chandel", "\u095bाकिर\u00a0 चन्\u200dदेल"),
        ("Sector 62", "सेक्टर ६२"),
        ("Gurpreet Singh", "ਗੁਰਪ੍ਰੀਤ ਸਿੰਘ"),
    ],
)
def test_a_listed_name_is_found_however_its_words_are_set(listed, written):
    doc = pipeline(listed)(f"कल {written} का नाम आया")  # yesterday ...'s name came up
    assert [(span.text, span.id_) for span in doc.spans["gazetteer"]] == [(written, listed)]


@pytest.mark.parametrize("between", ["। ", ". ", "\n", ", "])
def test_a_name_stops_at_a_break(mixed, between):
    assert found(mixed(f"सुरभि{between}चतुर्वेदी विराट{between}कोहली राम{between}कुमार")) == []


def test_a_common_word_needs_a_clue_in_its_own_sentence():
    nlp = pipeline("Aakash")
    assert texts_and_confidence(nlp("आकाश में बादल हैं")) == [("आकाश", False)]  # clouds in the sky
    assert texts_and_confidence(nlp("श्री आकाश आए")) == [("आकाश", True)]  # Mr Aakash came
    assert texts_and_confidence(nlp("आकाश शर्मा आए")) == [("आकाश", True)]
    assert texts_and_confidence(nlp("नीला आकाश\nशर्मा आए")) == [("आकाश", False)]  # blue sky


def test_always_needs_no_clue():
    assert texts_and_confidence(pipeline("Aakash", always=True)("आकाश आया")) == [("आकाश", True)]


def test_lower_case_latin_is_a_common_word():
    doc = pipeline("WHO")("WHO ने पूछा who")  # WHO asked "who"
    assert texts_and_confidence(doc) == [("WHO", True), ("who", False)]


def test_part_of_speech_casts_doubt():
    nlp = pipeline("Gaya", "Neela")
    words = ["गया", "गया", "नीला", "नीला"]  # Gaya, went, Neela, blue
    doc = nlp(Doc(nlp.vocab, words, pos=["PROPN", "VERB", "PROPN", "ADJ"]))
    assert [(s.start, s._.confident) for s in doc.spans["gazetteer"]] == [
        (0, False),
        (2, True),
        (3, False),
    ]


def test_the_best_of_rival_names_comes_first():
    doc = pipeline("Suravi", "Surabhi", "सुरभि")("सुरभि")
    assert [span.id_ for span in doc.spans["gazetteer"]] == ["सुरभि", "Surabhi", "Suravi"]


def test_background_names_match_in_either_script(mixed):
    assert found(mixed("विराट कोहली और Virat Kohli ने नई दिल्ली में आरबीआई की कहानी सुनी")) == [
        ("विराट कोहली", "PERSON", "Virat Kohli", True, False),
        ("Virat Kohli", "PERSON", "Virat Kohli", True, False),
        ("नई दिल्ली", "LOCATION", "नई दिल्ली", True, False),
        ("आरबीआई", "ORGANIZATION", "RBI", True, False),
    ]  # they heard the RBI's story in New Delhi


def test_a_common_word_is_background_evidence_only_beside_a_clue():
    nlp = with_background(pipeline())
    assert found(nlp("आकाश में")) == []  # in the sky
    assert found(nlp("आकाश जी")) == [("आकाश", "PERSON", "Aakash", True, False)]


def test_a_clue_settles_one_class_against_another(mixed):
    def confident(text):
        return [label for _, label, _, sure, _ in found(mixed(text)) if sure]

    assert confident("सागर") == []
    assert confident("सागर जिले") == ["LOCATION"]  # Sagar district
    assert confident("श्री सागर") == ["PERSON"]


def test_a_persons_name_before_a_place_ending_is_a_place_unless_the_user_says_otherwise():
    nlp = with_background(pipeline("Gandhi", label="PERSON"))
    assert found(nlp("गांधी मार्ग")) == [  # Gandhi Road
        ("गांधी", "PERSON", "Gandhi", True, True),
        ("गांधी मार्ग", "LOCATION", "Gandhi", True, False),
    ]


def test_names_added_after_tagging_are_found():
    nlp = pipeline("Mohan")
    assert found(nlp("सुरभि")) == []
    nlp.get_pipe("hindi_gazetteer").add("AUTHOR", "Surabhi")
    assert found(nlp("सुरभि")) == [("सुरभि", "AUTHOR", "Surabhi", True, True)]
    assert nlp.get_pipe("hindi_gazetteer").labels == ("AUTHOR", "CLIENT")


@pytest.mark.parametrize(
    ("label", "names"), [("", ["Mohan"]), ("A", ["Mohan", None]), ("A", ["Mohan", "a\ud800"])]
)
def test_a_bad_list_is_refused_whole(label, names):
    gazetteer = Gazetteer("gazetteer")
    with pytest.raises(InputError):
        gazetteer.add(label, names)
    assert gazetteer.labels == ()


def test_a_config_lists_names_and_files(tmp_path):
    (tmp_path / "vendor.txt").write_text("Mohan\n", "utf8")
    nlp = pipeline()
    nlp.config["initialize"]["components"]["hindi_gazetteer"] = {
        "names": {"AUTHOR": ["Surabhi"]},
        "paths": [str(tmp_path / "vendor.txt")],
    }
    nlp.initialize()
    assert [label for _, label, *_ in found(nlp("सुरभि और मोहन"))] == ["AUTHOR", "VENDOR"]


def test_lists_survive_saving_copying_and_a_bare_initialize(tmp_path):
    nlp = with_background(pipeline("Surabhi", "Aakash"))
    nlp.get_pipe("hindi_gazetteer").add("FLOWER", ["Kamal"], always=True)
    text = "सुरभि, कमल, आकाश और विराट कोहली"
    expected = found(nlp(text))
    assert [sure for *_, sure, _ in expected] == [True, True, False, True]
    nlp.initialize()
    nlp.to_disk(tmp_path)
    for copy in spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp)):
        assert found(copy(text)) == expected
    assert found(Doc(spacy.blank("hi").vocab).from_bytes(nlp(text).to_bytes())) == expected


def test_threads_agree(mixed):
    texts = [f"सुरभि चतुर्वेदी {n} विराट कोहली ओमप्रकाश" for n in range(60)]
    with ThreadPoolExecutor(4) as pool:
        assert [len(found(doc)) for doc in pool.map(mixed, texts)] == [3] * len(texts)


PIECES = [*VOCABULARY, *COMMON, "सुरभि", "चतुर्वेदी", "राम", "कुमार", "ओमप्रकाश", "श्री", *"-।.\n"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join)


@seed(0)
@settings(deadline=None, database=None)
@given(st.lists(TEXTS, max_size=5))
def test_a_texts_matches_depend_on_neither_its_batch_nor_its_spacing(mixed, texts):
    def keys(doc):
        return [(list(map(fold, text.split())), *rest) for text, *rest in found(doc)]

    alone = [keys(mixed(text)) for text in texts]
    assert [keys(doc) for doc in mixed.pipe(texts)] == alone
    assert [keys(mixed("\ufeff" + text.replace(" ", "\u00a0 "))) for text in texts] == alone
