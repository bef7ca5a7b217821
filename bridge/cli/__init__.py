"""The `kakehashi` command. Each subcommand is a module here with a click `command`.

A command parses its arguments, calls one library function and prints. It imports the library
inside its body, so that `--help` and the other commands stay quick.
"""

import atexit
import gc
import io
import logging
import os
import sys
from importlib import import_module

import click

from ..extract.errors import KakehashiError, UsageError

COMMANDS = (
    "enrich",
    "records",
    "link",
    "extract",
    "map",
    "align",
    "reconcile",
    "reason",
    "explain",
    "ontology",
    "query",
    "index",
    "search",
    "describe",
    "export",
    "serve",
    "mcp",
    "lexicon",
)
_OUT_OF_MEMORY = "out of memory: split the input, or `index` the parts into a store"
_WRONG_LOCALE = "an argument is not in the locale's encoding: set PYTHONUTF8=1"


class _Messages(logging.Handler):
    """Print the library's warnings, and under `--verbose` its notes, on standard error."""

    has_errors = False

    def emit(self, record: logging.LogRecord) -> None:
        self.has_errors |= record.levelno >= logging.ERROR
        if sys.stdout and sys.stdout.isatty():
            sys.stdout.flush()  # Or the message would land in the middle of a line.
        kind = record.levelname.lower() if record.levelno >= logging.WARNING else "note"
        click.echo(f"{kind}: {record.getMessage()}", err=True)


def _is_undecoded(argument: str) -> bool:
    """Whether Python kept bytes that it could not read as text. Only a file's name may have any."""
    return any("\udc80" <= each <= "\udcff" for each in argument) and not os.path.lexists(argument)


class _Commands(click.Group):
    """The subcommands, each loaded when it is used, with errors turned into one line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f".{cmd_name}", __package__).command
        return command

    def invoke(self, ctx: click.Context) -> None:
        try:
            if any(_is_undecoded(each) for each in ctx.args):
                raise UsageError(_WRONG_LOCALE)
            super().invoke(ctx)
            # The work went on after an error, and what it wrote is not all that was asked for.
            if ctx.obj.has_errors:
                sys.exit(1)
            return
        except BrokenPipeError:
            # The reader has what it wants, as with `| head`; keep the exit from flushing again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(0)
        except KakehashiError as error:
            click.echo(f"error: {error}", err=True)
        except MemoryError:
            click.echo(f"error: {_OUT_OF_MEMORY}", err=True)
        except UnicodeEncodeError as error:
            if error.reason != "surrogates not allowed":
                raise
            click.echo(f"error: {_WRONG_LOCALE}", err=True)
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            click.echo(f"error: {place}{error.strerror or error}", err=True)
        sys.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kakehashi")
@click.pass_context
def main(context: click.Context) -> None:
    """Bridge the labels on pages and tables to WordNet, Dublin Core and schema.org."""
    # The commands make millions of small objects and few cycles, so look for those less often,
    # and not at all on the way out.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    # The mapper's matrices are small, and numpy's idle threads would spin between them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    log = logging.getLogger("kakehashi")
    context.obj = _Messages()
    log.handlers = [context.obj]
    log.setLevel(logging.WARNING)
    # RDF, JSON and SSSOM are UTF-8, also where Windows would write CP932 to a pipe.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
