"""`kakehashi serve`: a site and a SPARQL endpoint for a store, and a service for a scheme."""

import functools
from typing import Any

import click

from ..extract.errors import import_extra
from ..extract.options import Options
from ..serve.limits import Limits
from ..settings import Settings
from .inputs import Command
from .settings import mapping_options

_USUAL = Limits()


def limit_options(command: Command) -> Command:
    """Add the options that bound a request. The command gets them as one `limits`."""

    @click.option(
        "--timeout",
        metavar="SECONDS",
        type=click.FloatRange(0, 86_400, min_open=True),
        default=_USUAL.seconds,
        show_default=True,
        help="Stop a request that runs longer.",
    )
    @click.option(
        "--max-memory",
        metavar="MB",
        type=click.IntRange(min=256),
        default=_USUAL.megabytes,
        show_default=True,
        help="Stop a request that needs more (on Linux).",
    )
    @click.option(
        "--jobs",
        metavar="N",
        type=click.IntRange(min=1),
        default=_USUAL.workers,
        show_default=True,
        help="How many requests run at once.",
    )
    @functools.wraps(command)
    def with_limits(timeout: float, max_memory: int, jobs: int, **arguments: Any) -> Any:
        return command(
            limits=Limits(seconds=timeout, megabytes=max_memory, workers=jobs), **arguments
        )

    return with_limits


@click.command("serve")
@click.option("--store", metavar="DIR", help="The store that `index` made.")
@click.option(
    "--scheme", metavar="FILE", help="Reconcile against this scheme at /reconcile, for OpenRefine."
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes any free port.",
)
@click.option(
    "--allow-host",
    metavar="NAME",
    multiple=True,
    help="Answer to this host name too, as behind a proxy. Repeatable.",
)
@click.option(
    "--max-rows",
    metavar="N",
    type=click.IntRange(min=1),
    default=100_000,
    show_default=True,
    help="Refuse a query with a longer answer.",
)
@click.option(
    "--jp-namespace", metavar="IRI", default="jp", help="The one that the store was indexed with."
)
@limit_options
@mapping_options
def command(
    store: str | None,
    scheme: str | None,
    host: str,
    port: int,
    allow_host: tuple[str, ...],
    max_rows: int,
    jp_namespace: str,
    limits: Limits,
    settings: Settings,
) -> None:
    """Serve a store, read-only: SPARQL, the jp: terms and a search page.

    With --scheme, also or only a reconciliation service.
    """
    if store is None and scheme is None:
        raise click.UsageError("give --store DIR, --scheme FILE, or both")
    for module in ("starlette", "uvicorn"):
        import_extra(module, "serve")
    from ..reconciling.reconciler import Reconciler
    from ..reconciling.scheme_files import read_scheme
    from ..serve.server import serve
    from ..serve.site import Site

    def announce(url: str) -> None:
        served = [f"{store} at {url} and SPARQL at {url}sparql"] if store else []
        served += [f"{scheme} for OpenRefine at {url}reconcile"] if scheme else []
        click.echo(f"Serving {', and '.join(served)}. Ctrl+C stops.", err=True)

    namespace = Options(jp_namespace=jp_namespace).jp_namespace
    site = None if store is None else Site(store, settings, max_rows, namespace)
    reconciler = None if scheme is None else Reconciler(read_scheme(scheme), settings)
    serve(site, reconciler, limits, host=host, port=port, names=allow_host, on_ready=announce)
