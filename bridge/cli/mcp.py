"""`kakehashi mcp`: tools for an agent, over standard input and output."""

import click

from ..extract.errors import import_extra
from ..output.files import is_stream
from ..serve.limits import Limits
from ..settings import Settings
from .outputs import guard_outputs
from .serve import limit_options
from .settings import settings_options


@click.command("mcp")
@click.argument("folders", metavar="[FOLDER]...", nargs=-1)
@click.option("--store", metavar="DIR", help="A store that `index` made, to search and query.")
@click.option(
    "--sssom", metavar="FILE", help="Apply this mapping file, and add the agent's answers to it."
)
@limit_options
@settings_options
def command(
    folders: tuple[str, ...],
    store: str | None,
    sssom: str | None,
    limits: Limits,
    settings: Settings,
) -> None:
    """Give an agent tools to describe, query and search data, and to map, reconcile and link.

    This speaks the Model Context Protocol on standard input and output. The tools read files only
    under the FOLDERs, fetch nothing, and write nothing but the file of --sssom.
    """
    import_extra("mcp", "mcp")
    from ..serve.agents import make_server
    from ..serve.consulting import with_file
    from ..serve.folders import Folders
    from ..serve.tools import Tools

    readable = Folders.of(folders)
    if sssom is not None:
        if is_stream(sssom):
            raise click.UsageError("--sssom must name a file, since it is read as well as written")
        guard_outputs([], settings=settings, store=store, updates=sssom)
        settings = with_file(settings, sssom)
    make_server(Tools(readable, store, settings, sssom), limits).run()
