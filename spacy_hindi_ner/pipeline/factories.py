"""The components' factories.

spaCy imports this file for every pipeline in any language, so each factory imports its
component only when it is called.
"""

from spacy.language import Language
from spacy.pipeline import Pipe


@Language.factory("hindi_sentences", assigns=["token.is_sent_start", "doc.sents"])
def make_sentences(nlp: Language, name: str) -> Pipe:
    from .sentences import Sentences

    return Sentences(name)


@Language.factory("hindi_pos", assigns=["token.pos"])
def make_pos(nlp: Language, name: str) -> Pipe:
    from .pos import PartsOfSpeech

    return PartsOfSpeech(name)


@Language.factory("hindi_clues", assigns=["doc.spans"])
def make_clues(nlp: Language, name: str) -> Pipe:
    from .clues import Clues

    return Clues(name)


@Language.factory("hindi_gazetteer", assigns=["doc.spans"])
def make_gazetteer(nlp: Language, name: str) -> Pipe:
    from .gazetteer import Gazetteer

    return Gazetteer(name)


@Language.factory("hindi_global", assigns=["doc.spans"])
def make_global(nlp: Language, name: str) -> Pipe:
    from .global_information import Global

    return Global(name)


@Language.factory(
    "hindi_tagger",
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_score_weights={"ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "ents_per_type": None},
)
def make_tagger(nlp: Language, name: str) -> Pipe:
    from .tagger import Tagger

    return Tagger(name)
