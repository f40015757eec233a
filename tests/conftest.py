import re
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

from spacy_hindi_ner.corpus.formats import read_docs
from spacy_hindi_ner.corpus.labelled import Labelled

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def nlp():
    """The released pipeline. A test that changes it must load one of its own."""
    return spacy.load("hi_ner")


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def sample(nlp):
    return read_docs(nlp, [ROOT / "assets/sample/train.jsonl"])


@pytest.fixture(scope="session")
def marked():
    """Reads a sentence whose entities are marked inline, as in "[राम|PERSON] आया"."""

    def read(text):
        record = Labelled("", [])
        for match in re.finditer(r"\[(.*?)\|(\w+)\]|[^\[]+", text):
            if match[1]:
                record.spans.append((len(record.text), len(record.text) + len(match[1]), match[2]))
            record.text += match[1] or match[0]
        return record

    return read
