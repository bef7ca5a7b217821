"""One source or many, as the functions that read several take them."""

import os
from collections.abc import Iterable, Iterator
from typing import TypeAlias, cast

from ..extract.sources.frames import is_frame
from ..extract.sources.loading import Input, expand

Sources: TypeAlias = "Input | Iterable[Input]"


def each_source(sources: Sources) -> Iterator[Input]:
    """The sources one by one, with each folder replaced by its files."""
    # Text, files, graphs and data frames can be iterated too, but each is one source.
    is_one = isinstance(sources, str | bytes | bytearray) or not isinstance(sources, Iterable)
    if is_one or is_frame(sources) or hasattr(sources, "read") or hasattr(sources, "triples"):
        sources = [cast(Input, sources)]
    for source in cast(Iterable[Input], sources):
        if isinstance(source, str | os.PathLike):
            yield from expand([source])
        else:
            yield source
