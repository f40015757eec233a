"""Several decoders as one. They err in different places, so together they err less."""

from collections.abc import Sequence

import numpy as np

from ..text.words import Words
from .decoder import Decoder

_LEAST = 1e-5  # so that some well-formed run of tags is always possible


class Panel(Decoder):
    """Decodes the members' mean probabilities. They must share their tags. It cannot be saved."""

    def __init__(self, members: Sequence[Decoder]) -> None:
        super().__init__(members[0].model, members[0].tags)
        self._members = members
        # The members' transitions are in their probabilities already.
        self._set_moves(np.zeros((self.tags.size, self.tags.size), dtype=np.float32), 0.0, 0.0)

    def scores(self, batch: Words) -> tuple[np.ndarray, np.ndarray]:
        mean = np.mean([member(batch).tag_probabilities() for member in self._members], axis=0)
        return np.arange(len(batch)), np.log(mean + _LEAST)
