import pytest

presidio = pytest.importorskip("presidio_analyzer")


@pytest.fixture(scope="module")
def analyzer(nlp):
    from spacy_hindi_ner.presidio import create_analyzer

    return create_analyzer(nlp)


def test_presidio_gets_our_entities_and_confidences(nlp, analyzer):
    text = "मोहन शर्मा सोमवार को पटना गए।"  # Mohan Sharma went to Patna on Monday.
    labels = ["PERSON", "DATE_TIME", "LOCATION"]
    results = sorted(analyzer.analyze(text, "hi", labels), key=lambda result: result.start)
    assert [result.entity_type for result in results] == labels
    expected = [(ent.start_char, ent.end_char, ent._.confidence) for ent in nlp(text).ents]
    assert [(result.start, result.end, result.score) for result in results] == expected


def test_hindi_context_words_raise_a_score(analyzer):
    account = presidio.PatternRecognizer(
        "ACCOUNT",
        supported_language="hi",
        patterns=[presidio.Pattern("digits", r"\d{6}", 0.3)],
        context=["खाता"],  # account
    )
    with_context, without = (
        analyzer.analyze(text, "hi", ["ACCOUNT"], ad_hoc_recognizers=[account])[0].score
        for text in ("खाता 123456 बंद है", "रास्ता 123456 बंद है")  # The account, the road is closed.
    )
    assert with_context > without
