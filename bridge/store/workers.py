"""Running tasks on a process pool or a Dask cluster.

Results come back in the order of their tasks, so that the store is the same whoever did the work,
and only so much is under way at once, so that memory stays flat.
"""

from __future__ import annotations

import gc
import logging
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager
from typing import Any, Protocol, TypeVar

from ..extract.errors import InputError, UsageError, import_extra

T = TypeVar("T")
R = TypeVar("R")

log = logging.getLogger("kakehashi")

# Enough to keep the workers busy while one page is slow or the store commits.
_MOST_TASKS = 512
_MOST_BYTES = 64_000_000
_SECONDS_TO_CONNECT = 15


class Workers(Protocol):
    """What indexing needs of a process pool or a cluster."""

    deaths: type[Exception]
    """What a task's result raises when its worker's process has ended."""

    def submit(self, work: Callable[[T], R], task: T) -> Future[R]: ...

    def result(self, future: Future[R]) -> R: ...

    def recover(self) -> None:
        """Be ready for more tasks after a death."""

    def close(self) -> None: ...


def distribute(
    workers: Workers, work: Callable[[T], R], tasks: Iterable[T], size: Callable[[T], int]
) -> Iterator[tuple[T, R | None]]:
    """Each task with its result, or with `None` if it ends the process that works on it."""
    running: deque[tuple[T, Future[R]]] = deque()
    held = 0

    def finish_first() -> tuple[T, R | None]:
        task, future = running.popleft()
        try:
            return task, workers.result(future)
        except workers.deaths:
            workers.recover()
        # A death takes the tasks beside it too. Alone, only a guilty one dies again.
        result = None
        try:
            result = workers.result(workers.submit(work, task))
        except workers.deaths:
            workers.recover()
        for position, (other, future) in enumerate(list(running)):
            if future.done() and future.exception():
                running[position] = other, workers.submit(work, other)
        return task, result

    for task in tasks:
        running.append((task, workers.submit(work, task)))
        held += size(task)
        while running and (
            running[0][1].done() or len(running) > _MOST_TASKS or held > _MOST_BYTES
        ):
            held -= size(running[0][0])
            yield finish_first()
    while running:
        yield finish_first()


class Pool:
    """Processes on this machine. None starts before there is a task."""

    deaths: type[Exception] = BrokenProcessPool

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._executor: ProcessPoolExecutor | None = None

    def submit(self, work: Callable[[T], R], task: T) -> Future[R]:
        self._executor = self._executor or self._start()
        try:
            return self._executor.submit(work, task)
        except BrokenProcessPool as death:
            failed: Future[R] = Future()
            failed.set_exception(death)
            return failed

    def result(self, future: Future[R]) -> R:
        return future.result()

    def recover(self) -> None:
        self.close()

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)
            self._executor = None

    def _start(self) -> ProcessPoolExecutor:
        # A forked child would inherit the databases' locks, without their threads.
        context = multiprocessing.get_context("spawn")
        executor = ProcessPoolExecutor(self._jobs, context, _serve_parent)
        with _uninterrupted():
            trials = [executor.submit(os.getpid) for _ in range(self._jobs)]
        try:
            for trial in trials:
                trial.result()
        except BrokenProcessPool:
            raise UsageError(
                "the worker processes cannot start: "
                'in a script, call index under `if __name__ == "__main__":`'
            ) from None
        return executor


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A process that is started meanwhile ignores Ctrl-C even while it imports its modules."""
    with ExitStack() as afterwards:
        if threading.current_thread() is threading.main_thread():
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            afterwards.callback(signal.signal, signal.SIGINT, handler)
        yield


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
    gc.set_threshold(50_000)  # A worker makes many small objects, and few cycles.


class Cluster:
    """The workers of a Dask scheduler, which itself gives a dead worker's tasks to the others."""

    def __init__(self, address: str) -> None:
        distributed = import_extra("distributed", "dask")
        self.deaths: type[Exception] = distributed.KilledWorker
        self._address = address
        try:
            self._client: Any = distributed.Client(
                address, timeout=_SECONDS_TO_CONNECT, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise InputError(address, f"cannot reach the Dask scheduler: {error}") from None
        if not self._client.nthreads():
            log.warning("%s: the scheduler has no workers yet; waiting for some", address)

    def submit(self, work: Callable[[T], R], task: T) -> Future[R]:
        if self._client.status != "running":
            raise self._lost()
        future: Future[R] = self._client.submit(work, task, pure=False)
        return future

    def result(self, future: Future[R]) -> R:
        try:
            return future.result()
        except (CancelledError, OSError):
            raise self._lost() from None

    def recover(self) -> None:
        pass

    def close(self) -> None:
        self._client.close()

    def _lost(self) -> InputError:
        return InputError(self._address, "lost the Dask scheduler: run the command again to go on")
