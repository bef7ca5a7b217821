"""Sitemaps, as sitemaps.org defines them: lists of a site's pages, or of other sitemaps."""

from dataclasses import dataclass

from ..extract.sources.decoding import decode
from ..extract.sources.formats import root_tag
from ..extract.sources.source import Source
from ..extract.sources.transport import read_body
from ..extract.sources.xml import parse_xml, standalone

_GZIP = b"\x1f\x8b"
_MOST_BYTES = 52_428_800
_ROOTS = {"urlset": "url", "sitemapindex": "sitemap"}


@dataclass(frozen=True, slots=True)
class Sitemap:
    """The URLs that a sitemap lists, and whether they are those of more sitemaps."""

    urls: list[str]
    is_index: bool = False


def is_sitemap(data: bytes) -> bool:
    return _root(data) in _ROOTS


def read_sitemap(source: Source, *, is_expected: bool) -> Sitemap | None:
    """What a sitemap lists, or None for any other document.

    Only where one is expected does a plain list of URLs count as one.
    """
    data = source.data
    if data.startswith(_GZIP) and (is_expected or ".xml.gz" in source.name):
        data = read_body(source.name, [data], "gzip", _MOST_BYTES)
    if is_sitemap(data):
        root = parse_xml(standalone(decode(data, source.charset).text), source.name)
        places = root.iterfind(f"{{*}}{_ROOTS[_root(data)]}/{{*}}loc")
        return Sitemap([(each.text or "").strip() for each in places], _root(data) != "urlset")
    lines = data.decode("utf-8-sig", "replace").split() if is_expected else []
    return Sitemap(lines) if lines and lines[0].startswith(("http://", "https://")) else None


def _root(data: bytes) -> str:
    return root_tag(data[:4096].decode("utf-8-sig", "replace"))[0].rpartition(":")[2]
