"""Keeps the matrix library on one core while we tag.

Our matrices are small. More threads gain nothing on an idle machine, and on a busy one they
wait for each other so long that a short text takes twice the time.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

_SHARED_FROM = 1 << 19  # multiplications; OpenBLAS keeps a smaller product on one thread anyway
_MOST_PARTS = 16
_NO_LIMIT = nullcontext()


def one_thread(multiplications: int) -> AbstractContextManager[None]:
    return _NO_LIMIT if multiplications < _SHARED_FROM else _limited()


def product(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A few rows go in parts too small to be shared, which costs less than setting the limit."""
    most = (_SHARED_FROM - 1) // weights.size
    if most < len(rows) <= _MOST_PARTS * most:
        return np.concatenate([rows[i : i + most].dot(weights) for i in range(0, len(rows), most)])
    return rows.dot(weights)


@contextmanager
def _limited() -> Iterator[None]:
    # Only counts above 1 are put back, so callers that overlap cannot leave the limit on.
    before = [(library, n) for library in _libraries() if (n := library.get_num_threads()) > 1]
    for library, _ in before:
        library.set_num_threads(1)
    try:
        yield
    finally:
        for library, count in before:
            library.set_num_threads(count)


@cache
def _libraries() -> list[Any]:
    return ThreadpoolController().select(user_api="blas").lib_controllers
