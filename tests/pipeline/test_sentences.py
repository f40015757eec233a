import pytest

from spacy_hindi_ner.text.tokenizer import blank


@pytest.fixture(scope="module")
def split():
    nlp = blank()
    nlp.add_pipe("hindi_sentences")
    return nlp


@pytest.mark.parametrize(
    "text",
    [
        "राम आया।/सीता गई।",  # Ram came. Sita went.
        "राम आया|/सीता गई",
        "राम आया. /सीता गई? /हाँ!",  # ... Yes!
        "डॉ. ए. के. वर्मा आए। /बैठे।",  # Dr A. K. Verma came. He sat.
        "डॉ . ए . के . वर्मा आए । /बैठे ।",
        "वह आई. /फिर गई.",  # She came. Then left.
        "वह आई. ए. एस. है।",  # She is in the I.A.S.
        'बोला, "चलो।" /सब चले।',  # He said, "Come." All came.
        'वह रुका। /"चलो," बोला।',  # He stopped. "Come," he said.
        "शीर्षक\n\n/खबर",  # headline, story
        "  दाम 3.5 है।। /ठीक",  # The price is 3.5. Fine
    ],
)
def test_boundaries(split, text):
    sentences = text.split("/")
    assert [s.text_with_ws for s in split("".join(sentences)).sents] == sentences


def test_earlier_boundaries_stay(split):
    doc = split.make_doc("एक। दो तीन")  # One. Two three
    doc[3].is_sent_start = True
    assert [s.text for s in split(doc).sents] == ["एक। दो", "तीन"]


def test_texts_in_one_batch_do_not_touch(split):
    texts = ["", " ", "डॉ", ". राम आया।", '" हाँ', "क"]
    alone = [[s.text for s in split(text).sents] for text in texts]
    assert [[s.text for s in doc.sents] for doc in split.pipe(texts)] == alone
