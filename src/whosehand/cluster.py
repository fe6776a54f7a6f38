"""Tasks on a Dask cluster."""

import pickle
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from whosehand.errors import OptionError

_CONNECT_SECONDS = 4


def connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise OptionError(
            "--scheduler needs Dask. Install whosehand with its 'cluster' extra.", "scheduler"
        ) from None
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise OptionError(
            f"No Dask scheduler answers at {scheduler}. Check the address and that it is "
            "running, or leave out --scheduler to work on this machine.",
            "scheduler",
        ) from error
    try:
        client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
    except TimeoutError:
        client.close()
        raise OptionError(
            f"The scheduler at {scheduler} has no workers. Start one: dask worker {scheduler}",
            "scheduler",
        ) from None
    return client


def on_cluster[T, R](client: Any, function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    with warnings.catch_warnings():
        # Dask would have us scatter large inputs, but scattered data dies with its worker.
        warnings.filterwarnings("ignore", "Sending large graph")
        shared = client.submit(_Parcel, pickle.dumps(function), pure=False)
        pending = deque(
            client.submit(_call, shared, pickle.dumps(item), pure=False) for item in items
        )
    while pending:
        yield pickle.loads(pending.popleft().result())


class _Parcel:
    """A function that each worker unpacks once, and passes on packed."""

    def __init__(self, packed: bytes) -> None:
        self._packed = packed

    def __reduce__(self) -> tuple[Any, ...]:
        return _Parcel, (self._packed,)

    @cached_property
    def function(self) -> Any:
        return pickle.loads(self._packed)


def _call(shared: _Parcel, item: bytes) -> bytes:
    """All travels as bytes. Dask would search every list for tasks and keys, and would leave
    arrays unaligned in its messages, where NumPy rounds their products differently.
    """
    return pickle.dumps(shared.function(pickle.loads(item)))
