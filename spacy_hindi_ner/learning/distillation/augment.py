"""More training text from the same labels: other names in their place, in both scripts."""

import random
from collections.abc import Iterator, Mapping, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from ...corpus.labelled import ANNOTATED, NAMES, WEIGHTS, Labelled, from_doc, to_doc
from ...text.abbreviations import LETTER_NAMES
from .mending import mend
from .mining import listed_names

_WEIGHT = 0.7  # a borrowed name does not always suit its sentence
_SURE = 0.8  # the least trust in any word of a model-labelled sentence that is copied
_INITIALS = [names.split()[0] for letter, names in LETTER_NAMES.items() if letter not in "fqwxyz"]
_NAMED_AFTER = ["मार्ग", "मार्ग", "रोड", "पथ", "चौक", "नगर", "पार्क", "उद्यान", "सेतु", "स्टेडियम"]
# For each label: the words that follow such a name, and names like आकाश (sky) and गया (went).
_HOMOGRAPHS = {
    "PERSON": (
        ["ने"],
        "आकाश कमल सूरज किरण प्रकाश दीपक आनंद विजय विकास पूजा आशा उषा संध्या माया ज्योति सपना "
        "कविता प्रेम अमर रोशनी वर्षा मुस्कान खुशी पवन सागर बादल अमन संतोष शांति ममता लता रेखा "
        "सीमा नीलम चंदन गगन तारा सुमन प्रीति आरती",
    ),
    "LOCATION": (["से", "जिले"], "गया गया धार गुना आरा पाली कोटा सूरत बस्ती मंडी सागर पुरी पन्ना"),
}
Names = Mapping[str, Sequence[str]]


def mix(nlp: Language, gold: Sequence[Doc], silver: Sequence[Doc], latin: Names) -> list[Doc]:
    """The release's training set: both kinds of labelled text, and more that is made from them."""
    mend(nlp, [*gold, *silver])
    native, rng = listed_names(silver), random.Random(0)
    # Streets and parks are often named after people, and the labelled text has few of them.
    namesakes = rng.choices(native["PERSON"], k=len(native["LOCATION"]) // 6)
    native["LOCATION"] += [f"{name} {rng.choice(_NAMED_AFTER)}" for name in namesakes]
    swapped = list(swap_names(nlp, gold, native, len(gold) // 4))
    swapped += swap_names(nlp, gold, latin, len(gold) // 8, seed=1)
    swapped += _homographs(nlp, silver, len(gold) // 25)
    pieces = list(fragments(nlp, [*gold, *swapped], len(gold) // 3))
    sure = [doc for doc in silver if min(doc.user_data.get(WEIGHTS, [1])) >= _SURE]
    names = listed_names(sure)
    names["PERSON"] += list(_short_forms(names["PERSON"], rng))
    swapped += swap_names(nlp, sure, names, len(silver) // 10)
    return [*gold, *silver, *swapped, *pieces]


def _short_forms(people: Sequence[str], rng: random.Random) -> Iterator[str]:
    """Surnames and given names alone, and surnames after initials, with dots or without."""
    for given, *rest in (name.split() for name in people if " " in name):
        yield rest[-1]
        if rng.random() < 1 / 2:
            yield given
        if rng.random() < 1 / 3:
            initials = rng.choices(_INITIALS, k=rng.choice([1, 2, 2, 2, 3]))
            after = rng.choice([" ", ". ", "."])
            yield f"{after.join([*initials, '']).rstrip()} {rest[-1]}"


def swap_names(
    nlp: Language, docs: Sequence[Doc], names: Names, count: int, seed: int = 0
) -> Iterator[Doc]:
    """`count` sentences in which names are replaced by listed ones of the same label."""
    rng = random.Random(seed)
    usable = [
        doc
        for doc in docs
        if any(ent.label_ in names for ent in doc.ents)
        and doc.has_annotation("ENT_IOB", require_complete=True)
    ]
    for doc in rng.choices(usable, k=count if usable else 0):
        chosen = (ent for ent in doc.ents if names.get(ent.label_) and rng.random() < 0.6)
        yield _renamed(nlp, doc, {ent.start_char: rng.choice(names[ent.label_]) for ent in chosen})


def _homographs(nlp: Language, docs: Sequence[Doc], count: int) -> Iterator[Doc]:
    """`count` of each label: names that are common words too, where grammar calls for a name."""
    rng = random.Random(0)
    followed = [(ent, doc[ent.end].text) for doc in docs for ent in doc.ents if ent.end < len(doc)]
    for label, (followers, names) in _HOMOGRAPHS.items():
        places = [ent for ent, after in followed if ent.label_ == label and after in followers]
        for ent in rng.sample(places, min(count, len(places))):
            yield _renamed(nlp, ent.doc, {ent.start_char: rng.choice(names.split())})


def _renamed(nlp: Language, doc: Doc, names: Mapping[int, str]) -> Doc:
    """`names` are the new texts of the entities that start at these characters."""
    old, new, copied = from_doc(doc), Labelled("", []), 0
    for start, end, label in old.spans:
        name = names.get(start, old.text[start:end])
        new.text += old.text[copied:start]
        new.spans.append((len(new.text), len(new.text) + len(name), label))
        new.text, copied = new.text + name, end
    new.text += old.text[copied:]
    return _made_up(nlp, new, doc)


def fragments(nlp: Language, docs: Sequence[Doc], count: int) -> Iterator[Doc]:
    """Names and other phrases with no sentence around them, as in lists, titles and captions."""
    rng = random.Random(0)
    for doc in rng.choices([doc for doc in docs if len(doc)], k=count):
        names = [ent for ent in doc.ents if ent.label_ in NAMES]
        if names and rng.random() < 0.5:
            span = rng.choice(names)
        else:
            start = rng.randrange(len(doc))
            span = doc[start : start + rng.randint(1, 6)]
            cuts_name = doc[start].ent_iob_ == "I" or (
                span.end < len(doc) and doc[span.end].ent_iob_ == "I"
            )
            if cuts_name or not all(token.ent_iob_ for token in span):
                continue
        at = span.start_char
        spans = [(ent.start_char - at, ent.end_char - at, ent.label_) for ent in span.ents]
        yield _made_up(nlp, Labelled(span.text, spans), doc)


def _made_up(nlp: Language, record: Labelled, source: Doc) -> Doc:
    doc = to_doc(nlp, record)
    doc.user_data[WEIGHTS] = [_WEIGHT] * len(doc)
    if ANNOTATED in source.user_data:
        doc.user_data[ANNOTATED] = source.user_data[ANNOTATED]
    return doc
