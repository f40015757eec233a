"""Words whose dot ends no sentence."""

from .fold import fold

# How Hindi and Punjabi write the Latin letters, as initials and in acronyms.
LETTER_NAMES = {
    "a": "ए ਏ", "b": "बी ਬੀ", "c": "सी ਸੀ", "d": "डी ਡੀ", "e": "ई ਈ", "f": "एफ ਐਫ ਐੱਫ",
    "g": "जी ਜੀ", "h": "एच ਐਚ ਐੱਚ", "i": "आई आइ ਆਈ", "j": "जे ਜੇ", "k": "के ਕੇ",
    "l": "एल ਐਲ ਐੱਲ", "m": "एम ਐਮ ਐੱਮ", "n": "एन ਐਨ ਐੱਨ", "o": "ओ ਓ", "p": "पी ਪੀ",
    "q": "क्यू ਕਿਊ", "r": "आर ਆਰ", "s": "एस ਐਸ ਐੱਸ", "t": "टी ਟੀ", "u": "यू ਯੂ", "v": "वी ਵੀ",
    "w": "डब्ल्यू डब्लू ਡਬਲਯੂ", "x": "एक्स ਐਕਸ", "y": "वाई वाय ਵਾਈ", "z": "जेड ਜ਼ੈੱਡ",
}  # fmt: skip
INITIALS = frozenset(LETTER_NAMES).union(
    fold(name) for names in LETTER_NAMES.values() for name in names.split()
)
_SHORT_FORMS = (
    "डॉ प्रो पं स्व मो मु कु सु श्री इंजी एड लेफ्टि कै कैप्ट ब्रिगे मि चौ ठा रु "
    "प्रा लि उ प्र म रा सं पृ क्र नं वि ਡਾ ਸ ਪ੍ਰੋ dr mr mrs ms prof shri smt st lt gen col capt rs"
)
ABBREVIATIONS = INITIALS | {fold(form) for form in _SHORT_FORMS.split()}
