"""Questions for a person, and the answers, in one JSON Lines file that is only ever added to."""

import json
import os
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ...corpus.files import output_file
from ...corpus.labelled import CharSpan, Labelled
from ...errors import InputError

FORMAT, VERSION = "hi-ner queue", 1


@dataclass
class Question:
    """What are the characters from `start` to `end` of this sentence?"""

    text: str
    start: int
    end: int
    label: str = ""  # the present guess; empty for "no name"
    spans: list[CharSpan] = field(default_factory=list)  # the guesses for the whole sentence
    before: str = ""  # the text around the sentence
    after: str = ""

    @property
    def key(self) -> tuple[str, int, int]:
        return self.text, self.start, self.end


@dataclass
class Answer:
    """From `start` to `end` the sentence holds these names and no other. A skip covers nothing."""

    start: int
    end: int
    spans: list[CharSpan] = field(default_factory=list)


class Queue:
    """Each change is on disk before its method returns. A later line overrides an earlier one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.labels: list[str] = []
        self.questions: list[Question] = []
        self.answers: dict[int, Answer] = {}  # by question number, in the order given
        self._size = 0  # of the lines that were read or written here
        if not path.is_file():
            raise InputError(f"{path}: no such queue. Make one with hi-ner ask.")
        self._read()

    @classmethod
    def open_or_start(cls, path: Path) -> "Queue":
        if not path.exists():
            with output_file(path) as file:
                file.write(_line({"format": FORMAT, "version": VERSION}))
        return cls(path)

    def waiting(self) -> list[int]:
        return [number for number in range(len(self.questions)) if number not in self.answers]

    def answered(self) -> Iterator[tuple[Question, Answer]]:
        pairs = ((self.questions[number], answer) for number, answer in self.answers.items())
        return (pair for pair in pairs if pair[1].start < pair[1].end)

    def add(self, questions: Iterable[Question], labels: Iterable[str]) -> None:
        rows = [{"question": asdict(question)} for question in questions]
        self._append([{"labels": list(labels)}, *rows])

    def answer(self, answers: dict[int, Answer]) -> None:
        self._append([{"number": n, "answer": asdict(answer)} for n, answer in answers.items()])

    def undo(self) -> int | None:
        """Take back the latest answer, and return its question's number."""
        number = next(reversed(self.answers), None)
        if number is not None:
            self._append([{"number": number, "answer": None}])
        return number

    def tasks(self) -> list[Labelled]:
        """Each sentence with a waiting question, pre-labelled, for an annotation tool."""
        tasks: dict[str, Labelled] = {}
        for question in map(self.questions.__getitem__, self.waiting()):
            text, doubt = question.text, question.text[question.start : question.end]
            task = tasks.setdefault(text, Labelled(text, question.spans))
            task.meta["check"] = " | ".join(filter(None, (task.meta.get("check"), doubt)))
        return list(tasks.values())

    def take_in(self, records: Iterable[Labelled]) -> tuple[int, list[Labelled]]:
        """Answer from a tool's export, where a person has seen to the whole of each sentence.

        Returns the number of answers, and the records that are none of our sentences.
        """
        numbers: dict[str, list[int]] = {}
        for number, question in enumerate(self.questions):
            numbers.setdefault(question.text, []).append(number)
        answers, strangers = {}, []
        for record in records:
            if record.text not in numbers:
                strangers.append(record)
            elif new := {label for _, _, label in record.spans}.difference(self.labels):
                raise InputError(
                    f"{record.place}: the queue has no label {min(new)}, only "
                    f"{', '.join(self.labels)}. See --rename."
                )
            for number in numbers.get(record.text, ()):
                answers[number] = Answer(0, len(record.text), record.spans)
        self.answer({n: answer for n, answer in answers.items() if self.answers.get(n) != answer})
        return len(answers), strangers

    def _append(self, rows: list[dict[str, Any]]) -> None:
        self._read()  # Another command may have added to it.
        with self.path.open("r+b") as file:
            file.truncate(self._size)
            file.seek(self._size - 1)
            if file.read(1) != b"\n":
                self._size += file.write(b"\n")
            file.write("".join(map(_line, rows)).encode("utf8", "backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        self._read()

    def _read(self) -> None:
        """Take in the new lines. A last one that was cut off is ignored."""
        with self.path.open("rb") as file:
            if not self._size:
                self._check_header(file.readline())
                self._size, self._lines = file.tell(), 1
            file.seek(self._size)
            for line in file:
                if line.endswith(b"\n") or _is_whole(line):
                    self._size, self._lines = self._size + len(line), self._lines + 1
                    try:
                        self._apply(json.loads(line) if line.strip() else {"labels": []})
                    except (ValueError, TypeError, KeyError, AttributeError) as error:
                        raise InputError(
                            f"{self.path}:{self._lines}: is not a question or an answer."
                        ) from error

    def _check_header(self, line: bytes) -> None:
        try:
            header = json.loads(line)
            ours, newer = header["format"] == FORMAT, header["version"] > VERSION
        except (ValueError, TypeError, KeyError):
            ours = newer = False
        if not ours:
            raise InputError(f"{self.path}:1: is not a queue that hi-ner ask made.")
        if newer:
            raise InputError(f"{self.path} was saved by a newer hi_ner. Upgrade hi_ner.")

    def _apply(self, row: dict[str, Any]) -> None:
        if "labels" in row:
            self.labels = list(dict.fromkeys([*self.labels, *row["labels"]]))
        elif "question" in row:
            question = Question(**row["question"])
            self._check(question, question.text)
            self.questions.append(question)
        elif row["number"] not in range(len(self.questions)):
            raise ValueError
        else:
            self.answers.pop(row["number"], None)
            if row["answer"] is not None:
                answer = self.answers[row["number"]] = Answer(**row["answer"])
                self._check(answer, self.questions[row["number"]].text)

    def _check(self, item: Question | Answer, text: str) -> None:
        item.spans = [(start, end, label) for start, end, label in item.spans]
        places = [(item.start, item.end), *(span[:2] for span in item.spans)]
        inside = all(0 <= start <= end <= len(text) for start, end in places)
        if not inside or any(label not in self.labels for _, _, label in item.spans):
            raise ValueError


def _is_whole(line: bytes) -> bool:
    """An editor may drop the last line end. No part of a JSON object is JSON itself."""
    try:
        json.loads(line)
    except ValueError:
        return False
    return True


def _line(row: dict[str, Any]) -> str:
    return json.dumps(row, ensure_ascii=False) + "\n"
