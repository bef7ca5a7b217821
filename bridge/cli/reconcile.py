"""`kakehashi reconcile`."""

from collections.abc import Sequence
from typing import Any

import click

from ..settings import Settings
from .outputs import guard_outputs
from .reason import import_options
from .settings import judge_options, lexicon_option


@click.command("reconcile")
@click.argument("scheme")
@click.argument("values", metavar="[VALUE]...", nargs=-1)
@click.option(
    "--batch", metavar="FILE", help='Read JSON Lines with "value". "-" is standard input.'
)
@click.option(
    "-f",
    "--format",
    type=click.Choice(["table", "csv", "jsonl", "sssom"]),
    help="Default: by the extension of -o (.csv, .jsonl, .tsv), else table.",
)
@click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
@click.option("--report", metavar="FILE", help="Write an HTML page in which to review the values.")
@click.option("--mappings", metavar="FILE", multiple=True, help="Apply this reviewed SSSOM file.")
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1, min_open=True),
    metavar="SCORE",
    help="Assert a concept from this score. Default: 0.4.",
)
@click.option(
    "--limit", type=click.IntRange(1), metavar="N", help="The most concepts a value. Default: 5."
)
@click.option("--base", metavar="IRI", help="Name a table's concepts IRI#CODE.")
@judge_options
@import_options
@lexicon_option
@click.option("--without", metavar="wnja", multiple=True, help="Leave the Japanese WordNet unused.")
def command(
    scheme: str,
    values: Sequence[str],
    batch: str | None,
    format: str | None,
    output: str | None,
    report: str | None,
    **arguments: Any,
) -> None:
    """Find the concept of a scheme that each value names.

    SCHEME is SKOS, an ontology with individuals, or a table of codes and labels. It and the values
    may be in English or Japanese.
    """
    from ..pipeline.reconciling import format_for, reconcile
    from ..reconciling.batch import read_values

    if not values and batch is None:
        raise click.UsageError("give some values, or --batch FILE")
    read = [scheme, batch, arguments["catalog"], arguments["lexicon"]]
    format = format_for(output, format)
    outputs, updates = ([report], output) if format == "sssom" else ([output, report], None)
    guard_outputs(outputs, read, settings=Settings(mappings=arguments["mappings"]), updates=updates)
    given = {name: value for name, value in arguments.items() if value is not None}
    found = reconcile(scheme, [*values, *(read_values(batch) if batch else ())], **given)
    found.write(output, format)
    if report:
        found.write_report(report)
    click.echo(found.summary, err=True)
