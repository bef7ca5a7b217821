"""`kakehashi ontology`."""

from collections.abc import Iterable, Sequence

import click

from ..extract.options import Options
from ..extract.rdf.terms import SENSE, Triple
from ..settings import Settings
from .inputs import Batch, output_options, reading_options
from .outputs import guard_outputs
from .settings import mapping_options


@click.command("ontology")
@click.argument("words", metavar="[WORD]...", nargs=-1)
@click.option(
    "--from",
    "inputs",
    metavar="INPUT",
    multiple=True,
    help="Add the kinds of row and the headings of this file, folder or URL. Repeatable.",
)
@click.option("--all", "everything", is_flag=True, help="Add every noun in the lexicon.")
@click.option("--title", metavar="TEXT", help="The ontology's title.")
@click.option("--creator", metavar="NAME|IRI", multiple=True, help="Who publishes it. Repeatable.")
@click.option("--version", metavar="TEXT", help="Its version, such as 1.0.")
@click.option(
    "--sense-namespace",
    metavar="IRI",
    default=str(SENSE),
    show_default=True,
    help="Where the properties for one reading of a word go.",
)
@click.option("--diagram", metavar="FILE", help="Also draw the classes of --from, as SVG.")
@output_options
@mapping_options
@reading_options
def command(
    words: Sequence[str],
    inputs: Sequence[str],
    everything: bool,
    title: str | None,
    creator: Sequence[str],
    version: str | None,
    sense_namespace: str,
    diagram: str | None,
    format: str | None,
    output: str | None,
    settings: Settings,
    options: Options,
) -> None:
    """Build the jp: ontology: Japanese classes and properties, with their senses and terms."""
    from ..drawing.diagram import Diagram
    from ..mapping import Mapper
    from ..mapping.axioms.ontology import build_ontology, prefixes
    from ..mapping.axioms.publication import Publication
    from ..output.files import replacing
    from ..output.graphs import write
    from ..pipeline.ontologies import labels_of

    if not (words or inputs or everything):
        raise click.UsageError("give some words, --from INPUT or --all")
    if diagram and (everything or not inputs):
        raise click.UsageError("--diagram draws the tables of --from, and cannot take --all")
    guard_outputs([output, diagram], inputs, settings=settings, options=options)
    publication = Publication(
        title=title, creator=creator, version=version, sense_namespace=sense_namespace
    )
    mapper = Mapper(settings)
    batch = Batch(inputs, lambda name: labels_of(name, mapper, settings, options))
    groups = [group for found in batch for group in found]
    if inputs and not groups:
        click.echo(f"warning: {', '.join(inputs)}: no Japanese labels", err=True)
    triples: Iterable[Triple] = build_ontology(
        words, mapper, options, groups=groups, everything=everything, publication=publication
    )
    if diagram:
        triples = list(triples)
        with replacing(diagram) as stream:
            stream.write(Diagram(triples).svg.encode())
    write([(None, triples)], output, format, prefixes=prefixes(options, publication))
    batch.finish()
