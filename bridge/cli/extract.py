"""`kakehashi extract`."""

from collections.abc import Sequence

import click

from ..extract.model import Extraction
from ..extract.options import Options
from .inputs import Batch, input_arguments, output_options, reading_options
from .outputs import guard_outputs


@click.command("extract")
@input_arguments
@output_options
@reading_options
def command(
    inputs: Sequence[str], format: str | None, output: str | None, options: Options
) -> None:
    """Write what pages, tables and RDF files say, and no more.

    An INPUT is an HTML, XHTML, CSV, TSV, xlsx or RDF file, a folder, a URL, or - for standard
    input.
    """
    from pyoxigraph import NamedNode

    from ..extract.reader import read
    from ..extract.sources.loading import load
    from ..output.graphs import write

    def extracted(name: str) -> Extraction:
        found = read(load(name, options), options)
        if not found.triples:
            found.warn("nothing to extract; --verbose says what was skipped")
        return found

    guard_outputs([output], inputs, options=options)
    batch = Batch(inputs, extracted)
    write(((NamedNode(found.base), found.triples) for found in batch), output, format)
    batch.finish()
