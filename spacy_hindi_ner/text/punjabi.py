"""The `pa` language class, which spaCy lacks: `spacy.blank("pa")`."""

from spacy.language import BaseDefaults, Language
from spacy.util import load_config_from_str, registry

from . import tokenizer  # noqa: F401  (registers the tokenizer that the config names)

# Gurmukhi has Devanagari's danda and vowel signs, so the Hindi rules serve as they are.
_CONFIG = """
[nlp]

[nlp.tokenizer]
@tokenizers = "spacy_hindi_ner.Tokenizer.v1"
"""


class PunjabiDefaults(BaseDefaults):
    config = load_config_from_str(_CONFIG)


@registry.languages("pa")
class Punjabi(Language):
    lang = "pa"
    Defaults = PunjabiDefaults
