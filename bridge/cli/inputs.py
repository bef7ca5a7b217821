"""What the commands that read documents and write graphs have in common."""

import dataclasses
import functools
import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Generic, TypeAlias, TypeVar

import click

from ..data import EXAMPLE
from ..extract.errors import InputError, KakehashiError, LimitError
from ..extract.options import DEFAULTS, Options
from ..extract.sources.formats import FORMATS, RDF_FORMATS
from ..extract.sources.source import for_sources
from ..output.progress import progress

T = TypeVar("T")
Command: TypeAlias = Callable[..., Any]


def _names(_context: click.Context, _option: click.Parameter, given: Sequence[str]) -> list[str]:
    return [name.strip() for names in given for name in names.split(",") if name.strip()]


def _show_notes(_context: click.Context, _option: click.Parameter, verbose: bool) -> None:
    if verbose:
        logging.getLogger("kakehashi").setLevel(logging.INFO)


verbose_option = click.option(
    "-v",
    "--verbose",
    is_flag=True,
    expose_value=False,
    callback=_show_notes,
    help="Say what was skipped, and why.",
)

example_option = click.option(
    "--example", is_flag=True, help="Read the example page that Kakehashi ships."
)

jobs_option = click.option(
    "-j",
    "--jobs",
    metavar="N",
    type=click.IntRange(min=1),
    default=1,
    show_default=True,
    help="Work on this many inputs at once, each in a process.",
)

_READING = (
    click.option("--base", metavar="IRI", help="The document's IRI, in place of its address."),
    click.option(
        "--only",
        metavar="DIALECTS",
        multiple=True,
        callback=_names,
        help="Read only these, such as tables,head.",
    ),
    click.option(
        "--also",
        metavar="DIALECTS",
        multiple=True,
        callback=_names,
        help="Read these opt-in dialects as well.",
    ),
    click.option(
        "--table",
        "tables",
        metavar="WHICH[=SHAPE]",
        multiple=True,
        help="Read only this table (a number, an id, a sheet's name, cells such as A:C, or all), "
        "as records, columns, pairs or matrix. In JSON or XML, the path of the list. Repeatable.",
    ),
    click.option(
        "--header-rows",
        metavar="[WHICH=]A-B",
        multiple=True,
        help="Say which rows are the header, counting from 1; 0 for none. Repeatable.",
    ),
    click.option("--hidden", is_flag=True, help="Read hidden and struck-out cells."),
    click.option(
        "--key",
        metavar="HEADING",
        multiple=True,
        help="Name each row by this column's value, not by its position. Repeatable.",
    ),
    click.option("--typed", is_flag=True, help="Type the columns that are all numbers or dates."),
    click.option("--lang", metavar="TAG|auto", help="Give text values a language tag."),
    click.option(
        "--split",
        metavar="LABEL[=SEPARATOR]",
        multiple=True,
        help="Split this column's cells into several values. Repeatable.",
    ),
    click.option(
        "--namespace",
        metavar="IRI|PREFIX",
        default="wn",
        show_default=True,
        help="Where names without kana or kanji go.",
    ),
    click.option(
        "--jp-namespace",
        metavar="IRI|PREFIX",
        default="jp",
        show_default=True,
        help="Where Japanese names go.",
    ),
    click.option(
        "--xslt", metavar="FILE", multiple=True, help="Run this stylesheet too. Repeatable."
    ),
    click.option(
        "--catalog", metavar="FILE", help="A TSV of url and file: local copies of what pages name."
    ),
    click.option(
        "--fetch", is_flag=True, help="Fetch the stylesheets, profiles and contexts pages name."
    ),
    click.option(
        "--input-format", type=click.Choice(FORMATS), help="What the input is. Default: detected."
    ),
    click.option("--encoding", metavar="NAME", help="The input's encoding. Default: detected."),
    click.option(
        "--max-bytes",
        metavar="N",
        type=click.IntRange(min=1),
        default=DEFAULTS.max_bytes,
        help=f"Refuse a larger input. Default: {DEFAULTS.max_bytes:,}.",
    ),
    click.option(
        "--max-cells",
        metavar="N",
        type=click.IntRange(min=1),
        default=DEFAULTS.max_cells,
        help=f"Refuse a document with more table cells. Default: {DEFAULTS.max_cells:,}.",
    ),
    verbose_option,
)


