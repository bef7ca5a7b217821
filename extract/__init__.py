"""Bytes to triples and labels: what a page, a table or a graph says, and no more."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from .model import Extraction
from .options import OptionArguments, Options

if TYPE_CHECKING:
    from .sources.loading import Input

__all__ = ["Extraction", "extract"]


def extract(source: Input, **options: Unpack[OptionArguments]) -> Extraction:
    """Read what a page, a table or an RDF file says.

    Args:
        source: A path, a URL, "-" for standard input, bytes, an open file, a pandas DataFrame or an
            `rdflib.Graph`.
        **options: How to read it, such as `base`, `tables`, `key`, `typed` and `encoding`. The
            fields of `kakehashi.extract.options.Options` describe each.

    Raises:
        InputError: The source cannot be read, or is in no known format.
        LimitError: It has more than `max_bytes` or `max_cells`.

    >>> found = extract(b"<table><tr><th>Title<th>Year<tr><td>Kokoro<td>1914</table>")
    >>> [(field.label.text, field.values[0].text) for field in found.fields]
    [('Title', 'Kokoro'), ('Year', '1914')]
    """
    # Every command imports this package, and most of them never need lxml.
    from .reader import read
    from .sources.loading import load

    chosen = Options(**options)
    return read(load(source, chosen), chosen)
