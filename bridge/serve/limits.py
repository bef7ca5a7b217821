"""How much one request may take. Light to import."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The time, the memory and the number of workers that requests may use."""

    seconds: float = 30
    """How long a request may run. It may wait twice as long for its turn."""
    megabytes: int = 2048
    """The memory of one worker. Only Linux enforces it."""
    workers: int = 4
    """How many requests run at once."""
