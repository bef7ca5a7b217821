"""`kakehashi reason`: the OWL 2 RL closure of RDF files."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator
from textwrap import indent
from typing import TYPE_CHECKING, TypeVar

import click

from ..extract.errors import EmptyInputError
from ..extract.options import Options
from ..extract.rdf.terms import Triple
from ..reasoning import DEFAULT_LIMIT, ENGINES
from .inputs import output_options
from .outputs import guard_outputs

if TYPE_CHECKING:
    from ..extract.sources.source import Source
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


def import_options(function: F) -> F:
    """Add `--catalog` and `--fetch` to a command that reads ontologies."""
    catalog = click.option(
        "--catalog",
        metavar="FILE",
        help="Local copies of the imports: a TSV of url and file, or Protégé's XML.",
    )
    fetch = click.option("--fetch", is_flag=True, help="Fetch the imports that have no local copy.")
    return catalog(fetch(function))


@click.command("reason")
@click.argument("graphs", metavar="GRAPH...", nargs=-1, required=True)
@click.option("--inferred-only", is_flag=True, help="Leave out the stated triples.")
@click.option("--full", is_flag=True, help="Keep trivial triples, such as x owl:sameAs x.")
@click.option(
    "--entails",
    metavar="FILE",
    help="Write nothing, and exit with 0 if this graph follows and 1 if not.",
)
@import_options
@reasoning_options
@output_options
def command(
    graphs: tuple[str, ...],
    inferred_only: bool,
    full: bool,
    entails: str | None,
    catalog: str | None,
    fetch: bool,
    engine: str,
    limit: int,
    format: str | None,
    output: str | None,
) -> None:
    """Add the OWL 2 RL consequences to RDF graphs.

    Each GRAPH is an RDF file, a folder, a URL or -. They are merged with what they import. The
    exit status is 1 if the result is inconsistent.
    """
    from ..extract.sources.imports import read_ontologies
    from ..extract.sources.loading import expand
    from ..reasoning import materialise

    if entails is not None and (inferred_only or full or format or output):
        raise click.UsageError("--entails writes nothing, so it takes no options for the output")
    options = Options(catalog=catalog, fetch=fetch)
    guard_outputs([output], graphs, options=options)
    if entails is None:
        question, triples = None, read_ontologies(expand(graphs), options)
    else:
        question = list(_question(entails, options))
        triples = read_ontologies(_unless_empty(expand(graphs)), options)
    watched = sys.stderr.isatty()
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


def _question(name: str, options: Options) -> Iterator[Triple]:
    """What is asked. It is the file alone, without its imports."""
    from ..extract.sources.rdf_files import read_rdf

    for source in _unless_empty([name]):
        yield from read_rdf(source, options=options)


def _unless_empty(names: Iterable[str]) -> Iterator["Source"]:
    """Elsewhere an empty file is a mistake, but either side of an entailment may say nothing."""
    from ..extract.sources.loading import load

    for name in names:
        try:
            yield load(name, Options(max_bytes=sys.maxsize))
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
