"""`kakehashi extract`."""

from collections.abc import Sequence

import click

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

    An INPUT is a page, a table, a workbook, JSON, XML, MARC, RDF, a folder, a URL, or - for
    standard input.
    """
    from ..pipeline.document_graph import DocumentGraph
    from ..pipeline.extracting import extracted
    from ..pipeline.merging import write_documents

    guard_outputs([output], inputs, options=options)
    batch = Batch(inputs, lambda name: DocumentGraph(extracted(name, options)))
    write_documents(batch, output, format, several=len(batch.names) > 1)
    batch.finish()
