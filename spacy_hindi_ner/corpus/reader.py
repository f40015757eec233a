"""Lets `spacy train` read every labelled format that `hi-ner train` reads."""

from collections.abc import Callable
from pathlib import Path

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..errors import InputError
from .formats import read_docs


@registry.readers("spacy_hindi_ner.Corpus.v1")
def create_reader(path: Path | None) -> Callable[[Language], list[Example]]:
    def read(nlp: Language) -> list[Example]:
        if path is None:
            raise InputError("Name the labelled files with --paths.train and --paths.dev.")
        return [Example(nlp.make_doc(doc.text), doc) for doc in read_docs(nlp, [path])]

    return read
