"""`kakehashi reason`: the OWL 2 RL closure of RDF files."""

from collections.abc import Callable
from typing import TypeVar

import click

from ..reasoning import DEFAULT_LIMIT, ENGINES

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
def command() -> None:
    """Add the OWL 2 RL consequences to RDF graphs."""
    raise click.UsageError("not built yet")
