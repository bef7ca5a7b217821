"""`kakehashi ontology`."""

from collections.abc import Sequence

import click

from ..extract.options import Options
from ..extract.rdf.terms import SENSE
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
    help="Add the Japanese labels of this file, folder or URL. Repeatable.",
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
    format: str | None,
    output: str | None,
    settings: Settings,
    options: Options,
) -> None:
    """Build the jp: ontology: Japanese words with their readings, senses and axioms."""
    from ..mapping import Mapper
    from ..mapping.axioms.ontology import build_ontology, labels_of, prefixes
    from ..mapping.axioms.publication import Publication
    from ..output.graphs import write

    if not (words or inputs or everything):
        raise click.UsageError("give some words, --from INPUT or --all")
    guard_outputs([output], inputs, settings=settings, options=options)
    publication = Publication(
        title=title, creator=creator, version=version, sense_namespace=sense_namespace
    )
    mapper = Mapper(settings)
    batch = Batch(inputs, lambda name: labels_of(name, options))
    found = [label for labels in batch for label in labels]
    if inputs and not found:
        click.echo(f"warning: {', '.join(inputs)}: no Japanese labels", err=True)
    triples = build_ontology(
        [*words, *found], mapper, options, everything=everything, publication=publication
    )
    write([(None, triples)], output, format, prefixes=prefixes(options, publication))
    batch.finish()
