"""`kakehashi export`: write a store out."""

import click


@click.command("export")
@click.option("--store", metavar="DIR", required=True, help="The store that `index` made.")
@click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
def command(store: str, output: str | None) -> None:
    """Write all of a store's graphs as N-Quads."""
    from ..store import Store

    with Store(store, read_only=True) as opened:
        opened.export(output)
