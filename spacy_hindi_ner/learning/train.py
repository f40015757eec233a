"""Train a pipeline from a config and labelled Docs, and save it."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.strings import StringStore
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import load_config, load_model, load_model_from_config, registry
from thinc.api import ConfigValidationError

from ..corpus.labelled import trim
from ..errors import InputError, require
from ..pipeline.tagger import find_tagger

logger = logging.getLogger(__name__)
_FEWEST_TO_CALIBRATE = 50  # of right and of wrong entities each


def find_config(name: str | Path) -> Path:
    """A path, or the name of one of the configs that come with the package."""
    shipped = {
        p.stem: p for p in Path(str(resources.files("spacy_hindi_ner.configs"))).glob("*.cfg")
    }
    if Path(name).is_file():
        return Path(name)
    if str(name) not in shipped:
        raise InputError(
            f"{name} is no file, and none of these configs: {', '.join(sorted(shipped))}."
        )
    return shipped[str(name)]


def create(config: str | Path, overrides: dict[str, Any] | None = None) -> Language:
    """A config's pipeline, with its sourced components in place and its tagger untrained."""
    with _blaming(config):
        settings = load_config(find_config(config), overrides=overrides or {})
        nlp = load_model_from_config(settings, auto_fill=True)
        # Labelled text is read with the base's tokenizer, so that cannot wait for training.
        if before_init := nlp.config.interpolate()["initialize"]["before_init"]:
            registry.resolve({"callback": before_init})["callback"](nlp)
            nlp.config["initialize"]["before_init"] = None
        if base := settings["paths"].get("base"):
            # Its tables go into the new pipeline, and its licence and credits with them.
            meta = load_model(base, exclude=nlp.component_names).meta
            nlp.meta.update({key: meta[key] for key in ("license", "sources") if meta.get(key)})
    return nlp


def train(nlp: Language, docs: Sequence[Doc]) -> Language:
    """Train the tagger of a pipeline that `create` made."""
    if not any(doc.ents for doc in docs):
        raise InputError("The training data holds no entities.")
    with (
        _blaming("The config"),
        nlp.select_pipes(disable=nlp.config["training"]["frozen_components"]),
    ):
        nlp.initialize(lambda: [Example(doc, doc) for doc in docs])
    return nlp


@contextmanager
def _blaming(config: object) -> Iterator[None]:
    try:
        yield
    except (ConfigValidationError, OSError) as error:
        raise InputError(f"{config} cannot be used. {str(error).strip()}") from error


def calibrate(nlp: Language, docs: Sequence[Doc]) -> None:
    """Fit the confidences to how often they come true on Docs that training never saw."""
    decoder = find_tagger(nlp).decoder
    assert decoder
    before, decoder.calibration = decoder.calibration, [1.0, 0.0]
    labelled = {ent.label for doc in docs for ent in doc.ents}
    sure, right, found = [], [], 0
    for gold, doc in zip(docs, nlp.pipe(doc.text for doc in docs), strict=True):
        text = doc.text
        wanted = {(trim(text, e.start_char, e.end_char), e.label) for e in gold.ents}
        found += len(doc.ents)
        for ent in doc.ents:
            if ent.label in labelled:
                sure.append(min(max(ent._.confidence, 1e-4), 1 - 1e-4))
                right.append((trim(text, ent.start_char, ent.end_char), ent.label) in wanted)
    # One line serves all labels, so it must be fitted on most of what the tagger finds.
    if min(right.count(True), right.count(False)) < _FEWEST_TO_CALIBRATE or 2 * len(right) < found:
        logger.warning("Confidences were not refitted: the held-out text has too few labels.")
        decoder.calibration = before
        return
    log_odds = np.log(np.divide(sure, np.subtract(1, sure)))[:, None]
    line = require("sklearn.linear_model", "train").LogisticRegression().fit(log_odds, right)
    decoder.calibration = [float(line.coef_[0, 0]), float(line.intercept_[0])]


def save(nlp: Language, folder: Path) -> None:
    """Save a pipeline without the words of the texts that it happened to read."""
    nlp.to_disk(folder)
    StringStore().to_disk(folder / "vocab" / "strings.json")
