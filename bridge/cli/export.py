"""`kakehashi export`: write a store out."""

import click

from .outputs import guard_outputs


@click.command("export")
@click.option("--store", metavar="DIR", required=True, help="The store that `index` made.")
@click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
def command(store: str, output: str | None) -> None:
    """Write all of a store's graphs as N-Quads."""
    from ..store import Store

    guard_outputs([output], [], store=store)
    with Store(store, read_only=True) as opened:
        opened.export(output)
