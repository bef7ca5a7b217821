"""Getting what a page refers to: stylesheets, profiles, contexts, ontologies and other pages.

The page is not trusted, so this is the one place that decides what it can have: what the user's
catalog lists, then a file beside or below a local page, then, with `fetch`, the network.
"""

from __future__ import annotations

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from ..errors import InputError, KakehashiError
from ..model import Document
from ..options import Options
from .catalog import read_catalog
from .source import NO_ADDRESS, Source

MAX_BYTES = 10_000_000
MARKUP = "application/rdf+xml, application/xhtml+xml, application/xml, text/html;q=0.9, */*;q=0.1"

_ORIGIN = re.compile(r"https?://[^/?#]+", re.IGNORECASE)
_KEPT_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Locator:
    """What one document may read."""

    catalog: Mapping[str, Path]
    fetch: bool
    folder: Path | None = None
    prefixes: tuple[str, ...] = ()
    """The URLs that stand for `folder`: a page with a base still has its neighbours on disk."""
    named: tuple[str, ...] = ()

    @classmethod
    def of(cls, document: Document | Source, options: Options) -> Locator:
        catalog = read_catalog(options.catalog) if options.catalog else {}
        # The user named these origins, so they may be private ones.
        origins = (_ORIGIN.match(url or "") for url in (*document.named, options.base))
        named = tuple(origin[0] for origin in origins if origin)
        if document.path is None:
            return cls(catalog, options.fetch, named=named)
        file = document.path.resolve()
        base = document.base if isinstance(document, Document) else document.iri(options.base)
        urls = (file.as_uri(), document.address or base, base)
        prefixes = tuple(re.sub(r"[^/?]*(\?.*)?$", "", url, count=1) for url in urls)
        return cls(catalog, options.fetch, file.parent, tuple(filter(None, prefixes)), named)

    def after(self, source: Source) -> Locator:
        """What a document that we got may read in its turn. A fetched one reads no files."""
        return self if source.path else replace(self, folder=None, prefixes=())

    def lists(self, url: str) -> bool:
        """Whether the catalog has a copy."""
        file = self.catalog.get(url.partition("#")[0])
        return file is not None and file.is_file()

    def get(self, url: str, accept: str = MARKUP, max_bytes: int = MAX_BYTES) -> Source:
        """The bytes at a URL. The `InputError` says why not, and how to get them."""
        url = url.partition("#")[0]
        if url in self.catalog:
            return read_file(url, self.catalog[url])
        if beside := self.beside(url):
            return read_file(url, beside)
        if url.startswith("file:") and self.folder:
            raise InputError(url, "no such file beside or below the page; --catalog can supply it")
        if url.startswith(NO_ADDRESS) or not _ORIGIN.match(url):
            raise InputError(url, "only a local page can name local files; --catalog can supply it")
        if not self.fetch:
            raise InputError(url, "it is remote: pass --fetch, or list a copy with --catalog")
        period = int(time.monotonic() // _KEPT_SECONDS)
        answer = _fetched(url, accept, self.named, max_bytes, period)
        if isinstance(answer, str):
            raise InputError(url, answer)
        return answer

    def beside(self, url: str) -> Path | None:
        """The file that a URL names, if it lies beside or below the document."""
        for prefix in self.prefixes:
            if self.folder is None or not url.startswith(prefix):
                continue
            parts = unquote(url[len(prefix) :].partition("?")[0]).split("/")
            # Even to look at a Windows drive or share would be to reach out.
            if any(re.search(r"\\|^\w:", part) for part in parts):
                continue
            with suppress(OSError, ValueError, RuntimeError):
                file = self.folder.joinpath(*parts).resolve()
                if file.is_relative_to(self.folder) and file.is_file():
                    return file
        return None


def read_file(url: str, file: Path) -> Source:
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(url, f"cannot read {file}: {error.strerror or error}") from None
    if len(data) > MAX_BYTES:
        raise InputError(url, f"larger than the limit of {MAX_BYTES:,} bytes")
    return Source(url, data, url, path=file)


@lru_cache(maxsize=32)
def _fetched(
    url: str, accept: str, named: tuple[str, ...], max_bytes: int, period: int
) -> Source | str:
    """The answer or the failure, kept for a period: a site's pages all name the same few URLs."""
    from .fetch import Fetcher

    try:
        response = Fetcher(named=named, timeout=20, max_bytes=max_bytes).get(url, accept=accept)
    except KakehashiError as error:
        return str(error).removeprefix(f"{url}: ")
    return Source(url, response.body, response.url, response.media_type, response.charset)
