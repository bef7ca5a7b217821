"""Regular expressions that are compiled when they are first used.

A class that holds all the kanji takes over a millisecond to compile, and a command imports many
patterns that it has no use for.
"""

import re
from typing import Any, AnyStr, cast


class _Deferred:
    """Stands in for a pattern, and keeps each of its methods once that has been asked for."""

    def __init__(self, source: str | bytes, flags: int) -> None:
        self._source, self._flags = source, flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        vars(self)[name] = found = getattr(re.compile(self._source, self._flags), name)
        return found


def lazy_pattern(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """As `re.compile`. Call the result's own methods, since the functions of `re` refuse it.

    >>> lazy_pattern("[一-鿿]+").findall("夏目 and 森")
    ['夏目', '森']
    """
    return cast("re.Pattern[AnyStr]", _Deferred(source, flags))
