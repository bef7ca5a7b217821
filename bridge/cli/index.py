"""`kakehashi index`: enrich many pages into a store."""

import sys
from pathlib import Path

import click

from ..extract.options import Options
from ..settings import Settings
from .inputs import jobs_option, reading_options
from .settings import settings_options


@click.command("index")
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@click.option("--store", metavar="DIR", required=True, help="The store. It is made if need be.")
@click.option(
    "--depth",
    metavar="N",
    type=click.IntRange(min=0),
    default=0,
    show_default=True,
    help="Follow links this far from each URL, within its site.",
)
@click.option(
    "--delay",
    metavar="SECONDS",
    type=click.FloatRange(min=0, max=86_400),
    default=1,
    show_default=True,
    help="The least time between two requests to a site.",
)
@jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")
@click.option("--force", is_flag=True, help="Index the unchanged pages too.")
@click.option("--prune", is_flag=True, help="Remove every page that these sources do not give.")
@reading_options
@settings_options
def command(
    sources: tuple[str, ...],
    store: str,
    depth: int,
    delay: float,
    jobs: int,
    scheduler: str | None,
    force: bool,
    prune: bool,
    options: Options,
    settings: Settings,
) -> None:
    """Enrich files, folders, WARC files and sites into a store.

    A changed page replaces what it said before, and an unchanged one is skipped. If a run is
    interrupted, the same command finishes it. With no SOURCE, the store is only checked, mended
    and brought up to this version's format.
    """
    from ..store import Store

    if not sources and (prune or force or not any(Path(store).glob("*.sqlite"))):
        raise click.UsageError("Missing argument 'SOURCE...'.")
    with Store(store) as opened:
        report = opened.index(
            sources,
            depth=depth,
            delay=delay,
            jobs=jobs,
            scheduler=scheduler,
            force=force,
            prune=prune,
            **vars(options),
            **vars(settings),
        )
        click.echo(f"pages: {report}; {len(opened):,} in {store}", err=True)
    if report.failures:
        sys.exit(1 if report.indexed or report.unchanged or report.removed else 2)
