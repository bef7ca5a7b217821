"""`kakehashi enrich`."""

import os
from collections.abc import Sequence

import click

from ..extract.options import Options
from ..settings import Settings
from .inputs import Batch, input_arguments, jobs_option, output_options, reading_options
from .outputs import guard_outputs
from .settings import judge_options, samples_option, settings_options, sssom_option


@click.command("enrich")
@input_arguments
@output_options
@click.option("--report", metavar="FILE", help="Also write an HTML page to review the readings in.")
@sssom_option
@samples_option
@click.option(
    "--rml", metavar="FILE", help="Also write the mapping of CSV inputs as RML. Needs --key."
)
@click.option("-q", "--quiet", is_flag=True, help="Print no summary.")
@jobs_option
@judge_options
@settings_options
@reading_options
def command(
    inputs: Sequence[str],
    format: str | None,
    output: str | None,
    report: str | None,
    sssom: str | None,
    samples: bool,
    rml: str | None,
    quiet: bool,
    jobs: int,
    settings: Settings,
    options: Options,
) -> None:
    """Extract RDF, link its labels to shared vocabularies, and add what follows.

    An INPUT is a page, a table, a workbook, JSON, XML, MARC, RDF, a folder, a URL, or - for
    standard input.
    """
    from ..pipeline.enricher import Enricher
    from ..pipeline.folders import setting_files
    from ..pipeline.merging import write_documents
    from .tally import Finisher, Tally, Wanted

    # `--sssom` keeps the decisions of `--mappings`, so it alone may write over that file.
    guard_outputs([output, report, rml], inputs, settings=settings, options=options, updates=sssom)
    if report and jobs > 1:
        raise click.UsageError("--report needs every input in one process: leave out --jobs")
    if rml and not options.key:
        raise click.UsageError("RML cannot name rows by their position: name a column with --key")
    enricher = Enricher(settings) if report or sssom else Enricher(settings, top=1)
    alone = len(inputs) == 1 and not os.path.isdir(inputs[0])  # noqa: PTH112
    wanted = Wanted(summary=not quiet, readings=bool(sssom), result=bool(report), rml=bool(rml))
    work = Finisher(enricher, options, wanted, alone=alone)
    batch = Batch(inputs, work, jobs, setting_files(settings))
    if jobs == 1 and not alone:
        work.expect(batch.names)
    tally = Tally()
    documents, several = map(tally.add, batch), len(batch.names) > 1
    counts = write_documents(documents, output, format, several=several, settings=settings)
    if sssom:
        tally.readings.write(enricher.mapper.review, sssom, samples=samples)
    if rml:
        from ..output.rml import write_rml

        write_rml(tally.rml, rml)
    if report:
        from ..display.report import write_report

        write_report(tally.results, report)
    if not quiet:
        sizes = "{:,} triples stated, {:,} from mapping, {:,} inferred".format(*counts)
        click.echo(f"{tally.summary}\n{sizes}".lstrip(), err=True)
    batch.finish()
