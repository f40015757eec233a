"""Raw sentences labelled by the teacher and the tagger together, with a confidence a word."""

import logging
from collections.abc import Iterator, Sequence
from hashlib import file_digest
from pathlib import Path

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ... import storage
from ...corpus.files import output_bytes
from ...corpus.labelled import DOUBTS, WEIGHTS
from ...errors import InputError
from ...models.chain import IMPOSSIBLE, Chain, Moves
from ...models.tags import OUTSIDE, TagSet
from ...pipeline.tagger import find_tagger
from ...text.keys import hashes
from ...text.words import Words, batches, words_of
from .teacher import Teacher

logger = logging.getLogger(__name__)
PART_SENTENCES = 2000
_TAGS_KEPT = 5  # of each word's; the rest are taken to have this log-probability:
_FLOOR = -10.0
_SURE = 0.998  # Below this, all of a word's scores are kept, and not only its best tag.


def parts_folder(teacher: Path) -> Path:
    """Named by the teacher's content, so that a retrained one starts afresh."""
    with teacher.open("rb") as file:
        return teacher.with_suffix(".labels") / file_digest(file, "sha256").hexdigest()[:16]


def ask_teacher(nlp: Language, sentences: Sequence[str], teacher: Path, folder: Path) -> None:
    """Save the teacher's view of the sentences in parts. Parts that are there are not redone."""
    model = None
    for done, (texts, path) in enumerate(_parts(sentences, folder)):
        if not path.exists():
            model = model or Teacher.load(teacher)
            words = [Words([doc]).texts() for doc in map(nlp.tokenizer, texts)]
            scores = np.concatenate(model.predict(words))
            tags = (-scores).argsort(axis=1)[:, :_TAGS_KEPT]
            state = {
                "labels": list(model.tags.labels),
                "tags": tags.astype(np.int16),
                "scores": np.take_along_axis(scores, tags, 1).astype(np.float16),
            }
            with output_bytes(path) as file:
                file.write(storage.pack(state))
            logger.info(
                "Labelled %d of %d sentences", done * PART_SENTENCES + len(texts), len(sentences)
            )


def labelled_docs(nlp: Language, sentences: Sequence[str], folder: Path) -> Iterator[Doc]:
    """The teacher knows more words and the tagger more lists, so both have a say in each tag."""
    tagger = find_tagger(nlp)
    for texts, path in _parts(sentences, folder):
        state = storage.unpack(path.read_bytes(), path)
        tags = TagSet(state["labels"])
        if not tagger.decoder or tagger.labels != tags.labels:
            raise InputError(f"The pipeline must have the teacher's labels: {tags.labels}.")
        teacher = np.full((len(state["tags"]), tags.size), _FLOOR, dtype=np.float32)
        np.put_along_axis(teacher, state["tags"], state["scores"].clip(_FLOOR), 1)
        for batch in batches(nlp.pipe(texts, disable=[tagger.name])):
            words = words_of(batch)
            ours = np.log(tagger.decoder(words).tag_probabilities() + np.exp(_FLOOR))
            scores = (teacher[: len(words)] + ours) / 2
            teacher = teacher[len(words) :]
            yield from _with_best_tags(words, scores, tags)


def _with_best_tags(words: Words, scores: np.ndarray, tags: TagSet) -> Iterator[Doc]:
    transitions, unbounded = np.where(tags.may_follow, 0, IMPOSSIBLE), scores.astype(np.float16)
    scores[words.starts] += transitions[OUTSIDE]
    scores[np.append(words.starts[1:], True)] += transitions[:, OUTSIDE]
    chain = Chain(scores, words.starts, Moves(transitions))
    best = chain.best_tags()
    trust = chain.marginals[np.arange(len(best)), best]
    starts, ends, labels = tags.spans(best)
    spans = words.make_spans(starts, ends, [tags.labels[label] for label in labels])
    for number, (doc, ents) in enumerate(zip(words.docs, spans, strict=True)):
        tokens, ours = words.token_numbers(number), slice(*words.doc_bounds[number : number + 2])
        weights, doubtful = np.ones(len(doc)), trust[ours] < _SURE
        weights[tokens] = trust[ours].round(2)
        doc.user_data[DOUBTS] = {
            "labels": tags.labels,
            "tokens": tokens[doubtful],
            "scores": unbounded[ours][doubtful],
        }
        doc.spans.data.clear()  # Without making the spans first.
        doc.set_ents(ents)
        doc.user_data[WEIGHTS] = weights.tolist()
        yield doc


def _parts(sentences: Sequence[str], folder: Path) -> Iterator[tuple[Sequence[str], Path]]:
    """A part is named by its content, so one from another selection is never taken for it."""
    for start in range(0, len(sentences), PART_SENTENCES):
        texts = sentences[start : start + PART_SENTENCES]
        yield texts, folder / f"{hashes([chr(10).join(texts)])[0]:016x}.part"