def bundled(
    command: Command, options: Sequence[Callable[[Command], Command]], name: str, bundle: Any
) -> Command:
    """Add some options. The command gets them as `name`, an instance of the dataclass `bundle`."""

    @functools.wraps(command)
    def with_bundle(**arguments: Any) -> Any:
        fields = [field.name for field in dataclasses.fields(bundle) if field.name in arguments]
        arguments[name] = bundle(**{field: arguments.pop(field) for field in fields})
        return command(**arguments)

    decorated: Command = with_bundle
    for option in reversed(options):
        decorated = option(decorated)
    return decorated


def reading_options(command: Command) -> Command:
    """Add an option for each field of `Options`. The command gets them as one `options`."""

    @functools.wraps(command)
    def with_sources(options: Options, **arguments: Any) -> Any:
        return command(options=for_sources(options, arguments.get("inputs", ())), **arguments)

    return bundled(with_sources, _READING, "options", Options)


def output_options(command: Command) -> Command:
    """Add `-f` and `-o`, which the command gets as `format` and `output`."""
    command = click.option(
        "-o", "--output", metavar="FILE", help="Write here, not to standard output."
    )(command)
    return click.option(
        "-f",
        "--format",
        type=click.Choice(RDF_FORMATS),
        help="The RDF syntax. Default: by the extension of -o, else ttl.",
    )(command)


def input_arguments(command: Command) -> Command:
    """Add `INPUT...` and `--example`. The command gets at least one name, as `inputs`."""

    @click.argument("inputs", metavar="INPUT...", nargs=-1)
    @example_option
    @functools.wraps(command)
    def with_inputs(inputs: tuple[str, ...], example: bool, **arguments: Any) -> Any:
        if example:
            inputs += (str(EXAMPLE),)
        if not inputs:
            raise click.UsageError("name a file, a folder, a URL or -, or try --example")
        return command(inputs=inputs, **arguments)

    return with_inputs


class Batch(Generic[T]):
    """The results of some work on each input. A bad input is reported and the rest go on.

    If every input fails, iterating ends the command with status 2, before `-o` replaces anything.
    Otherwise call `finish` once the results are written. With several `jobs`, the work and its
    results must be picklable.
    """

    def __init__(
        self,
        inputs: Sequence[str],
        work: Callable[[str], T],
        jobs: int = 1,
        passed_over: Sequence[Path] = (),
    ) -> None:
        self._work = work
        self._jobs = jobs
        self.done = 0
        self.failed: list[str] = []
        self.names = list(self._files(inputs, passed_over))
        """The inputs, with each folder's files in its place."""

    def __iter__(self) -> Iterator[T]:
        from .jobs import attempt, in_processes

        outcomes: Iterable[T | KakehashiError] = (attempt(self._work, n) for n in self.names)
        if len(self.names) > 1:
            if self._jobs > 1:
                outcomes = in_processes(self._work, self.names, self._jobs)
            outcomes = progress(outcomes, "files", len(self.names))
        names = iter(self.names)  # `zip` would hold on to the last outcome.
        for outcome in outcomes:
            name = next(names)
            if isinstance(outcome, InputError | LimitError):
                self._report(name, outcome)
            elif isinstance(outcome, KakehashiError):
                raise outcome
            else:
                self.done += 1
                yield outcome
            del outcome  # A big table need not wait in memory while the next is read.
        if self.failed and not self.done:
            sys.exit(2)

    def finish(self) -> None:
        """End with status 1 if some inputs failed."""
        if failed := len(self.failed):
            click.echo(f"{failed} of {failed + self.done} inputs failed", err=True)
            sys.exit(1)

    def _files(self, inputs: Sequence[str], passed_over: Sequence[Path]) -> Iterator[str]:
        from ..pipeline.folders import files_of

        for given in inputs:
            try:
                yield from files_of(given, passed_over)
            except InputError as error:
                self._report(given, error)

    def _report(self, name: str, error: Exception) -> None:
        self.failed.append(name)
        click.echo(f"error: {error}", err=True)
