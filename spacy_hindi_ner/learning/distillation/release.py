"""What a trained pipeline needs before it goes into the package."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

from spacy.language import Language

from ...corpus.labelled import Labelled
from ...corpus.score import predict, score
from ...models.network import GATE
from ...pipeline.tagger import find_tagger

# 1 in 100, below the redactor's threshold. It saves time, for about 0.2 F1.
_RELEASED_GATE = -4.6


def prepare_release(
    nlp: Language, meta: Mapping[str, Any], tests: Mapping[str, Sequence[Labelled]]
) -> None:
    """Narrow the gate, set the credits and the scores, and drop the building machine's paths."""
    decoder = find_tagger(nlp).decoder
    if decoder and (network := decoder.model.weights.network):
        network.gate_bias += GATE - _RELEASED_GATE
    performance = {}
    for name, gold in tests.items():
        scores = score(gold, predict(nlp, gold))
        performance[name] = {"all_f": round(scores.all.f1, 3), "names_f": round(scores.names.f1, 3)}
    nlp.meta.update(meta, version=version("hi_ner"), performance=performance)
    nlp.meta["spacy_version"] = ">=3.8.0,<3.9.0"
    nlp.config["paths"].update(train=None, dev=None, base="hi_ner")
