"""`kakehashi align`."""

from collections.abc import Sequence
from typing import Unpack

import click

from ..settings import JudgeArguments
from .outputs import guard_outputs
from .reason import import_options
from .settings import judge_options, lexicon_option


@click.command("align")
@click.argument("source")
@click.argument("target")
@click.option(
    "-f",
    "--format",
    type=click.Choice(["table", "sssom", "oaei", "ttl"]),
    help="Default: by the extension of -o (.tsv, .rdf, .ttl), else table.",
)
@click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
@click.option("--report", metavar="FILE", help="Write an HTML page in which to review the links.")
@click.option("--mappings", metavar="FILE", multiple=True, help="Apply this reviewed SSSOM file.")
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1, min_open=True),
    metavar="SCORE",
    help="Keep the links with at least this score. Default: 0.4.",
)
@judge_options
@import_options
@lexicon_option
@click.option("--without", metavar="wnja", multiple=True, help="Leave the Japanese WordNet unused.")
def command(
    source: str,
    target: str,
    format: str | None,
    output: str | None,
    report: str | None,
    mappings: Sequence[str],
    threshold: float | None,
    catalog: str | None,
    fetch: bool,
    lexicon: str | None,
    without: Sequence[str],
    **judge: Unpack[JudgeArguments],
) -> None:
    """Link the classes, properties and concepts of two vocabularies.

    SOURCE and TARGET are OWL, RDFS or SKOS files or URLs, in English or Japanese. TARGET may also
    be dc, schema or wordnet.
    """
    from ..alignment.aligner import THRESHOLD
    from ..pipeline.aligning import align

    guard_outputs([output, report], [source, target, *mappings, catalog, lexicon])
    alignment = align(
        source,
        target,
        mappings=mappings,
        threshold=threshold or THRESHOLD,
        lexicon=lexicon,
        without=without,
        catalog=catalog,
        fetch=fetch,
        **judge,
    )
    alignment.write(output, format)
    if report:
        alignment.write_report(report)
    why = alignment.why_empty
    click.echo(f"warning: nothing matches: {why}" if why else alignment.summary, err=True)
