"""`kakehashi ontology`."""

from collections.abc import Sequence

import click

from ..extract.options import Options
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
@output_options
@mapping_options
@reading_options
def command(
    words: Sequence[str],
    inputs: Sequence[str],
    everything: bool,
    format: str | None,
    output: str | None,
    settings: Settings,
    options: Options,
) -> None:
    """Build the jp: ontology: Japanese words with their readings, senses and axioms."""
    from ..mapping import Mapper
    from ..mapping.axioms.ontology import build_ontology, labels_of, prefixes
    from ..output.graphs import write

    if not (words or inputs or everything):
        raise click.UsageError("give some words, --from INPUT or --all")
    guard_outputs([output], inputs, settings=settings, options=options)
    mapper = Mapper(settings)
    batch = Batch(inputs, lambda name: labels_of(name, options))
    found = [label for labels in batch for label in labels]
    if inputs and not found:
        click.echo(f"warning: {', '.join(inputs)}: no Japanese labels", err=True)
    triples = build_ontology([*words, *found], mapper, options, everything=everything)
    write([(None, triples)], output, format, prefixes=prefixes(options))
    batch.finish()
