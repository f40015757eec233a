"""What the person sees and does at the terminal: one span at a time, one key an answer."""

import re
from collections.abc import Callable
from itertools import pairwise

from ...errors import InputError
from .queue import Answer, Queue

# Hindi keyboard layouts leave digits, Enter and the arrows alone, or type these digits.
_DIGITS = str.maketrans("०१२३४५६७८९", "0123456789")
_LABEL_KEYS = "123456789abcdefghijklm"
_ARROWS = {"\x1b[D": "-", "\x1b[C": "+", "\x1bOD": "-", "\x1bOC": "+", "\xe0K": "-", "\xe0M": "+"}
# Which edge each key moves, and which way.
_MOVES = {"[": (0, -1), "]": (0, 1), "-": (1, -1), "+": (1, 1), "=": (1, 1)}
_NEAR_WORDS = 8
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_HELP = (
    "Enter agree   0 not a name   s skip   u undo   w wider   q quit\n"
    "[ ] move the start   - + or ← → move the end"
)

Tokenize = Callable[[str], list[tuple[int, int]]]  # where each word starts and ends


class Annotator:
    """`screen` is what to show, and `press` takes a key. Answers go straight to the queue."""

    def __init__(self, queue: Queue, tokenize: Tokenize, mark: Callable[[str], str] = str) -> None:
        if len(queue.labels) > len(_LABEL_KEYS):
            raise InputError(
                f"There are keys for {len(_LABEL_KEYS)} labels, and {queue.path} has "
                f"{len(queue.labels)}. Use hi-ner export-queue and an annotation tool."
            )
        self._queue, self._tokenize, self._mark = queue, tokenize, mark
        self._labels = dict(zip(_LABEL_KEYS, queue.labels, strict=False))
        self.quit: bool = False
        self._wide: bool = False
        self._show(None)

    def screen(self) -> str:
        done = f"{len(self._queue.answers)} of {len(self._queue.questions)} answered"
        if self._number is None:
            return f"{done}. Nothing is left.\n\nu undo   q quit"
        question, (start, end) = self._queue.questions[self._number], self._span()
        before, after = question.text[:start], question.text[end:]
        if self._wide:
            before, after = question.before + before, after + question.after
        else:
            before, after = _near(before[::-1])[::-1], _near(after)
        # Text from outside must not be able to steer the terminal.
        before, name, after = (
            _CONTROL.sub(" ", part) for part in (before, question.text[start:end], after)
        )
        labels = "   ".join(f"{key} {label}" for key, label in self._labels.items())
        return (
            f"{done}\n\n{before}{self._mark(f'⟦{name}⟧')}{after}\n\n"
            f"Guess: {question.label or 'not a name'}\n\n{labels}\n{_HELP}"
        )

    def press(self, keys: str) -> None:
        """Keys that were typed quickly arrive together."""
        for key in re.findall("\x1b[\\[O][0-9;]*.|\xe0.|.", keys, re.DOTALL):
            if not self.quit:
                self._press(_ARROWS.get(key, key).translate(_DIGITS).lower())

    def _press(self, key: str) -> None:
        if key == "q":
            self.quit = True
        elif key == "u":
            self._show(self._queue.undo())
        elif self._number is None:
            return
        elif key == "w":
            self._wide = not self._wide
        elif key in _MOVES:
            self._move(*_MOVES[key])
        elif key in ("\r", "\n"):
            self._answer(self._number, self._queue.questions[self._number].label)
        elif key == "0" or key in self._labels:
            self._answer(self._number, self._labels.get(key, ""))
        elif key == "s":
            self._queue.answer({self._number: Answer(0, 0)})
            self._show(None)

    def _answer(self, number: int, label: str) -> None:
        start, end = self._span()
        self._queue.answer({number: Answer(start, end, [(start, end, label)] if label else [])})
        self._show(None)

    def _move(self, edge: int, step: int) -> None:
        """A span that is one word long slides, so that any word can be reached."""
        self._edges[edge] = min(max(self._edges[edge] + step, 0), len(self._words) - 1)
        if self._edges[0] > self._edges[1]:
            self._edges[1 - edge] = self._edges[edge]

    def _span(self) -> tuple[int, int]:
        return self._words[self._edges[0]][0], self._words[self._edges[1]][1]

    def _show(self, number: int | None) -> None:
        """Go to this question, or with None to the first that waits."""
        self._number = next(iter(self._queue.waiting()), None) if number is None else number
        self._wide = False
        if self._number is not None:
            question = self._queue.questions[self._number]
            # The pipeline that asked may have cut words where our tokenizer does not.
            cuts = (0, question.start, question.end, len(question.text))
            before, span, after = (
                [(at + s, at + e) for s, e in self._tokenize(question.text[at:until])]
                for at, until in pairwise(cuts)
            )
            span = span or [(question.start, question.end)]
            self._words = before + span + after
            self._edges = [len(before), len(before) + len(span) - 1]


def _near(text: str) -> str:
    words = text.split(" ")
    return text if len(words) <= _NEAR_WORDS + 1 else " ".join([*words[: _NEAR_WORDS + 1], "…"])
