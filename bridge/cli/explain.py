"""`kakehashi explain`."""

import json
import sys
from collections.abc import Sequence

import click

from ..data import EXAMPLE
from ..extract.options import Options
from ..settings import Settings
from .inputs import Batch, example_option, reading_options
from .settings import settings_options


@click.command("explain")
@click.argument("triple", metavar="S P O", nargs=3)
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@example_option
@click.option("--store", metavar="DIR", help="Explain a triple of this store.")
@click.option("-f", "--format", type=click.Choice(["tree", "json"]), default="tree")
@settings_options
@reading_options
def command(
    triple: tuple[str, str, str],
    inputs: Sequence[str],
    example: bool,
    store: str | None,
    format: str,
    settings: Settings,
    options: Options,
) -> None:
    """Say why a triple holds: each rule, the mapping's evidence, and the cell.

    A term is <IRI>, a prefixed name, a fragment such as '#table-1-row-1', or a literal's text.
    The exit status is 1 if the triple does not hold.
    """
    from ..output.columns import printable
    from ..pipeline.explaining import explain
    from ..store.explaining import explain_stored

    inputs = [*inputs, *[str(EXAMPLE)] * example]
    if bool(inputs) == bool(store):
        raise click.UsageError("name either some inputs or a --store")
    if store:
        from ..store import Store

        with Store(store, read_only=True) as opened:
            proof = explain_stored(triple, opened)
    else:
        from ..pipeline.enricher import Enricher
        from ..pipeline.folders import setting_files

        enricher = Enricher(settings)
        batch = Batch(
            inputs, lambda name: enricher.read(name, options), passed_over=setting_files(settings)
        )
        proof = explain(triple, list(batch), settings)
    if proof is None:
        click.echo(
            f"{' '.join(triple)} does not follow from {store or ', '.join(inputs)}", err=True
        )
        sys.exit(1)
    if format == "json":
        click.echo(json.dumps(proof.as_json(), ensure_ascii=False, indent=2))
    else:
        click.echo("\n".join(map(printable, str(proof).split("\n"))))
    if not store:
        batch.finish()
