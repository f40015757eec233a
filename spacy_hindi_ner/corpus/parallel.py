"""An ordered map over a stream, in this process, on several cores or on a Dask cluster."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from ..errors import InputError, require

Item = TypeVar("Item")
Result = TypeVar("Result")
# A function that starts work on an item and returns its future, and a count of the workers.
Workers = tuple[Callable[[Any], Any], Callable[[], int]]
_AHEAD = 4  # items in flight for each worker: enough to keep it busy, and a bound on memory
_function: Callable[[Any], Any]


def ordered_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    workers: int = 1,
    scheduler: str | None = None,
) -> Iterator[Result]:
    """`map`, reading only a few items ahead. Make each item worth some tens of milliseconds.

    `function` goes to each worker once, so it may hold a pipeline. It must have no side
    effects: Dask runs an item again when its worker dies.
    """
    if scheduler:
        require("distributed", "dask")
        from .cluster import dask_pool

        pool = dask_pool(function, scheduler)
    elif workers > 1:
        pool = _process_pool(function, workers)
    else:
        yield from map(function, items)
        return
    with pool as (submit, size):
        waiting: deque[Any] = deque()
        for item in items:
            waiting.append(submit(item))
            while len(waiting) >= _AHEAD * size():
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


@contextmanager
def _process_pool(function: Callable[[Any], Any], workers: int) -> Iterator[Workers]:
    executor = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(function,))
    try:
        yield lambda item: executor.submit(_call, item), lambda: workers
    except BrokenExecutor as error:
        raise InputError("A worker process died. If memory ran out, use fewer.") from error
    finally:
        executor.shutdown(cancel_futures=True)


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threadpool_limits(1)  # BLAS would start a thread for each core in each worker.


def _call(item: Any) -> Any:
    return _function(item)
