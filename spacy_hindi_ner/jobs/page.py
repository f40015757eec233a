"""Entities as a displaCy page that can be written a document at a time."""

from html import escape

from spacy.displacy.render import EntityRenderer
from spacy.displacy.templates import TPL_ENT

from ..colors import COLORS
from .entities import Entity

# displaCy's own page declares no encoding, which garbles Hindi in some browsers.
PAGE_START = """<!DOCTYPE html>
<html lang="hi">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Named entities</title>
<style>
body { font: 18px sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
h2 { font: 12px monospace; color: #666 }
.entities { margin-bottom: 1.5rem; overflow-wrap: anywhere }
.entity { display: inline-block }
</style>
"""
PAGE_END = "</html>\n"


class Page:
    def __init__(self) -> None:
        # displaCy escapes the text, but not the label or the title.
        template = TPL_ENT.replace("{label}", "{safe_label}").replace(
            "<mark ", '<mark title="confidence {confidence:.2f}" '
        )
        self._renderer = EntityRenderer({"colors": COLORS, "template": template})

    def section(self, title: str, text: str, entities: list[Entity]) -> str:
        spans = [
            {**e, "params": {"safe_label": escape(e["label"]), "confidence": e["confidence"]}}
            for e in entities
        ]
        return self._renderer.render_ents(text, spans, escape(title))
