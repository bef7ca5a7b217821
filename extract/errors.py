"""The errors that Kakehashi raises. Each message is one line that a user can act on."""

from importlib import import_module
from types import ModuleType


class KakehashiError(Exception):
    """The root of every error that bad input or a wrong call can cause."""


class InputError(KakehashiError):
    """A file, page or query cannot be used."""

    def __init__(
        self, source: str, cause: str, line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(source, cause, line, column)
        self.source = source
        self.cause = cause
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = [str(part) for part in (self.source, self.line, self.column) if part is not None]
        return f"{':'.join(place)}: {self.cause}"


class EmptyInputError(InputError):
    """A file has nothing in it but white space."""


class LimitError(KakehashiError):
    """The work would pass a stated limit. The message names the limit and how to raise it."""


class UsageError(KakehashiError):
    """The call is wrong, or needs something that is not installed."""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say which extra brings it."""
    try:
        return import_module(module)
    except ImportError:
        raise UsageError(
            f"this needs {module}, which is not installed: "
            f'run pip install ".[{extra}]" in a clone of Kakehashi'
        ) from None
