"""From what the user names (files, folders, archives and URLs) to arrivals."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import filterfalse
from pathlib import Path

from ..extract.errors import InputError, KakehashiError
from ..extract.options import Options
from ..extract.sources.fetch import Fetcher
from ..extract.sources.loading import load
from ..extract.sources.source import for_source
from ..output.progress import progress
from ..pipeline.folders import files_of
from .arrivals import Arrival, Failure, Page, Unmodified
from .file_states import state_of
from .model import Visit

_URL = re.compile(r"https?://", re.IGNORECASE)
_ARCHIVES = (".warc", ".warc.gz")


def intake(
    sources: Iterable[str | os.PathLike[str]],
    options: Options,
    passed_over: Sequence[Path],
    *,
    depth: int,
    delay: float,
    recall: Callable[[str], Visit | None],
    recognise: Callable[[str], str | None],
) -> Iterator[Arrival]:
    """The files, then the archives, then the crawl, counted on a progress bar.

    `recall` finds the robot's last visit to a URL, and `recognise` the address of the page that was
    read from a file in a given state.
    """

    @cache
    def held_as(name: str) -> str | None:
        state = state_of(name)
        return recognise(state) if state else None

    files, urls = [], []
    for source in sources:
        name = os.fspath(source)
        try:
            if _URL.match(name):
                urls.append(name)
            else:
                files += _files(name, passed_over, lambda file: bool(held_as(file)))
        except InputError as error:
            yield Failure(str(error))
    archives = list(filter(_is_archive, files))

    def arrivals() -> Iterator[Arrival]:
        for name in filterfalse(_is_archive, files):
            yield Unmodified(address) if (address := held_as(name)) else _file(name, options)
        if archives:
            from .warc import read_warcs

            yield from read_warcs(archives, max_bytes=options.max_bytes)
        if urls:
            from .robot import Robot

            fetcher = Fetcher(named=urls, max_bytes=options.max_bytes)
            yield from Robot(urls, depth=depth, delay=delay, fetcher=fetcher, recall=recall)

    yield from progress(arrivals(), "pages", None if urls or archives else len(files))


def _is_archive(name: str) -> bool:
    return name.lower().endswith(_ARCHIVES)


def _files(name: str, passed_over: Sequence[Path], is_known: Callable[[str], bool]) -> list[str]:
    archives = sorted(
        os.path.join(folder, file)  # noqa: PTH118
        for folder, _, files in os.walk(name)
        for file in files
        if _is_archive(file) and not file.startswith(".")
    )
    try:
        return [*files_of(name, passed_over, is_known=is_known), *archives]
    except InputError:
        if archives:
            return archives
        raise


def _file(name: str, options: Options) -> Arrival:
    state = state_of(name)  # First, so that a write while we read counts as a change next time.
    try:
        source = load(name, options)
    except KakehashiError as error:
        path = Path(name)
        return Failure(str(error), path.resolve().as_uri() if path.is_file() else None)
    # A file's name need not be UTF-8, as when a zip archive from Windows is unpacked elsewhere.
    shown = source.name.encode(errors="backslashreplace").decode()
    address = source.address or source.iri(for_source(options, source).base)
    return Page(address, replace(source, name=shown), file_state=state if source.path else None)
