"""What a long run has finished, one file a stage, so that a restart can pick up from there."""

from pathlib import Path
from typing import Any

from ... import storage
from ...corpus.files import output_bytes
from ...errors import InputError

SUFFIX = ".checkpoint"


class Checkpoints:
    """`inputs` is a digest of all that the results depend on."""

    def __init__(self, folder: Path, inputs: str) -> None:
        self.folder, self._inputs = folder, inputs

    def load(self, stage: str) -> dict[str, Any] | None:
        path = self.folder / f"{stage}{SUFFIX}"
        if not path.exists():
            return None
        try:
            state = storage.unpack(path.read_bytes(), path)
        except InputError as error:
            raise InputError(f"{error} Or delete it, to do that stage again.") from error
        if state["inputs"] != self._inputs:
            raise InputError(
                f"{self.folder} holds a run with other text, names or settings. "
                "Delete that folder to start afresh, or choose another output."
            )
        return state

    def save(self, stage: str, state: dict[str, Any]) -> None:
        with output_bytes(self.folder / f"{stage}{SUFFIX}") as file:
            file.write(storage.pack(state | {"inputs": self._inputs}))
