"""Labels that the corpora give unevenly, made even before the release learns from them."""

from collections.abc import Iterable

from spacy.language import Language
from spacy.tokens import Doc, Span

from ...corpus.labelled import DOUBTS, NAMES
from ...text.fold import fold

_TITLES = {"", *map(fold, ["श्री", "श्रीमती", "सुश्री", "डॉ", "डॉक्टर", "प्रो", "प्रोफेसर"])}
# India's widely kept festivals, less those that are everyday words or people's names too.
_FESTIVALS = """
लोहड़ी, मकर संक्रांति, मकर संक्रान्ति, पोंगल, बिहू, वसंत पंचमी, बसंत पंचमी, सरस्वती पूजा, शिवरात्रि,
महाशिवरात्रि, होली, होलिका दहन, रंगपंचमी, गुड़ी पड़वा, उगादी, चेटीचंड, गणगौर, रामनवमी, राम नवमी,
हनुमान जयंती, महावीर जयंती, वैशाखी, अक्षय तृतीया, बुद्ध पूर्णिमा, गंगा दशहरा, गुरु पूर्णिमा, तीज,
हरियाली तीज, हरतालिका तीज, नागपंचमी, नाग पंचमी, रक्षाबंधन, रक्षा बंधन, जन्माष्टमी, कृष्ण जन्माष्टमी,
श्रीकृष्ण जन्माष्टमी, गणेश चतुर्थी, गणेशोत्सव, अनंत चतुर्दशी, पर्युषण, ओणम, नवरात्र, नवरात्रि,
दुर्गा पूजा, दुर्गापूजा, दुर्गाष्टमी, महानवमी, दशहरा, दशहरे, विजयादशमी, विजयदशमी, शरद पूर्णिमा,
करवा चौथ, करवाचौथ, धनतेरस, दीपावली, दीवाली, दिवाली, गोवर्धन पूजा, भाई दूज, भैया दूज, छठ, छठ पूजा,
कार्तिक पूर्णिमा, गुरुपर्व, गुरु नानक जयंती, ईद, ईद-उल-फितर, ईद-उल-अजहा, बकरीद, मुहर्रम, मोहर्रम,
शब-ए-बारात, क्रिसमस, ईस्टर, गुड फ्राइडे, नवरोज, लोसर
"""
Phrase = tuple[str, ...]


def mend(nlp: Language, docs: Iterable[Doc]) -> None:
    festivals = {_folded(nlp.tokenizer(name.strip())) for name in _FESTIVALS.split(",")}
    by_first_word: dict[str, list[Phrase]] = {}
    for name in sorted(festivals, key=len, reverse=True):
        by_first_word.setdefault(name[0], []).append(name)
    for doc in docs:
        _leave_titles_out(doc)
        _label_festivals(doc, by_first_word)


def _leave_titles_out(doc: Doc) -> None:
    """HiNER mostly counts श्री (Mr) and डॉ. (Dr) as part of a name, and IL-NER does not."""
    for ent in doc.ents:
        start = ent.start
        while start + 1 < ent.end and fold(doc[start].text).rstrip(".") in _TITLES:
            start += 1
        if ent.label_ == "PERSON" and start > ent.start:
            _relabel(ent, Span(doc, start, ent.end, ent.label))


def _label_festivals(doc: Doc, by_first_word: dict[str, list[Phrase]]) -> None:
    """HiNER has too few to learn from, and leaves as many unlabelled."""
    keys = _folded(doc)
    for start, key in enumerate(keys):
        for name in by_first_word.get(key, ()):
            end = start + len(name)
            if keys[start:end] == name and not _in_longer_name(doc, start, end):
                _relabel(doc[start:end], Span(doc, start, end, "FESTIVAL"))


def _in_longer_name(doc: Doc, start: int, end: int) -> bool:
    return any(
        (ent.start < start or end < ent.end) and ent.label_ in (*NAMES, "FESTIVAL", "LITERATURE")
        for ent in doc.ents
        if ent.start < end and start < ent.end
    )


def _relabel(stretch: Span, entity: Span) -> None:
    """The entity takes the place of those that touch the stretch."""
    doc = stretch.doc
    old = [ent for ent in doc.ents if ent.start < stretch.end and stretch.start < ent.end]
    doc.set_ents([], outside=old, default="unmodified")
    doc.set_ents([entity], default="unmodified")
    doc.user_data.pop(DOUBTS, None)  # Those scores would bring the old labels back.


def _folded(doc: Doc) -> Phrase:
    return tuple(fold(token.text) for token in doc)
