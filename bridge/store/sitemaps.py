"""Sitemaps, as sitemaps.org defines them: lists of a site's pages, or of other sitemaps."""

import zlib
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from lxml.etree import _Element

from ..extract.sources.decoding import decode
from ..extract.sources.formats import root_tag
from ..extract.sources.source import Source
from ..extract.sources.transport import read_body
from ..extract.sources.xml import parse_xml, standalone

_GZIP = b"\x1f\x8b"
_MOST_BYTES = 52_428_800
_ROOTS = {"urlset": "url", "sitemapindex": "sitemap"}
_FEEDS = ("rss", "feed", "RDF")


@dataclass(frozen=True, slots=True)
class Sitemap:
    """The URLs that a sitemap lists, and whether they are those of more sitemaps."""

    urls: list[str]
    is_index: bool = False


def is_sitemap(data: bytes) -> bool:
    return _root(data) in _ROOTS


def read_sitemap(source: Source, *, is_expected: bool) -> Sitemap | None:
    """What a sitemap lists, or None for any other document.

    A plain list of URLs counts where a sitemap is expected or its name says that it is one. A
    feed counts only where one is expected, since it is a document too.
    """
    data, name = source.data, urlsplit(source.name).path.rpartition("/")[2].lower()
    is_likely = is_expected or "sitemap" in name
    is_text = name.endswith((".txt", ".txt.gz"))
    if data.startswith(_GZIP) and (is_likely or is_text or is_sitemap(_unpacked_start(data))):
        data = read_body(source.name, [data], "gzip", _MOST_BYTES)
    if is_sitemap(data):
        places = _parsed(source, data).iterfind(f"{{*}}{_ROOTS[_root(data)]}/{{*}}loc")
        return Sitemap([(each.text or "").strip() for each in places], _root(data) != "urlset")
    if is_expected and _root(data) in _FEEDS:
        return Sitemap(feed_links(replace(source, data=data)))
    lines = data.decode("utf-8-sig", "replace").splitlines() if is_likely or is_text else []
    lines = [line for line in map(str.strip, lines) if line and not line.startswith("#")]
    urls = [line for line in lines if line.startswith(("http://", "https://"))]
    is_list = len(urls) * 2 >= len(lines) if is_likely else urls == lines
    return Sitemap(urls) if urls and is_list else None


def _unpacked_start(data: bytes) -> bytes:
    try:
        return zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(data, 4096)
    except zlib.error:
        return b""


def feed_links(source: Source) -> list[str]:
    """The pages that the items of an RSS or Atom feed stand for. Other documents have none."""
    if _root(source.data) not in _FEEDS:
        return []
    items = _parsed(source, source.data).iter("{*}item", "{*}entry")
    return [link for item in items for link in _item_links(item) if link]


def _item_links(item: _Element) -> list[str]:
    """Without a link, an item's `guid` is its address unless it says otherwise."""
    own = [e for e in item.iterchildren("{*}link") if e.get("rel", "alternate") == "alternate"]
    own = own or [e for e in item.iterchildren("guid") if e.get("isPermaLink") != "false"]
    return [(link.get("href") or link.text or "").strip() for link in own]


def _parsed(source: Source, data: bytes) -> _Element:
    return parse_xml(standalone(decode(data, source.charset).text), source.name)


def _root(data: bytes) -> str:
    return root_tag(data[:4096].decode("utf-8-sig", "replace"))[0].rpartition(":")[2]
