import numpy as np
import pytest

from spacy_hindi_ner.learning.train import create, train
from spacy_hindi_ner.models.panel import Panel
from spacy_hindi_ner.pipeline.tagger import find_tagger
from spacy_hindi_ner.text.words import Words


@pytest.fixture(scope="module")
def trained(sample):
    pipelines = [train(create(config), sample) for config in ("crf", "maxent")]
    words = Words([pipelines[0](doc.text) for doc in sample])
    return [find_tagger(nlp).decoder for nlp in pipelines], words


def test_a_panel_of_like_minds_finds_what_each_does(trained):
    (crf, _), words = trained
    alone, together = crf(words).entities(), Panel([crf, crf])(words).entities()
    assert len(alone.starts) > 30
    for part in "starts", "ends", "labels":
        assert np.array_equal(getattr(alone, part), getattr(together, part))


def test_every_member_has_the_same_say(trained):
    (crf, maxent), words = trained
    found = Panel([crf, maxent])(words).probabilities()
    assert found == pytest.approx(Panel([maxent, crf])(words).probabilities(), abs=1e-4)
    assert found != pytest.approx(Panel([crf, crf])(words).probabilities(), abs=0.01)
