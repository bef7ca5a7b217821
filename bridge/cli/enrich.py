"""`kakehashi enrich`."""

from collections.abc import Sequence

import click

from ..extract.options import Options
from ..settings import Settings
from .inputs import Batch, input_arguments, output_options, reading_options
from .outputs import guard_outputs
from .settings import settings_options


@click.command("enrich")
@input_arguments
@output_options
@click.option("--report", metavar="FILE", help="Also write an HTML page to review the readings in.")
@click.option("--sssom", metavar="FILE", help="Also write the readings as SSSOM, for --mappings.")
@click.option("-q", "--quiet", is_flag=True, help="Print no summary.")
@settings_options
@reading_options
def command(
    inputs: Sequence[str],
    format: str | None,
    output: str | None,
    report: str | None,
    sssom: str | None,
    quiet: bool,
    settings: Settings,
    options: Options,
) -> None:
    """Extract RDF, link its labels to shared vocabularies, and add what follows.

    An INPUT is an HTML, XHTML, CSV, TSV, xlsx or RDF file, a folder, a URL, or - for standard
    input.
    """
    from ..display.summary import summary
    from ..mapping import Mappings
    from ..output.graphs import write
    from ..pipeline.enricher import Enricher

    # `--sssom` keeps the decisions of `--mappings`, so it alone may write over that file.
    guard_outputs([output, report], inputs, settings=settings, options=options, updates=sssom)
    enricher = Enricher(settings)
    batch = Batch(inputs, lambda name: enricher.read(name, options))
    results = list(batch)
    graphs = enricher.graphs(results)
    write(graphs, output, format)
    mappings = Mappings(mapping for result in results for mapping in result.mappings)
    if sssom:
        from ..mapping.review.export import write_sssom
        from ..mapping.review.uses import label_uses

        uses = [use for result in results for use in label_uses(result)]
        write_sssom(uses, enricher.mapper.review, sssom)
    if report:
        from ..display import write_report

        write_report(results, report)
    if not quiet:
        counts = (sum(len(triples) for _, triples in graphs[n::3]) for n in range(3))
        if readings := summary(mappings, enricher.mapper.lexicon):
            click.echo(readings, err=True)
        click.echo(
            "{:,} triples stated, {:,} from mapping, {:,} inferred".format(*counts), err=True
        )
    batch.finish()
