"""`kakehashi records`."""

from collections.abc import Sequence

import click

from ..data import EXAMPLE
from ..extract.options import Options
from ..settings import Settings
from .inputs import example_option, reading_options
from .outputs import guard_outputs
from .settings import document_options, judge_options, samples_option, sssom_option


@click.command("records")
@click.argument("inputs", metavar="INPUT...", nargs=-1)
@example_option
@click.option("--store", metavar="DIR", help="Read the pages of this store.")
@click.option(
    "-f",
    "--format",
    type=click.Choice(("table", "csv", "jsonl", "jsonld", "ttl", "xlsx", "geojson")),
    help="Default: by the extension of -o, else table.",
)
@click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
@click.option("--of", metavar="CLASS", help="Keep the records of this class and those below it.")
@click.option("--columns", metavar="A,B", multiple=True, help="Write only these, in this order.")
@click.option("--unmapped", is_flag=True, help="Keep the columns that have no term.")
@click.option("--as-typed", is_flag=True, help="Leave the values as they were typed.")
@click.option(
    "--set",
    "fills",
    metavar="[SOURCE:]FIELD=TEXT",
    multiple=True,
    help="Fill a field with a text, in which {heading} stands for a cell. Repeatable.",
)
@click.option("--merge", is_flag=True, help="Make one record of those that `link` joins.")
@click.option("--within", is_flag=True, help="Also merge within each of several sources.")
@click.option("--rejects", metavar="FILE", help="Write the records that break the layout here.")
@click.option("-q", "--quiet", is_flag=True, help="Do not show which source gave which term.")
@sssom_option
@samples_option
@judge_options
@document_options
@reading_options
def command(
    inputs: Sequence[str],
    example: bool,
    store: str | None,
    format: str | None,
    output: str | None,
    of: str | None,
    columns: Sequence[str],
    unmapped: bool,
    as_typed: bool,
    fills: Sequence[str],
    merge: bool,
    within: bool,
    rejects: str | None,
    quiet: bool,
    sssom: str | None,
    samples: bool,
    settings: Settings,
    options: Options,
) -> None:
    """Make one clean table, or JSON-LD, from files that name their columns differently.

    An INPUT is a page, a table, an RDF file, a folder, a URL, or - for standard input. The columns
    are schema.org's terms, unless --to or --vocab names others. If --vocab is a layout (a Table
    Schema, a JSON Schema, or a CSV or workbook template), they are exactly its fields, and a record
    that breaks it is left out with status 1.
    """
    from ..harmonise.formats import format_for
    from ..harmonise.harmoniser import Selection
    from ..harmonise.rejects import rejects_format
    from ..mapping.mapper import mapper_for
    from ..pipeline.harmonising import sameness_for
    from .harmonising import harmonised
    from .kept_readings import KeptReadings

    inputs = [*inputs, str(EXAMPLE)] if example else inputs
    if not inputs and not store:
        raise click.UsageError("name a file, a folder, a URL or a --store, or try --example")
    guard_outputs(
        [output, rejects], inputs, settings=settings, options=options, store=store, updates=sssom
    )
    format = format_for(output, format)
    sameness = sameness_for(settings, merge, within)
    selection = Selection(
        of=of, columns=columns, unmapped=unmapped, as_typed=as_typed, fills=fills, merge=sameness
    )
    mapper = mapper_for(settings)
    if rejects and not any(each.is_layout for each in mapper.vocabularies):
        raise click.UsageError("--rejects needs a layout to check against: give one with --vocab")
    if rejects:
        rejects_format(rejects)
    kept = KeptReadings()
    on_read = kept.add if sssom else None
    records, batch = harmonised(inputs, store, mapper, selection, settings, options, on_read)
    records.write(output, format)
    if rejects:
        records.rejects.write(rejects)
    if sssom:
        kept.rows += sameness.judged_rows if sameness else ()
        kept.write(mapper.review, sssom, samples=samples)
    if not quiet:
        click.echo(f"\n{records.coverage}", err=True)
    batch.finish()
