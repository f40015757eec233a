import pytest
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_hindi_ner.corpus.renaming import align_labels

OURS = ("PERSON", "LOCATION")


@pytest.mark.parametrize(
    ("known", "rename", "expected"),
    [
        (OURS, {}, ["PERSON", "LOCATION", "CROP"]),
        (OURS, {"PER": "PER", "CROP": ""}, ["PER", "LOCATION"]),
        (("PER", *OURS), {}, ["PER", "LOCATION", "CROP"]),
        ((), {"CROP": "PLANT"}, ["PER", "location", "PLANT"]),
    ],
)
def test_other_names_for_known_labels_are_renamed(known, rename, expected):
    doc = Doc(Vocab(), list("abcd"), ents=["B-PER", "B-location", "B-CROP", None])
    align_labels([doc], known, rename)
    assert [ent.label_ for ent in doc.ents] == expected
    assert [bool(token.ent_iob) for token in doc] == [True, True, True, False]
