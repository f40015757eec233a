"""Masking names. A missed name is a leak, so every choice here errs toward masking."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
from spacy.attrs import ENT_TYPE, IDX, LENGTH, ORTH
from spacy.lang.hi.stop_words import STOP_WORDS
from spacy.language import Language

from .corpus.labelled import CharSpan, trim
from .errors import InputError
from .pipeline.labels import check_labels
from .pipeline.tagger import find_tagger
from .text.abbreviations import ABBREVIATIONS
from .text.cache import TypeCache, number_types
from .text.fold import fold
from .text.keys import find, hashes, label_ids
from .text.pieces import inside_syllable, pieces
from .text.proposals import proposed
from .text.tokenizer import POSTPOSITIONS
from .text.words import Words, batches, words_of

THRESHOLD = 0.005  # for a pipeline that names none; it errs towards masking
FOUND = 0.5  # a word this likely to be a name is masked throughout its document
MASK = "[{label}]"
# The के (K) of a name's initials says nothing about the postposition के (of).
_NEVER_SPREAD = ABBREVIATIONS | set(map(fold, STOP_WORDS))
# The columns of a table with a row for each token.
_KEY, _STEM, _START, _END, _LABEL, _IS_FOUND = range(6)


def _name_keys(texts: list[str]) -> np.ndarray:
    """Hashes of each word, and of it without a postposition: रामने (Ram did) mentions राम."""
    keys = [fold(text).rstrip(".") for text in texts]
    stems = [next((k[: -len(p)] for p in POSTPOSITIONS if k.endswith(p)), "") for k in keys]
    table = np.stack([hashes(keys), hashes(stems)], axis=1)
    for row, pair in zip(table, zip(keys, stems, strict=True), strict=True):
        row *= [len(key) > 1 and key[0].isalnum() and key not in _NEVER_SPREAD for key in pair]
    return table


_KEYS = TypeCache(_name_keys)


class Redactor:
    """Masks each word whose probability of having one of `labels` reaches `threshold`.

    `labels` are by default PERSON and any that the user's lists or rules bring. Names that the
    user listed are masked whatever their label. `mask` may hold "{label}". The threshold is by
    default the one in the pipeline's meta, as taggers differ in how readily they suspect a name.
    """

    def __init__(
        self,
        nlp: Language,
        labels: Iterable[str] | None = None,
        threshold: float | None = None,
        mask: str = MASK,
    ) -> None:
        if threshold is None:
            threshold = nlp.meta.get("redaction_threshold", THRESHOLD)
        self.nlp, self.threshold, self.mask = nlp, threshold, mask
        self._tagger = find_tagger(nlp)
        self._with_own_labels = labels is None
        chosen = (
            {"PERSON"} if labels is None else {labels} if isinstance(labels, str) else {*labels}
        )
        check_labels(nlp, chosen)
        if not chosen:
            raise InputError("Name at least one label to mask.")
        if not 0 < threshold <= 1:
            raise InputError(f"The threshold must be above 0 and at most 1, not {threshold}.")
        strings, learned = nlp.vocab.strings, self._tagger.labels
        self._chosen = {strings.add(label) for label in chosen}
        self._learned = label_ids(learned, strings)
        self._unchosen = set(self._learned.tolist()) - self._chosen
        self._weights = np.array([label in chosen for label in learned], dtype=np.float32)

    def __call__(self, text: str) -> str:
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str]) -> Iterator[str]:
        return (masked for (masked,) in self.pipe_parts([text] for text in texts))

    def pipe_parts(self, documents: Iterable[Sequence[str]]) -> Iterator[list[str]]:
        """For documents of several texts, such as a title and a body, that share their names."""
        for texts, spans in self._find(documents):
            yield [self._apply(*pair) for pair in zip(texts, spans, strict=True)]

    def spans(self, texts: Iterable[str]) -> Iterator[list[CharSpan]]:
        """What would be masked in each text, as (start, end, label)."""
        return (spans for _, (spans,) in self._find([text] for text in texts))

    def _find(
        self, documents: Iterable[Sequence[str]]
    ) -> Iterator[tuple[Sequence[str], list[list[CharSpan]]]]:
        stream = iter(documents)
        while batch := list(islice(stream, 256)):
            cuts = [[pieces(text, self.nlp.max_length) for text in texts] for texts in batch]
            tables = self._tables(piece for texts in cuts for parts in texts for piece in parts)
            for texts, by_text in zip(batch, cuts, strict=True):
                own = [_joined(parts, tables) for parts in by_text]
                _spread(own)
                yield texts, [self._merge(*pair) for pair in zip(texts, own, strict=True)]

    def _tables(self, texts: Iterable[str]) -> Iterator[np.ndarray]:
        for docs in batches(self.nlp.pipe(texts, disable=[self._tagger.name])):
            chances = np.concatenate(self._tagger.probabilities(docs)) * self._weights
            columns = np.concatenate([doc.to_array([ORTH, IDX, LENGTH, ENT_TYPE]) for doc in docs])
            orths, starts, lengths, entity = np.ascontiguousarray(columns.T)
            chance = chances.sum(axis=1)
            label = self._learned[chances.argmax(axis=1)] * (chance >= self.threshold)
            sure = np.isin(entity, self._masked_labels(entity))
            bounds = np.cumsum([0, *map(len, docs)])
            label[sure] = entity[sure]
            for start, end, listed, confident in _listed(words_of(docs)):
                # A listed name that is also a common word counts where the tagger sees an entity.
                if confident or entity[start:end].any():
                    label[start:end] = np.where(sure[start:end], label[start:end], listed)
                    sure[start:end] = True
            found = sure | (chance >= max(FOUND, self.threshold))
            keys = _KEYS(*number_types(orths, self.nlp.vocab.strings))
            table = np.column_stack([keys, starts, starts + lengths, label, found])
            yield from np.split(table, bounds[1:-1])

    def _masked_labels(self, entity: np.ndarray) -> np.ndarray:
        own = set(np.unique(entity).tolist()) - self._unchosen - {0}
        return np.array(list(own if self._with_own_labels else self._chosen), dtype=np.uint64)

    def _merge(self, text: str, table: np.ndarray) -> list[CharSpan]:
        """Neighbours with one label get one mask, which does not show how many words it hides."""
        spans: list[CharSpan] = []
        for start, end, label in table[table[:, _LABEL] != 0, _START:_IS_FOUND].tolist():
            start, end = trim(text, start, end)
            if start == end:
                continue
            while inside_syllable(text, start):
                start -= 1
            while inside_syllable(text, end):
                end += 1
            name = self.nlp.vocab.strings[label]
            if spans:
                first, last, before = spans[-1]
                if start < last or (name == before and not text[last:start].strip(" \xa0.॰")):
                    spans[-1] = (first, max(last, end), before)
                    continue
            spans.append((start, end, name))
        return spans

    def _apply(self, text: str, spans: list[CharSpan]) -> str:
        parts, at = [], 0
        for start, end, label in spans:
            parts += [text[at:start], self.mask.replace("{label}", label)]
            at = end
        return "".join([*parts, text[at:]])


def _listed(words: Words) -> Iterator[tuple[int, int, int, bool]]:
    """Each match of the user's names: its tokens in the batch, its label, and if it is sure."""
    found = proposed(words, "gazetteer")
    ours = found.attrs["user"].nonzero()[0]
    starts, ends = words.tokens[found.starts[ours]], words.tokens[found.ends[ours] - 1] + 1
    return zip(
        starts,
        ends,
        label_ids(found.label_names, words.strings)[found.labels[ours]],
        found.attrs["confident"][ours],
        strict=True,
    )


def _joined(parts: list[str], tables: Iterator[np.ndarray]) -> np.ndarray:
    """One table for a text, from the next tables of the stream: one for each of its pieces."""
    own, offset = list(islice(tables, len(parts))), 0
    for table, before in zip(own[1:], parts, strict=False):
        offset += len(before)
        table[:, _START : _END + 1] += np.uint64(offset)
    return own[0] if len(own) == 1 else np.concatenate(own)


def _spread(tables: list[np.ndarray]) -> None:
    """Give the other mentions of each word of a found name its label."""
    found = np.concatenate([table[table[:, _IS_FOUND] * table[:, _KEY] != 0] for table in tables])
    if not len(found):
        return
    found = found[found[:, _KEY].argsort(kind="stable")]
    for table in tables:
        for column in (_KEY, _STEM):
            at = find(found[:, _KEY], table[:, column])
            mention = (at > 0) & (table[:, _LABEL] == 0)
            table[mention, _LABEL] = found[at[mention] - 1, _LABEL]
