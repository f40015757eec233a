import os
import select
import subprocess
import sys
from contextlib import contextmanager

import pytest

from spacy_hindi_ner.learning.active.queue import Answer, Question, Queue

pty = pytest.importorskip("pty")
PROGRAM = "from spacy_hindi_ner.cli import main; main()"


@contextmanager
def terminal(path):
    """Yields a function that types keys and waits for a text. At the end the program is killed."""
    ours, theirs = pty.openpty()
    command = [sys.executable, "-c", PROGRAM, "annotate", str(path)]
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs)

    def type_until(keys, wanted):
        os.write(ours, keys.encode())
        shown = b""
        while wanted.encode() not in shown:
            assert select.select([ours], [], [], 40)[0], shown.decode()
            shown += os.read(ours, 4096)

    try:
        yield type_until
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


def test_a_killed_run_resumes(tmp_path):
    text = "मधुर जोशी पटना गए"  # Madhur Joshi went to Patna.
    queue = Queue.open_or_start(tmp_path / "queue.jsonl")
    queue.add([Question(text, 5, 9, "PERSON"), Question(text, 10, 14)], ["LOCATION", "PERSON"])
    with terminal(queue.path) as type_until:
        type_until("", "⟦जोशी⟧")
        type_until("[\r", "1 of 2")
    with terminal(queue.path) as type_until:
        type_until("", "⟦पटना⟧")
        type_until("0u1q", "2 answered and 0 waiting")
    answers = [Answer(0, 9, [(0, 9, "PERSON")]), Answer(10, 14, [(10, 14, "LOCATION")])]
    assert list(Queue(queue.path).answers.values()) == answers
