"""One source or many, as the functions that read several take them."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeAlias, cast

from ..extract.options import Options
from ..extract.sources.frames import is_frame
from ..extract.sources.loading import Input, load
from ..extract.sources.source import for_sources, told_apart
from .folders import files_of

Sources: TypeAlias = "Input | Iterable[Input]"


def each_source(
    sources: Sources, options: Options, passed_over: Sequence[Path] = ()
) -> tuple[Iterator[Input], Options]:
    """The sources one by one, with a folder's files in its place, and the options for them."""
    # Text, files, graphs and data frames can be iterated too, but each is one source.
    is_one = isinstance(sources, str | bytes | bytearray) or not isinstance(sources, Iterable)
    if is_one or is_frame(sources) or hasattr(sources, "read") or hasattr(sources, "triples"):
        sources = [cast(Input, sources)]
    given = list(cast(Iterable[Input], sources))
    return _expanded(given, options, passed_over), for_sources(options, given)


def _expanded(
    sources: Iterable[Input], options: Options, passed_over: Sequence[Path]
) -> Iterator[Input]:
    seen: Counter[str] = Counter()
    for source in sources:
        if isinstance(source, str | os.PathLike):
            yield from files_of(source, passed_over)
        else:
            yield told_apart(load(source, options), seen)
