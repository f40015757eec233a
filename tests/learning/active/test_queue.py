import io
import json

import pytest

from spacy_hindi_ner.corpus import annotation_tools
from spacy_hindi_ner.corpus.decoding import fail
from spacy_hindi_ner.corpus.labelled import Labelled
from spacy_hindi_ner.errors import InputError
from spacy_hindi_ner.learning.active.annotator import Annotator
from spacy_hindi_ner.learning.active.queue import Answer, Question, Queue

TEXT = "कल मधुर जोशी पटना गए"  # Yesterday Madhur Joshi went to Patna.
JOSHI, MADHUR_JOSHI, PATNA = (8, 12, "PERSON"), (3, 12, "PERSON"), (13, 17, "LOCATION")


@pytest.fixture
def queue(tmp_path):
    queue = Queue.open_or_start(tmp_path / "queue.jsonl")
    questions = [Question(TEXT, *span, [JOSHI, PATNA], "पहले\x1b। ", "।") for span in (JOSHI, PATNA)]
    queue.add(questions, ["LOCATION", "PERSON"])
    return queue


@pytest.fixture
def annotator(nlp, queue):
    return Annotator(
        queue, lambda text: [(t.idx, t.idx + len(t)) for t in nlp.tokenizer(text) if not t.is_space]
    )


@pytest.mark.parametrize(
    ("keys", "answers"),
    [
        ("\r\r", [Answer(8, 12, [JOSHI]), Answer(13, 17, [PATNA])]),
        ("[2", [Answer(3, 12, [MADHUR_JOSHI])]),
        ("[[[]२", [Answer(3, 12, [MADHUR_JOSHI])]),
        ("]1", [Answer(13, 17, [PATNA])]),
        ("\x1b[C\x1b[D0s", [Answer(8, 12), Answer(0, 0)]),
        ("00uuu2", [Answer(8, 12, [JOSHI])]),
        ("9x\x1b[Aq1", []),
    ],
)
def test_keys_reach_the_disk(queue, annotator, keys, answers):
    annotator.press(keys)
    assert list(Queue(queue.path).answers.values()) == answers


def test_wider_context_on_request(annotator):
    assert "कल मधुर ⟦जोशी⟧ पटना" in annotator.screen()
    assert "पहले" not in annotator.screen()
    annotator.press("w")
    assert "पहले । कल" in annotator.screen()


def test_a_half_written_line_costs_nothing_else(queue):
    queue.answer({0: Answer(8, 12)})
    with queue.path.open("ab") as file:
        file.write(b'{"number": 1, "ans')
    Queue(queue.path).answer({1: Answer(13, 17, [PATNA])})
    assert Queue(queue.path).answers == {0: Answer(8, 12), 1: Answer(13, 17, [PATNA])}


def test_a_whole_last_line_needs_no_line_end(queue):
    queue.answer({0: Answer(8, 12)})
    queue.path.write_bytes(queue.path.read_bytes().rstrip())
    Queue(queue.path).answer({1: Answer(13, 17)})
    assert Queue(queue.path).answers == {0: Answer(8, 12), 1: Answer(13, 17)}


def test_questions_added_meanwhile_are_kept(queue):
    Queue(queue.path).add([Question(TEXT, 0, 2)], [])
    queue.answer({0: Answer(8, 12)})
    assert Queue(queue.path).waiting() == [1, 2]


@pytest.mark.parametrize(
    "line",
    [
        "nonsense",
        '{"number": 7, "answer": null}',
        '{"number": 0, "answer": {"start": 0, "end": 99}}',
    ],
)
def test_a_bad_line_is_named(queue, line):
    with queue.path.open("a") as file:
        file.write(line + "\n")
    with pytest.raises(InputError, match=r"queue\.jsonl:5"):
        Queue(queue.path)


@pytest.mark.parametrize(
    ("header", "message"),
    [({"text": TEXT}, "not a queue"), ({"format": "hi-ner queue", "version": 2}, "newer")],
)
def test_other_files_are_refused(tmp_path, header, message):
    (tmp_path / "file").write_text(json.dumps(header) + "\n")
    with pytest.raises(InputError, match=message):
        Queue.open_or_start(tmp_path / "file")


@pytest.mark.parametrize("tool", ["doccano", "prodigy", "label_studio"])
def test_round_trip_through_a_tool(queue, tool):
    [task] = queue.tasks()
    assert (task.spans, task.meta) == ([JOSHI, PATNA], {"check": "जोशी | पटना"})
    task.spans, file = [MADHUR_JOSHI, PATNA], io.StringIO()
    getattr(annotation_tools, f"write_{tool}")([task, Labelled("और कुछ", [])], file)
    export = file.getvalue().replace("predictions", "annotations").splitlines()
    count, strangers = queue.take_in(annotation_tools.read_export(export, "export", fail))
    assert (count, [record.text for record in strangers]) == (2, ["और कुछ"])
    assert Queue(queue.path).answers[1] == Answer(0, len(TEXT), [MADHUR_JOSHI, PATNA])


def test_an_import_with_a_strange_label_changes_nothing(queue):
    with pytest.raises(InputError, match=r"export:3.*PER"):
        queue.take_in([Labelled(TEXT, [(3, 12, "PER")], "export:3")])
    assert not Queue(queue.path).answers
