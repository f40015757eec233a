"""The Dask side of `parallel.ordered_map`. Needs the `dask` extra."""

import threading
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

import cloudpickle
from distributed import Client, KilledWorker, WorkerPlugin, get_worker

from ..errors import InputError
from .parallel import Workers

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5


class _Function(WorkerPlugin):
    """As a plugin it also reaches workers that join later, and no one worker's death loses it."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.pickled = cloudpickle.dumps(function)

    def setup(self, worker: Any) -> None:
        self.local = threading.local()

    def __call__(self, item: Any) -> Any:
        # A copy for each thread, because spaCy's memory zones cannot be shared.
        if not hasattr(self.local, "function"):
            self.local.function = cloudpickle.loads(self.pickled)
        return self.local.function(item)


class _Sealed:
    """Dask would search a list or a tuple for tasks, element by element."""

    def __init__(self, item: Any) -> None:
        self.item = item


@contextmanager
def dask_pool(function: Callable[[Any], Any], scheduler: str) -> Iterator[Workers]:
    try:
        client = Client(scheduler, set_as_default=False, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {scheduler}: {error}") from error

    @lru_cache(maxsize=1)
    def threads(period: float) -> int:
        return max(1, sum(client.nthreads().values()))

    name = f"hi-ner-{uuid.uuid4().hex}"
    with client:
        client.register_plugin(_Function(function), name=name)
        submit = partial(client.submit, _call, name, pure=False)
        try:
            yield (
                lambda item: submit(_Sealed(item)),
                lambda: threads(time.monotonic() // _RECOUNT_SECONDS),
            )
        except (KilledWorker, CancelledError) as error:
            raise InputError(f"The Dask cluster gave up: {error}") from error
        finally:
            if client.status == "running":
                client.unregister_worker_plugin(name)


def _call(name: str, sealed: _Sealed) -> Any:
    plugin: Any = get_worker().plugins[name]
    return plugin(sealed.item)
