"""The text that active learning works on: its present labels, with a person's answers laid over."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ...corpus.labelled import FIELDS, CharSpan, Labelled
from ...errors import InputError
from ...models.decoder import Decoder
from ...pipeline.tagger import find_tagger
from ..word_corpus import UNKNOWN, WordCorpus, with_evidence_only
from .queue import Answer, Question, Queue

_CONTEXT = 300  # characters kept on either side of a question's sentence


class Pool:
    """With `labelled`, the Docs' own entities are the labels. Otherwise the tagger's are."""

    def __init__(self, nlp: Language, docs: Sequence[Doc], queue: Queue, labelled: bool) -> None:
        decoder = find_tagger(nlp).decoder
        if decoder is None:
            raise InputError("The pipeline's tagger is not trained. Start with hi-ner bootstrap.")
        self.queue, self.labelled = queue, labelled
        docs = with_evidence_only(nlp, list(docs))
        # Answers count even if their sentences are from other text than this.
        here = {sentence.text.strip() for doc in docs for sentence in doc.sents}
        others = sorted({question.text for question, _ in queue.answered()} - here)
        self._others = with_evidence_only(nlp, list(map(nlp.tokenizer, others)))
        used = sorted({ent.label_ for doc in docs for ent in doc.ents})
        labels = dict.fromkeys((*decoder.tags.labels, *used, *queue.labels))
        self.corpus = WordCorpus([*docs, *self._others], labels)
        self.given = np.arange(len(self.corpus)) < self.corpus.doc_bounds[len(docs)]
        self.use(decoder)

    def use(self, decoder: Decoder) -> None:
        """Let this decoder label the text."""
        self.decoder = decoder
        self._guesses = self.corpus.predict(decoder)
        if self.labelled:
            self._guesses[self.given] = self.corpus.tags_of_entities()[self.given]

    def tags(self) -> tuple[np.ndarray, np.ndarray]:
        """Each word's tag, and whether a person gave it."""
        tags, checked = self._guesses.copy(), np.zeros(len(self.corpus), dtype=bool)
        for question, answer in self.queue.answered():
            for start, end, label in self._marks(question, answer):
                self.corpus.mark(tags, start, end, label)
                checked[start:end] = True
        return tags, checked & (tags != UNKNOWN)

    def asked(self) -> np.ndarray:
        """The words that the queue has a question about, answered or not."""
        asked = np.zeros(len(self.corpus), dtype=bool)
        for question in self.queue.questions:
            for start, end in self._words(*question.key):
                asked[start:end] = True
        return asked

    def question(self, start: int, end: int, tags: np.ndarray) -> Question:
        """The words must lie in one sentence."""
        corpus = self.corpus
        first, last = corpus.sentence_of.searchsorted(corpus.sentence_of[start] + np.arange(2))
        whole, chars = corpus.docs[corpus.doc_of(start)].text, corpus.characters
        at, until = int(chars[first, 0]), int(chars[last - 1, 1])
        spans = self._character_spans(tags, first, last, at)
        span = int(chars[start, 0]) - at, int(chars[end - 1, 1]) - at
        label = next((name for s, e, name in spans if s < span[1] and span[0] < e), "")
        before, after = whole[max(at - _CONTEXT, 0) : at], whole[until : until + _CONTEXT]
        return Question(whole[at:until], *span, label, spans, before, after)

    def records(self) -> Iterator[Labelled]:
        """The given text with its labels as they now stand."""
        corpus, (tags, _) = self.corpus, self.tags()
        given = corpus.docs[: len(corpus.docs) - len(self._others)]
        for doc, (first, last) in zip(given, pairwise(corpus.doc_bounds.tolist()), strict=False):
            unknown = corpus.characters[first:last][tags[first:last] == UNKNOWN].tolist()
            spans = self._character_spans(tags, first, last, 0)
            gaps = [(start, end) for start, end in unknown]
            yield Labelled(doc.text, spans, unknown=gaps, meta=doc.user_data.get(FIELDS, {}))

    def _character_spans(self, tags: np.ndarray, first: int, last: int, at: int) -> list[CharSpan]:
        chars, labels = self.corpus.characters, self.corpus.tag_set.labels
        return [
            (int(chars[start, 0]) - at, int(chars[end - 1, 1]) - at, labels[label])
            for start, end, label in self.corpus.spans(tags, first, last)
        ]

    def _marks(self, question: Question, answer: Answer) -> Iterator[tuple[int, int, int | None]]:
        for start, end in self._words(question.text, answer.start, answer.end):
            yield start, end, None
        for first, last, label in answer.spans:
            for start, end in self._words(question.text, first, last):
                yield start, end, self.corpus.tag_set.labels.index(label)

    def _words(self, sentence: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The words under some characters of a sentence, wherever that sentence stands."""
        for first, last in self._places.get(sentence, ()):
            chars = self.corpus.characters[first:last] - self.corpus.characters[first, 0]
            under = ((chars[:, 0] < end) & (chars[:, 1] > start)).nonzero()[0]
            if len(under):
                yield first + int(under[0]), first + int(under[-1]) + 1

    @cached_property
    def _places(self) -> dict[str, list[tuple[int, int]]]:
        corpus, places = self.corpus, defaultdict(list)
        texts = [doc.text for doc in corpus.docs]
        stretches = list(zip(*(a.tolist() for a in corpus.stretches(self.given)), strict=True))
        others = corpus.doc_bounds[len(texts) - len(self._others) :].tolist()
        for first, last in stretches + list(pairwise(others)):
            start, end = corpus.characters[first, 0], corpus.characters[last - 1, 1]
            places[texts[corpus.doc_of(first)][start:end]].append((first, last))
        return places
