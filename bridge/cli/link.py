"""`kakehashi link`."""

from collections.abc import Sequence

import click

from ..extract.options import Options
from ..settings import Settings
from .inputs import reading_options
from .outputs import guard_outputs
from .settings import document_options, judge_options


@click.command("link")
@click.argument("inputs", metavar="INPUT...", nargs=-1)
@click.option("--store", metavar="DIR", help="Read the pages of this store.")
@click.option(
    "-f",
    "--format",
    type=click.Choice(("table", "csv", "ttl", "sssom")),
    help="Default: by the extension of -o, else table.",
)
@click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
@click.option("--report", metavar="FILE", help="Write an HTML page in which to review the links.")
@click.option("--within", is_flag=True, help="Also search each of several sources for duplicates.")
@click.option("--of", metavar="CLASS", help="Link the records of this class and those below it.")
@click.option("-q", "--quiet", is_flag=True, help="Do not show the counts.")
@judge_options
@document_options
@reading_options
def command(
    inputs: Sequence[str],
    store: str | None,
    format: str | None,
    output: str | None,
    report: str | None,
    within: bool,
    of: str | None,
    quiet: bool,
    settings: Settings,
    options: Options,
) -> None:
    """Find the records that are of the same thing, with no configuration and no labels.

    One INPUT is searched for duplicates, and several are linked with one another.
    """
    from ..mapping.mapper import mapper_for
    from ..pipeline.linking import format_for, links_of, reading_for_links
    from .harmonising import harmonised

    if not inputs and not store:
        raise click.UsageError("name a file, a folder, a URL or a --store")
    format = format_for(output, format)
    updates = output if format == "sssom" else None
    outputs = [report] if updates else [output, report]
    guard_outputs(outputs, inputs, settings=settings, options=options, store=store, updates=updates)
    reading, selection = reading_for_links(settings, of)
    records, batch = harmonised(inputs, store, mapper_for(reading), selection, reading, options)
    links = links_of(records, settings, within=within)
    links.write(output, format)
    if report:
        links.write_report(report)
    if not quiet:
        click.echo(links.summary, err=True)
    batch.finish()
