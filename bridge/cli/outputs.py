"""Refusing, before the work starts, an output that would destroy a file or cannot be written."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click

from ..extract.errors import InputError
from ..extract.options import DEFAULTS, Options
from ..extract.sources.earlier_outputs import is_open_as, remember_output
from ..output.files import Destination, is_stream
from ..settings import Settings


def guard_outputs(
    outputs: Iterable[Destination],
    inputs: Iterable[Destination] = (),
    *,
    settings: Settings | None = None,
    options: Options = DEFAULTS,
    store: Destination = None,
    updates: Destination = None,
) -> None:
    """Call this first in a command that writes files. `None` stands for an option not given.

    The inputs are whatever the command reads: files, folders, URLs and "-". An output that goes
    into one of those folders is remembered there, and so is not read back the next time.
    `updates` is one more output: a mapping file, which may be one that the settings name.
    """
    names = [os.fspath(each) for each in (*inputs, *_named_in(settings, options)) if each]
    mapping_files = [str(file) for file in settings.mapping_files] if settings else []
    folders = [Path(name).resolve() for name in names if os.path.isdir(name)]  # noqa: PTH112
    given = [os.fspath(each) for each in (*outputs, updates) if each is not None]
    targets: list[Path] = []
    for name in given:
        if is_stream(name):
            continue
        target = Path(name).resolve()
        _check_writable(name, target)
        if any(_is_same(target, other) for other in targets):
            raise InputError(name, "two outputs would go to this file: give each its own")
        if target.exists():
            read = names if name == updates else names + mapping_files
            _check_unread(name, target, read, store)
        targets.append(target)
        if any(map(target.is_relative_to, folders)):
            _remember_if_written(target)
    for name in names:
        if os.path.isfile(name) and is_open_as(Path(name), 1):  # noqa: PTH113
            raise InputError(name, "standard output goes to this input: choose another file")


def _named_in(settings: Settings | None, options: Options) -> Iterator[Destination]:
    yield from (*options.xslt, options.catalog)
    if settings:
        yield from settings.vocab_files
        yield from (scheme for _, scheme in settings.value_schemes)
        yield settings.lexicon or os.environ.get("KAKEHASHI_LEXICON")


def _check_writable(name: str, target: Path) -> None:
    if target.is_dir() or name.endswith(("/", os.sep)):
        raise InputError(name, "cannot write: it is a folder, so name a file in it")
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(name, "cannot write: the file is read-only")
    try:
        tempfile.TemporaryFile(dir=target.parent).close()
    except FileNotFoundError:
        raise InputError(name, f"cannot write: there is no folder {Path(name).parent}") from None
    except OSError as error:
        raise InputError(name, f"cannot write: {error.strerror or error}") from None


def _check_unread(name: str, target: Path, inputs: list[str], store: Destination) -> None:
    from ..extract.sources.loading import expand

    if store and target.is_relative_to(Path(store).resolve()):
        raise InputError(name, "the output would replace a file of the store: choose another name")
    refusal = InputError(name, "the output would replace an input: choose another name")
    for given in inputs:
        if given == "-" and is_open_as(target, 0):
            raise refusal
        path = Path(unquote(urlsplit(given).path) if given.startswith("file:///") else given)
        files = [path]
        with suppress(InputError):  # The command itself reports a folder with nothing to read.
            files = list(map(Path, expand([path])))
        if any(_is_same(target, file) for file in files):
            raise refusal


def _is_same(target: Path, other: Path) -> bool:
    with suppress(OSError, ValueError):
        return target == other or target.samefile(other)
    return False


def _remember_if_written(target: Path) -> None:
    def version() -> tuple[int, int] | None:
        with suppress(OSError):
            return target.stat().st_ino, target.stat().st_mtime_ns
        return None

    def remember() -> None:
        if version() not in (before, None):
            remember_output(target)

    before = version()
    click.get_current_context().call_on_close(remember)
