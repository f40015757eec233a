"""What a trained pipeline needs before it goes into the package."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any

from spacy.language import Language

from ...corpus.labelled import Labelled
from ...corpus.score import predict, score


def prepare_release(
    nlp: Language, meta: Mapping[str, Any], tests: Mapping[str, Sequence[Labelled]]
) -> None:
    """Set the credits and the measured scores, and drop the paths of the machine that built it."""
    performance = {}
    for name, gold in tests.items():
        scores = score(gold, predict(nlp, gold))
        performance[name] = {"all_f": round(scores.all.f1, 3), "names_f": round(scores.names.f1, 3)}
    nlp.meta.update(meta, version=version("hi_ner"), performance=performance)
    nlp.meta["spacy_version"] = ">=3.8.0,<3.9.0"
    nlp.config["paths"].update(train=None, dev=None, base="hi_ner")
