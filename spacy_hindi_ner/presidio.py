"""Microsoft Presidio with hi_ner and its real confidences. Needs the `presidio` extra."""

from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from .errors import require
from .pipeline.labels import known_labels

require("presidio_analyzer", "presidio")
from presidio_analyzer import AnalyzerEngine  # noqa: E402
from presidio_analyzer.nlp_engine import NerModelConfiguration, SpacyNlpEngine  # noqa: E402

PRESIDIO_NAMES = {"TIMEX": "DATE_TIME", "RELIGION": "NRP"}
_NOT_PERSONAL = ("NUMEX", "LANGUAGE", "MISC", "GAME", "LITERATURE", "FESTIVAL")


class HindiNlpEngine(SpacyNlpEngine):
    """Give it a pipeline or its name. Add any name lists first, so that their labels are known."""

    def __init__(self, pipeline: str | Language = "hi_ner") -> None:
        nlp = spacy.load(pipeline) if isinstance(pipeline, str) else pipeline
        mapping = {label: PRESIDIO_NAMES.get(label, label) for label in known_labels(nlp)}
        super().__init__(
            [{"lang_code": "hi", "model_name": nlp.meta["name"]}],
            NerModelConfiguration(
                model_to_presidio_entity_mapping=mapping, labels_to_ignore=_NOT_PERSONAL
            ),
        )
        self.nlp: Any = {"hi": nlp}

    def load(self) -> None:
        """Loaded already. Presidio would try to download it."""

    def _doc_to_nlp_artifact(self, doc: Doc, language: str) -> Any:
        for token in doc:  # Presidio looks for its context words among the lemmas.
            token.lemma = token.lemma or token.lower
        return super()._doc_to_nlp_artifact(doc, language)

    def _get_scores_for_entities(self, doc: Doc) -> list[float]:
        return [1.0 if ent._.confidence is None else ent._.confidence for ent in doc.ents]


def create_analyzer(pipeline: str | Language = "hi_ner") -> AnalyzerEngine:
    """An analyzer for language="hi", with Presidio's own pattern recognizers too."""
    return AnalyzerEngine(nlp_engine=HindiNlpEngine(pipeline), supported_languages=["hi"])
