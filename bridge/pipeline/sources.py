"""One source or many, as the functions that read several take them."""

import os
from collections.abc import Iterable, Iterator
from typing import TypeAlias, cast

from ..extract.options import Options
from ..extract.sources.frames import is_frame
from ..extract.sources.loading import Input, expand
from ..extract.sources.source import for_sources

Sources: TypeAlias = "Input | Iterable[Input]"


def each_source(sources: Sources, options: Options) -> tuple[Iterator[Input], Options]:
    """The sources one by one, with a folder's files in its place, and the options for them."""
    # Text, files, graphs and data frames can be iterated too, but each is one source.
    is_one = isinstance(sources, str | bytes | bytearray) or not isinstance(sources, Iterable)
    if is_one or is_frame(sources) or hasattr(sources, "read") or hasattr(sources, "triples"):
        sources = [cast(Input, sources)]
    given = list(cast(Iterable[Input], sources))
    return _expanded(given), for_sources(options, given)


def _expanded(sources: Iterable[Input]) -> Iterator[Input]:
    for source in sources:
        if isinstance(source, str | os.PathLike):
            yield from expand([source])
        else:
            yield source
