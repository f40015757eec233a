"""A base pipeline: everything that a tagger stands on, learned without entity labels."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training.converters import conllu_to_docs

from ...corpus.counts import Counts
from ...corpus.files import read_lines, read_texts
from ...models.word_table import IN_LEXICON
from ...text.tokenizer import blank
from .lexicon import refine_lexicon
from .name_sources import build_background
from .word_vectors import build_word_table

logger = logging.getLogger(__name__)
COMPONENTS = ("sentences", "pos", "clues", "gazetteer", "global", "tagger")


def build_base(
    raw: Sequence[Path],
    lang: str = "hi",
    prose: Sequence[Path] = (),
    treebank: Path | None = None,
    names: Path | None = None,
    harvested: Path | None = None,
) -> Language:
    """Its tagger holds the word table and is not trained. Without a treebank it has no POS."""
    nlp = blank(lang)
    pipes: dict[str, Any] = {
        name: nlp.add_pipe(f"hindi_{name}") for name in COMPONENTS if name != "pos" or treebank
    }

    logger.info("Learning word vectors and clusters")
    table = build_word_table(_tokenised(nlp, raw), Counts().add(_tokenised(nlp, prose or raw)))
    pipes["tagger"].word_table = table
    docs: Iterable[Doc] = _tokenised(nlp, raw)
    if treebank:
        tagged = list(conllu_to_docs("\n".join(read_lines(treebank)), no_print=True))
        refine_lexicon(table, tagged)
        pipes["pos"].fit(tagged, table)
        docs = pipes["pos"].pipe(docs)

    logger.info("Counting words in documents")
    counts = Counts().add(docs)
    pipes["global"].fit(counts, table, min_count=2)
    vocabulary = {key: count for key, count in counts.words.items() if count > 1}
    common = table.prose[table.rows(list(vocabulary))] >= IN_LEXICON
    pipes["gazetteer"].set_common_words(k for k, c in zip(vocabulary, common, strict=True) if c)
    if names:
        logger.info("Matching name lists to the corpus's spellings")
        build_background(pipes["gazetteer"], names, vocabulary, harvested)
    return nlp


def _tokenised(nlp: Language, paths: Sequence[Path]) -> Iterator[Doc]:
    return map(nlp.tokenizer, read_texts(paths))
