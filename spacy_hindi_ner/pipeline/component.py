"""What all our components share: batching, saving and loading."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.pipeline import Pipe
from spacy.tokens import Doc

from .. import storage
from ..errors import InputError
from ..text.words import Words, batches, words_of


class Component(Pipe):
    """Subclasses write `annotate`, and `get_state` and `set_state` if they hold any data.

    A subclass's `initialize` must change nothing when it is given nothing, because a bare
    `nlp.initialize()` calls it on trained pipelines too.
    """

    def __init__(self, name: str) -> None:
        self.name = name

    def annotate(self, words: Words) -> None:
        raise NotImplementedError

    def get_state(self) -> dict[str, Any]:
        return {}

    def set_state(self, state: dict[str, Any]) -> None:
        pass

    def __call__(self, doc: Doc) -> Doc:
        self.annotate(words_of([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for batch in batches(stream, batch_size):
            try:
                self.annotate(words_of(batch))
            except Exception as error:
                self.get_error_handler()(self.name, self, batch, error)
            else:
                yield from batch

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return storage.pack(self.get_state())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Component":
        self.set_state(storage.unpack(data, self.name))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Component":
        if not Path(path).is_file():
            raise InputError(
                f"{path} is missing from the pipeline. Reinstall it, or save it again."
            )
        self.set_state(storage.unpack(Path(path).read_bytes(), path))
        return self
