"""Scoring a pipeline on labelled text, and putting the scores into words."""

from collections.abc import Iterator, Sequence
from typing import Any

from spacy.language import Language

from ..corpus.labelled import CharSpan, Labelled
from ..corpus.score import Mistake, Scores, Tally, score, seen_in
from ..pipeline.tagger import Tagger
from .entities import find_entities

_CONTEXT = 30  # characters on each side of a mistake
_COLUMNS = ("place", "kind", "gold", "predicted", "context")


def evaluate_pipeline(nlp: Language, gold: Sequence[Labelled], per_word: bool = False) -> Scores:
    """The pipeline sees the raw text only."""
    found = find_entities(nlp, [record.text for record in gold])
    predicted = ([(e["start"], e["end"], e["label"]) for e in entities] for entities in found)
    taggers = [component for _, component in nlp.pipeline if isinstance(component, Tagger)]
    is_seen = seen_in(nlp, taggers[0].seen_names) if taggers else None
    return score(gold, predicted, is_seen=is_seen, per_word=per_word or None)


def as_dict(scores: Scores) -> dict[str, dict[str, Any]]:
    """Percentages and counts: for each label, most frequent first, and then for the groups."""
    by_label = sorted(scores.by_label.items(), key=lambda item: (-item[1].wanted, item[0]))
    groups = {
        "seen names": scores.seen,
        "unseen names": scores.unseen,
        "names": scores.names,
        "all": scores.all,
    }
    return {
        name: _row(counts) for name, counts in [*by_label, *groups.items()] if counts != Tally()
    }


def table(scores: Scores) -> Iterator[str]:
    rows = as_dict(scores)
    width = max(map(len, rows), default=0)
    yield f"{'':{width}}  precision  recall     F1    gold   found"
    for name, row in rows.items():
        figures = "{precision:9.1f}  {recall:6.1f}  {f1:5.1f}  {gold:6}  {found:6}".format(**row)
        yield f"{name:{width}}  {figures}"


def describe(mistake: Mistake) -> dict[str, str]:
    """The columns of a row, none of which holds a tab or a line break."""
    text, spans = mistake.record.text, list(filter(None, (mistake.gold, mistake.predicted)))
    start, end = min(span[0] for span in spans), max(span[1] for span in spans)

    def show(span: CharSpan | None) -> str:
        return f"{span[2]} {text[span[0] : span[1]]}" if span else "-"

    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    # The outermost words may be cut short.
    before = before.partition(" ")[2] if start > _CONTEXT else before
    after = after.rpartition(" ")[0] if end + _CONTEXT < len(text) else after
    context = f"{before}«{text[start:end]}»{after}"
    cells = mistake.record.place, mistake.kind, show(mistake.gold), show(mistake.predicted), context
    return {name: " ".join(cell.split()) for name, cell in zip(_COLUMNS, cells, strict=True)}


def _row(counts: Tally) -> dict[str, Any]:
    shares = {"precision": counts.precision, "recall": counts.recall, "f1": counts.f1}
    percentages = {name: round(100 * share, 1) for name, share in shares.items()}
    return percentages | {"gold": counts.wanted, "found": counts.found}
