"""Raw sentences labelled by one teacher or more, with a confidence a word."""

import logging
from collections.abc import Iterator, Sequence
from hashlib import file_digest
from pathlib import Path

import numpy as np
from spacy.attrs import ORTH
from spacy.language import Language
from spacy.strings import hash_string
from spacy.tokens import Doc

from ... import storage
from ...corpus.files import output_bytes
from ...corpus.labelled import DOUBTS, WEIGHTS
from ...errors import InputError
from ...models.chain import IMPOSSIBLE, Chain, Moves
from ...models.tags import OUTSIDE, TagSet
from ...text.words import Words, batches
from .teacher import Teacher

logger = logging.getLogger(__name__)
PART_SENTENCES = 2000
_TAGS_KEPT = 5  # of each word's; the rest are taken to have this log-probability:
_FLOOR = -10.0
_SURE = 0.99  # Below this, all of a word's scores are kept, and not only its best tag.
# Added to a label's log-odds: the labelled text misses names, and teachers learn to miss them too.
_LIFTS = {"PERSON": 1.0}


def parts_folder(teacher: Path) -> Path:
    """Named by the teacher's content, so that a retrained one starts afresh."""
    with teacher.open("rb") as file:
        return teacher.with_suffix(".labels") / file_digest(file, "sha256").hexdigest()[:16]


def ask_teacher(nlp: Language, sentences: Sequence[str], teacher: Path, folder: Path) -> None:
    """Save the teacher's view of the sentences in parts. Parts that are there are not redone."""
    model = None
    for done, (docs, name) in enumerate(_parts(nlp, sentences)):
        if not (path := folder / name).exists():
            model = model or Teacher.load(teacher)
            words = [Words([doc]).texts() for doc in docs]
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
                "Labelled %d of %d sentences", done * PART_SENTENCES + len(docs), len(sentences)
            )


def labelled_docs(
    nlp: Language, sentences: Sequence[str], folders: Sequence[Path]
) -> Iterator[Doc]:
    """The sentences with the tags that the teachers, one a folder, score best on average."""
    for docs, name in _parts(nlp, sentences):
        tags, scores = _mean_scores([folder / name for folder in folders])
        for number, label in enumerate(tags.labels):
            scores[:, tags.label_of == number] += _LIFTS.get(label, 0)
        for batch in batches(docs):
            words = Words(batch)
            yield from _with_best_tags(words, scores[: len(words)], tags)
            scores = scores[len(words) :]


def _mean_scores(paths: Sequence[Path]) -> tuple[TagSet, np.ndarray]:
    states = [storage.unpack(path.read_bytes(), path) for path in paths]
    tags = TagSet(states[0]["labels"])
    if any(tuple(state["labels"]) != tags.labels for state in states):
        raise InputError(f"Every teacher must have the first one's labels: {tags.labels}.")
    scores = np.full((len(states), len(states[0]["tags"]), tags.size), _FLOOR, dtype=np.float32)
    for of_teacher, state in zip(scores, states, strict=True):
        np.put_along_axis(of_teacher, state["tags"], state["scores"].clip(_FLOOR), 1)
    return tags, scores.mean(axis=0)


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
        doc.set_ents(ents)
        doc.user_data[WEIGHTS] = weights.tolist()
        yield doc


def _parts(nlp: Language, sentences: Sequence[str]) -> Iterator[tuple[list[Doc], str]]:
    """A part is named by its tokens, so one of other text or tokens is never taken for it."""
    for start in range(0, len(sentences), PART_SENTENCES):
        docs = list(map(nlp.tokenizer, sentences[start : start + PART_SENTENCES]))
        tokens = repr([doc.to_array(ORTH).tolist() for doc in docs])
        yield docs, f"{hash_string(tokens):016x}.part"
