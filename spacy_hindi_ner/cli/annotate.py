"""hi-ner annotate"""

import codecs
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import typer

from ..errors import InputError
from ..learning.active.annotator import Annotator
from ..learning.active.queue import Queue
from ..text.tokenizer import blank


def annotate(path: Path = typer.Argument(..., metavar="QUEUE", help="From hi-ner ask.")) -> None:
    """Answer a queue's questions in the terminal. Each answer is saved at once."""
    queue, tokenizer = Queue(path), blank().tokenizer
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("annotate needs a terminal. For other tools, see hi-ner export-queue.")

    def words(text: str) -> list[tuple[int, int]]:
        return [(t.idx, t.idx + len(t)) for t in tokenizer(text) if not t.is_space]

    annotator = Annotator(queue, words, partial(typer.style, bold=True, reverse=True))
    with suppress(KeyboardInterrupt, EOFError), _keyboard() as read_keys:
        while not annotator.quit:
            typer.echo(f"\x1b[H\x1b[2J{annotator.screen()}")
            annotator.press(read_keys())
    typer.echo(f"\n{len(queue.answers)} answered and {len(queue.waiting())} waiting in {path}")


@contextmanager
def _keyboard() -> Iterator[Callable[[], str]]:
    """`getchar` sets the terminal's mode for each key, and so drops those typed in between."""
    if sys.platform == "win32":
        yield typer.getchar
        return
    import termios
    import tty

    terminal = sys.stdin.fileno()
    decode = codecs.getincrementaldecoder("utf8")("ignore").decode

    def read_keys() -> str:
        typed = os.read(terminal, 1024)
        if typed in (b"", b"\x04"):  # The terminal has closed, or Ctrl-D was pressed.
            raise EOFError
        return decode(typed)

    mode = termios.tcgetattr(terminal)
    tty.setcbreak(terminal)
    try:
        yield read_keys
    finally:
        with suppress(termios.error):
            termios.tcsetattr(terminal, termios.TCSAFLUSH, mode)
