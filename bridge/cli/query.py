"""`kakehashi query`: ask pages, tables, graphs or a store a question."""

import sys
from contextlib import ExitStack
from pathlib import Path

import click

from ..extract.model import Extraction
from ..extract.options import Options
from ..output.files import replacing
from ..settings import Settings
from .inputs import Batch, reading_options
from .outputs import guard_outputs
from .settings import settings_options

_FORMATS = ("table", "csv", "json", "ttl", "nt", "xml", "jsonld")


@click.command("query")
@click.argument("query")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--store", metavar="DIR", help="Ask the store that `index` made.")
@click.option(
    "--syntax", type=click.Choice(["sparql", "rdql", "squish"]), help="Default: detected."
)
@click.option("--show-sparql", is_flag=True, help="Print the query as SPARQL, and do not run it.")
@click.option("--raw", is_flag=True, help="Ask only what the inputs say: do not map or reason.")
@click.option(
    "-f",
    "--format",
    type=click.Choice(_FORMATS),
    help="The RDF syntaxes are for CONSTRUCT and DESCRIBE. "
    "Default: by the extension of -o, else table, or ttl for triples.",
)
@click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
@click.option(
    "--verbatim", is_flag=True, help="In CSV, put no ' before what a spreadsheet would run."
)
@settings_options
@reading_options
def command(
    query: str,
    inputs: tuple[str, ...],
    store: str | None,
    syntax: str | None,
    show_sparql: bool,
    raw: bool,
    format: str | None,
    output: str | None,
    verbatim: bool,
    settings: Settings,
    options: Options,
) -> None:
    """Answer a SPARQL, RDQL or SquishQL query.

    QUERY is its text, its file, or - for standard input. Each INPUT, and each page that a FROM
    clause names, is enriched on the way in.
    """
    from ..query import parse_query, read_query

    guard_outputs([output], [query, *inputs], settings=settings, options=options, store=store)
    if query == "-":
        parsed = parse_query(sys.stdin.buffer.read(), syntax=syntax, name="standard input")
    else:
        parsed = read_query(query, syntax=syntax)
    if show_sparql:
        with replacing(output) as stream:
            stream.write(f"{parsed.sparql.rstrip()}\n".encode())
        return

    from ..extract.reader import read
    from ..extract.sources.loading import load
    from ..pipeline.folders import setting_files
    from ..pipeline.querying import answer

    def extracted(name: str) -> Extraction:
        return read(load(name, options), options)

    def named_by_from(name: str) -> Extraction:
        guard_outputs([output], [name])
        return extracted(name)

    batch = Batch(inputs, extracted, passed_over=setting_files(settings))
    with ExitStack() as opened:
        graphs = None
        if store is not None:
            from ..store import Store

            stored = opened.enter_context(Store(store, read_only=True))
            graphs = opened.enter_context(stored.reading())
        results = answer(
            parsed, batch, read=named_by_from, settings=None if raw else settings, store=graphs
        )
    implied = Path(output or "").suffix.lower().removeprefix(".").replace("rdf", "xml")
    usual = "ttl" if results.form == "graph" else "table"
    format = format or (implied if implied in _FORMATS else usual)
    text = results.to_csv(verbatim=verbatim) if format == "csv" else results.serialize(format)
    with replacing(output) as stream:
        stream.write(text.encode())
    batch.finish()
