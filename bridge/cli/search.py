"""`kakehashi search`: find a value by what it means."""

import click

from ..output.files import replacing
from .inputs import verbose_option
from .outputs import guard_outputs
from .settings import lexicon_option

_COLUMNS = ("value", "heading", "page", "part", "row", "subject")


@click.command("search")
@click.argument("text")
@click.option(
    "--as",
    "concept",
    metavar="CONCEPT",
    help="What the value denotes: person, place, product, 場所, another word, or a synset.",
)
@click.option("--store", metavar="DIR", required=True, help="The store that `index` made.")
@click.option(
    "-f",
    "--format",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    show_default=True,
)
@click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
@lexicon_option
@verbose_option
def command(
    text: str, concept: str | None, store: str, format: str, output: str | None, lexicon: str | None
) -> None:
    """Find the values that contain TEXT and denote a person, a place or the like."""
    from ..query.results import Results
    from ..store import Store

    guard_outputs([output], [lexicon], store=store)
    with Store(store, read_only=True) as opened:
        hits = opened.search(text, concept, lexicon=lexicon)
    columns = _COLUMNS[:-1] if format == "table" else _COLUMNS
    results = Results(columns, ([getattr(hit, name) or None for name in columns] for hit in hits))
    with replacing(output) as stream:
        stream.write(results.serialize(format).encode())
