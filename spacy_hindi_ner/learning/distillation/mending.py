"""Labels that the corpora give unevenly, made even before the release learns from them."""

from collections.abc import Iterable

from spacy.language import Language
from spacy.matcher import PhraseMatcher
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


def mend(nlp: Language, docs: Iterable[Doc]) -> None:
    festivals = PhraseMatcher(nlp.vocab, attr="NORM")  # Our tokenizer's norm is the folded word.
    festivals.add("FESTIVAL", [nlp.tokenizer(name.strip()) for name in _FESTIVALS.split(",")])
    for doc in docs:
        _leave_titles_out(doc)
        _label_festivals(festivals(doc, as_spans=True))


def _leave_titles_out(doc: Doc) -> None:
    """HiNER mostly counts श्री (Mr) and डॉ. (Dr) as part of a name, and IL-NER does not."""
    for ent in doc.ents:
        start = ent.start
        while start + 1 < ent.end and fold(doc[start].text).rstrip(".") in _TITLES:
            start += 1
        if ent.label_ == "PERSON" and start > ent.start:
            _relabel([ent], Span(doc, start, ent.end, ent.label))


def _label_festivals(matches: Iterable[Span]) -> None:
    """HiNER has too few to learn from, and leaves as many unlabelled."""
    for match in sorted(matches, key=lambda span: (span.start, -span.end)):
        touched = [ent for ent in match.doc.ents if ent.start < match.end and match.start < ent.end]
        longer = {ent.label_ for ent in touched if ent.start < match.start or match.end < ent.end}
        if longer.isdisjoint((*NAMES, "FESTIVAL", "LITERATURE")):
            _relabel(touched, match)


def _relabel(old: list[Span], new: Span) -> None:
    doc = new.doc
    doc.set_ents([], outside=old, default="unmodified")
    doc.set_ents([new], default="unmodified")
    doc.user_data.pop(DOUBTS, None)  # Those scores would bring the old labels back.
