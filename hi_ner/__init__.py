"""The trained pipeline. `spacy.load("hi_ner")` calls `load`."""

from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.util import load_model_from_path


def load(**overrides: Any) -> Language:
    return load_model_from_path(Path(__file__).parent / "pipeline", **overrides)
