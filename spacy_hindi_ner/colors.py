"""displaCy's colours for our labels. All are light enough for black text."""

COLORS = {
    "PERSON": "#aa9cfc",  # spaCy's own, so that English pages keep their look
    "LOCATION": "#ffb38a",
    "ORGANIZATION": "#7aecec",
    "NUMEX": "#e4e7d2",
    "TIMEX": "#bfe1d9",
    "LANGUAGE": "#ff8197",  # spaCy's own
    "MISC": "#d9d9d9",
    "GAME": "#bfeeb7",
    "RELIGION": "#ffeb80",
    "LITERATURE": "#f0d0ff",
    "FESTIVAL": "#ffc9e3",
}
