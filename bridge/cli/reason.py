"""`kakehashi reason`: the OWL 2 RL closure of RDF files."""

import logging
import sys
from collections.abc import Callable, Iterator
from itertools import chain
from textwrap import indent
from typing import TYPE_CHECKING, TypeVar

import click

from ..extract.errors import EmptyInputError
from ..extract.rdf.terms import Triple
from ..reasoning import DEFAULT_LIMIT, ENGINES
from .inputs import output_options

if TYPE_CHECKING:
    from ..reasoning import Closure

_CLASHES_LISTED = 20
_CLASHES_PROVED = 3

F = TypeVar("F", bound=Callable[..., object])


def reasoning_options(function: F) -> F:
    """Add `--engine` and `--limit` to a command."""
    engine = click.option(
        "--engine",
        type=click.Choice(ENGINES),
        default=ENGINES[0],
        show_default=True,
        help="The reasoner.",
    )
    limit = click.option(
        "--limit",
        type=click.IntRange(min=1),
        default=DEFAULT_LIMIT,
        show_default=True,
        metavar="TRIPLES",
        help="Refuse a closure that is larger than this.",
    )
    return engine(limit(function))


@click.command("reason")
@click.argument("graphs", metavar="GRAPH...", nargs=-1, required=True)
@click.option("--inferred-only", is_flag=True, help="Leave out the stated triples.")
@click.option("--full", is_flag=True, help="Keep trivial triples, such as x owl:sameAs x.")
@click.option(
    "--entails",
    metavar="FILE",
    help="Write nothing, and exit with 0 if this graph follows and 1 if not.",
)
@reasoning_options
@output_options
def command(
    graphs: tuple[str, ...],
    inferred_only: bool,
    full: bool,
    entails: str | None,
    engine: str,
    limit: int,
    format: str | None,
    output: str | None,
) -> None:
    """Add the OWL 2 RL consequences to RDF graphs.

    Each GRAPH is an RDF file, a folder, a URL or -. They are merged. The exit status is 1 if the
    result is inconsistent.
    """
    from ..extract.sources.loading import expand
    from ..extract.sources.rdf_files import stream_rdf
    from ..reasoning import materialise

    if entails is not None and (inferred_only or full or format or output):
        raise click.UsageError("--entails writes nothing, so it takes no options for the output")
    read = stream_rdf if entails is None else _read_even_if_empty
    question = None if entails is None else list(read(entails))
    watched = sys.stderr.isatty()
    triples = chain.from_iterable(map(read, expand(graphs)))
    closure = materialise(triples, engine=engine, limit=limit, progress=watched)
    if question is None:
        closure.write(output, format, inferred_only=inferred_only, full=full, progress=watched)
    if closure.clashes:
        _report(closure)
        sys.exit(1)
    if question is not None:
        holds = closure.entails(question)
        click.echo(f"{entails}: {'entailed' if holds else 'not entailed'}", err=True)
        sys.exit(0 if holds else 1)


def _read_even_if_empty(name: str) -> Iterator[Triple]:
    """Elsewhere an empty file is a mistake, but either side of an entailment may say nothing."""
    from ..extract.sources.rdf_files import stream_rdf

    try:
        yield from stream_rdf(name)
    except EmptyInputError as error:
        logging.getLogger("kakehashi").warning("%s", error)


def _report(closure: "Closure") -> None:
    """List the clashes, and show where the first ones come from."""
    for place, clash in enumerate(closure.clashes[:_CLASHES_LISTED]):
        click.echo(f"inconsistent: {clash}", err=True)
        for triple in clash.triples if place < _CLASHES_PROVED else ():
            if (proof := closure.prove(triple)) and proof.premises:
                click.echo(indent(str(proof), "  "), err=True)
    if len(closure.clashes) > _CLASHES_LISTED:
        click.echo(f"and at least {len(closure.clashes) - _CLASHES_LISTED:,} more", err=True)
