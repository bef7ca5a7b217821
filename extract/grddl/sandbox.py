"""Running XSLT that we do not trust.

libxslt cannot be interrupted, so stylesheets run in another process (`worker`), which is watched
and ended at the time or memory limit. One worker serves a whole batch, until one has to be ended.
"""

import atexit
import marshal
import math
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import KakehashiError, UsageError

_SECONDS = "KAKEHASHI_XSLT_SECONDS"
_MEGABYTES = "KAKEHASHI_XSLT_MEGABYTES"
_GLANCE = 0.01
_START = 60


class StylesheetError(KakehashiError):
    """A stylesheet failed or was stopped. The message is the cause, as "it ..."."""


class InvalidStylesheetError(StylesheetError):
    """A stylesheet does not compile, so it would fail on every page."""


@dataclass(frozen=True, slots=True)
class StylesheetLimits:
    """What one run of one stylesheet may take."""

    seconds: float
    megabytes: float

    @classmethod
    def from_environment(cls) -> "StylesheetLimits":
        return cls(_setting(_SECONDS, 10), _setting(_MEGABYTES, 512))


def _setting(name: str, default: float) -> float:
    with suppress(ValueError):
        if 0 < (value := float(os.environ.get(name) or default)) < math.inf:
            return value
    raise UsageError(f"{name} must be a positive number, not {os.environ[name]!r}")


class _Worker:
    """The process that runs stylesheets, as its parent sees it."""

    def __init__(self) -> None:
        self.owner = os.getpid()
        self.process = subprocess.Popen(
            # -P keeps this package's folder off the path, where it would hide standard modules.
            [sys.executable, "-P", str(Path(__file__).with_name("worker.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(os.path.isabs, sys.path))},
            bufsize=0,
        )
        self.messages: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        # Windows cannot wait on a pipe with a timeout, so a thread does the reading.
        threading.Thread(target=self._listen, daemon=True).start()
        kind, pid = self.messages.get(timeout=_START)
        if kind != "ready":
            raise StylesheetError(f"the process that runs XSLT did not start from {sys.executable}")
        import psutil  # Slow to load, and most pages run no stylesheet.

        # In a virtual environment on Windows, `process` is only a launcher.
        self.watched = psutil.Process(pid)

    def _listen(self) -> None:
        assert self.process.stdout is not None
        with self.process.stdout as pipe, suppress(EOFError, OSError, ValueError):
            stream = open(pipe.fileno(), "rb", closefd=False)  # noqa: SIM115
            while True:
                self.messages.put(marshal.load(stream))
        self.messages.put(("gone", None))

    def send(self, *message: Any) -> None:
        assert self.process.stdin is not None
        rest = memoryview(marshal.dumps(message))
        with suppress(OSError):  # `receive` reports a worker that has gone.
            while rest:
                rest = rest[self.process.stdin.write(rest) :]

    def receive(self, deadline: float, limits: StylesheetLimits) -> tuple[str, Any]:
        import psutil

        while time.monotonic() < deadline:
            with suppress(queue.Empty):
                return self.messages.get(timeout=_GLANCE)
            with suppress(psutil.Error):
                if self.watched.memory_info().rss > limits.megabytes * 1e6:
                    raise StylesheetError(
                        f"it was stopped at the memory limit of {limits.megabytes:g} MB "
                        f"({_MEGABYTES} raises it)"
                    )
        raise StylesheetError(
            f"it was stopped at the time limit of {limits.seconds:g} seconds ({_SECONDS} raises it)"
        )

    def end(self) -> None:
        if self.owner == os.getpid():
            assert self.process.stdin is not None
            self.process.kill()
            self.process.wait()
            self.process.stdin.close()


_idle: list[_Worker] = []


@atexit.register
def _end_all() -> None:
    while _idle:
        _idle.pop().end()


def _take() -> _Worker:
    """A worker that no other thread is using. A forked process must not share its parent's."""
    with suppress(IndexError):
        while True:
            worker = _idle.pop()
            if worker.owner == os.getpid() and worker.process.poll() is None:
                return worker
            worker.end()
    return _Worker()


def run(
    url: str,
    stylesheet: bytes,
    page: bytes,
    *,
    load: Callable[[str], bytes],
    limits: StylesheetLimits,
    adapt: bool = False,
) -> str:
    """What a stylesheet makes of an XML page.

    `load` supplies what it imports. With `adapt`, a stylesheet that never mentions the XHTML
    namespace sees HTML's elements without one.
    """
    worker = _take()
    try:
        worker.send(limits.seconds + _START, url, stylesheet, page, adapt)
        deadline = time.monotonic() + limits.seconds
        kind, answer = worker.receive(deadline, limits)
        while kind == "import":
            try:
                worker.send(load(answer), None)
            except KakehashiError as error:
                worker.send(None, str(error))
            kind, answer = worker.receive(deadline, limits)
        if kind == "gone":
            raise StylesheetError("it crashed the XSLT processor")
    except BaseException:
        worker.end()
        raise
    _idle.append(worker)
    if kind != "done":
        raise (InvalidStylesheetError if kind == "invalid" else StylesheetError)(answer)
    return str(answer)
