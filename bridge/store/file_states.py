"""Telling that a file has not changed without reading it, as git does."""

import os
import time

# A file that is written twice within one tick of its file system's clock keeps its times.
_NANOSECONDS_TO_SETTLE = 2_000_000_000


def state_of(name: str) -> str | None:
    """What the system says of a file, which any write changes; None if that is not yet sure.

    A program can set a file's time of modification back, but not its time of change.
    """
    try:
        status = os.stat(name)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    times = status.st_mtime_ns, status.st_ctime_ns
    # On Windows the second time is that of creation, so it proves nothing.
    if os.name == "nt" or time.time_ns() - max(times) < _NANOSECONDS_TO_SETTLE:
        return None
    return ascii((os.path.abspath(name), status.st_ino, status.st_size, *times))  # noqa: PTH100
