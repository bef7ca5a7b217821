"""`kakehashi describe`: what a store holds."""

import json

import click

from .outputs import guard_outputs


@click.command("describe")
@click.option("--store", metavar="DIR", required=True, help="The store that `index` made.")
@click.option(
    "--of",
    default="",
    metavar="CLASS",
    help="Keep to this class, or to the sources with this in their names.",
)
@click.option(
    "-f", "--format", type=click.Choice(["table", "json"]), default="table", show_default=True
)
@click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
def command(store: str, of: str, format: str, output: str | None) -> None:
    """List a store's classes, with their counts, sources, terms and sample values."""
    from ..output.files import replacing
    from ..store import Store
    from ..store.description import describe
    from ..store.overview import overview

    guard_outputs([output], [], store=store)
    with Store(store, read_only=True) as opened:
        description = describe(opened, of)
    if format == "json":
        text = json.dumps(description.as_json(), ensure_ascii=False, indent=2) + "\n"
    else:
        text = overview(description, unmapped=bool(of))
    with replacing(output) as stream:
        stream.write(text.encode(errors="replace"))
