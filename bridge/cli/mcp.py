"""`kakehashi mcp`: tools for an agent, over standard input and output."""

import click

from ..extract.errors import import_extra
from ..serve.limits import Limits
from ..settings import Settings
from .serve import limit_options
from .settings import settings_options


@click.command("mcp")
@click.argument("folders", metavar="[FOLDER]...", nargs=-1)
@click.option("--store", metavar="DIR", help="A store that `index` made, to search and query.")
@limit_options
@settings_options
def command(
    folders: tuple[str, ...], store: str | None, limits: Limits, settings: Settings
) -> None:
    """Give an agent tools to describe, query and search data, and to map and align.

    This speaks the Model Context Protocol on standard input and output. The tools read files only
    under the FOLDERs, fetch nothing and write nothing.
    """
    import_extra("mcp", "mcp")
    from ..serve.agents import make_server
    from ..serve.folders import Folders
    from ..serve.tools import Tools

    make_server(Tools(Folders.of(folders), store, settings), limits).run()
