import spacy

from spacy_hindi_ner.corpus.formats import read_docs
from spacy_hindi_ner.learning.train import create, save, train
from spacy_hindi_ner.text.punjabi import Punjabi


def test_gurmukhi_is_split_at_the_danda():
    nlp = spacy.blank("pa")
    assert isinstance(nlp, Punjabi)
    # "Harjit came. Tea was made."
    assert " ".join(t.text for t in nlp("ਹਰਜੀਤ ਆਇਆ।ਚਾਹ ਬਣੀ।")) == "ਹਰਜੀਤ ਆਇਆ । ਚਾਹ ਬਣੀ ।"


def test_the_hmm_learns_any_tag_set_from_word_tag_text(tmp_path):
    # "Harjit drank milk. Simran ate cashews."
    tagged = "ਹਰਜੀਤ/PER ਨੇ/OTHER ਦੁੱਧ/FOOD ਪੀਤਾ/OTHER\nਸਿਮਰਨ/PER ਨੇ/OTHER ਕਾਜੂ/DRYFRUIT ਖਾਧੇ/OTHER\n"
    (tmp_path / "train.txt").write_text(tagged, "utf8")
    nlp = create("punjabi_hmm")
    save(train(nlp, read_docs(nlp, [tmp_path / "train.txt"])), tmp_path / "pa")
    doc = spacy.load(tmp_path / "pa")("ਮਨਜੀਤ ਨੇ ਕਾਜੂ ਖਾਧੇ")  # Manjit is new.
    assert [(e.text, e.label_) for e in doc.ents] == [("ਮਨਜੀਤ", "PER"), ("ਕਾਜੂ", "DRYFRUIT")]
