"""Doing a request's work in a process that can be ended.

Oxigraph cannot be interrupted in a thread, and a query can exhaust its memory or its stack.
"""

import faulthandler
import logging
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple

import anyio
import anyio.to_process

from ..extract.errors import LimitError
from .limits import Limits

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class RequestWorkers:
    """Processes that start when first needed and are kept until one passes a limit."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._turns = anyio.Semaphore(limits.workers)
        self._places = anyio.CapacityLimiter(limits.workers)
        self._requests: set[anyio.CancelScope] = set()
        # Workers start with `python -m`, which would let the working folder's random.py or
        # queue.py stand in for the standard module.
        os.environ.setdefault("PYTHONSAFEPATH", "1")
        # Nor do they need the main script, which anyio would run again outside its package.
        vars(sys.modules["__main__"]).pop("__file__", None)

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """What a module's function returns. Raises `LimitError` if it had to be stopped."""
        with anyio.CancelScope() as request:
            self._requests.add(request)
            try:
                return await self._run(job, arguments)
            finally:
                self._requests.remove(request)
        raise LimitError("the server is stopping")

    def stop(self) -> None:
        """End the requests that are running or waiting."""
        for request in self._requests:
            request.cancel()

    async def _run(self, job: Callable[[*Arguments], T], arguments: tuple[*Arguments]) -> T:
        limits = self._limits
        with anyio.move_on_after(2 * limits.seconds) as waiting:
            await self._turns.acquire()
        if waiting.cancelled_caught:
            raise LimitError("the server is busy with other requests: try again later")
        started = time.monotonic()
        try:
            return await anyio.to_process.run_sync(
                _within, limits, job, arguments, cancellable=True, limiter=self._places
            )
        except (anyio.BrokenWorkerProcess, MemoryError):
            if time.monotonic() - started >= limits.seconds:
                cause = f"after {limits.seconds:g} s; the server's --timeout raises the limit"
            else:
                cause = f"for want of memory; the server's --max-memory is {limits.megabytes} MB"
            raise LimitError(f"the request was stopped {cause}") from None
        finally:
            self._turns.release()


def _within(limits: Limits, job: Callable[[*Arguments], T], arguments: tuple[*Arguments]) -> T:
    if sys.platform == "linux":
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        if ceiling == resource.RLIM_INFINITY or limits.megabytes << 20 < ceiling:
            resource.setrlimit(resource.RLIMIT_DATA, (limits.megabytes << 20, ceiling))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # Whoever indexed the documents has seen their warnings, which each request would repeat.
    logging.getLogger("kakehashi").handlers = [logging.NullHandler()]
    with _ending_after(limits.seconds):
        return job(*arguments)


@contextmanager
def _ending_after(seconds: float) -> Iterator[None]:
    """End this process when time is up, even if the server has gone or the GIL is held."""
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
