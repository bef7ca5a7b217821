"""What a fetched page tells a robot: where its links lead, and what it wishes."""

import mimetypes
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from urllib.parse import quote, urlsplit

from protego import Protego

from ..extract.errors import InputError, LimitError
from ..extract.html.documents import parse_text
from ..extract.options import DEFAULTS
from ..extract.rdf.iris import resolve
from ..extract.sources.decoding import decode
from ..extract.sources.fetch import AGENT
from ..extract.sources.formats import declared_format
from ..extract.sources.source import Source
from ..extract.sources.transport import without_login
from .sitemaps import feed_links

_NOT_DATA = re.compile(r"(image|audio|video|font)/|.*/(pdf|zip|x-tar|css|javascript|msword)$")
_GROUP = re.compile(r"^[ \t]*user[- ]?agent\b[ \t]*:?[ \t]*(\*?[\w-]*).*", re.I | re.M)
_QUERY = re.compile(r"([^?#]*\?)([^#]*)")
# NEC's copies of IBM's characters, which a browser reads and never writes.
_UNWRITTEN_LEADS = {"shift_jis": (0xED, 0xEE)}


def survey(source: Source, robots_tags: Iterable[str]) -> tuple[list[str], set[str]]:
    """A page's links within its site, and what it and its headers tell robots: "noindex", say."""
    wishes = set[str]().union(*map(_wishes, robots_tags))
    if declared_format(source) != "html":
        with suppress(InputError, LimitError):  # Indexing the feed will report it.
            return worth_fetching(feed_links(source), source.name, source.name), wishes
        return [], wishes
    decoded = decode(source.data, source.charset)
    try:
        document = parse_text(decoded.text, source, DEFAULTS)
    except (InputError, LimitError):  # Indexing the page will report it.
        return [], wishes
    for meta in document.root.iter("meta"):
        if meta.get("name", "").lower() in ("robots", AGENT.lower()):
            wishes |= _wishes(meta.get("content", ""))
    references = []
    for element in document.root.iter("a", "area", "link", "frame", "iframe"):
        relations = set(element.get("rel", "").lower().split())
        wanted = element.tag != "link" or relations & {"next", "prev", "meta", "sitemap"}
        reference = element.get("href") or element.get("src")
        if reference and wanted and "nofollow" not in relations:
            references.append(_with_query_in(decoded.encoding, reference.strip()))
    return worth_fetching(references, document.base, source.name), wishes


def worth_fetching(references: Iterable[str], base: str, site: str) -> list[str]:
    """The URLs of those references that stay on a site and may be pages, tables or RDF."""
    links: dict[str, None] = {}
    for reference in references:
        with suppress(InputError):  # Such as mailto: and file:.
            target = resolve(reference, base)
            url = normal_url(target.value if target else "")
            kind = mimetypes.guess_type(urlsplit(url).path)[0] or ""
            if same_site(url, site) and not _NOT_DATA.match(kind):
                links[url] = None
    return list(links)


def normal_url(url: str) -> str:
    """One spelling of a URL: with no login, and with its percent escapes in upper case."""
    return re.sub("%[0-9a-fA-F]{2}", lambda escape: escape[0].upper(), without_login(url))


def same_site(one: str, other: str) -> bool:
    return urlsplit(one).netloc == urlsplit(other).netloc


def rules_of(robots_txt: str) -> Protego:
    """RFC 9309 gives us the groups for our whole name. Protego would take one for a part of it."""

    def renamed(group: re.Match[str]) -> str:
        return f"User-agent: {group[1] if group[1].lower() in ('*', AGENT.lower()) else 'other'}"

    return Protego.parse(_GROUP.sub(renamed, "\n".join(robots_txt.splitlines())))


def _wishes(directives: str) -> set[str]:
    """The directives meant for us, in "noarchive, otherbot: noindex, nofollow" and the like."""
    wishes, ours = set(), True
    for directive in directives.lower().split(","):
        name, colon, rest = (part.strip() for part in directive.partition(":"))
        # A date after "unavailable_after:" has commas and colons of its own.
        if colon and not name.startswith(("max-", "unavailable_after")) and " " not in name:
            ours, name = name == AGENT.lower(), rest
        if ours:
            wishes.update(name.split())
    return wishes


def _with_query_in(encoding: str, reference: str) -> str:
    """A browser sends a link's path in UTF-8, but its query in the encoding of the page."""
    found = _QUERY.match(reference)
    if not found or found[2].isascii() or encoding.startswith("utf-"):
        return reference
    query = re.sub(
        r"[^\x00-\x7f]+", lambda run: quote(b"".join(_encoded(run[0], encoding))), found[2]
    )
    return found[1] + query


def _encoded(text: str, encoding: str) -> Iterator[bytes]:
    if encoding in ("iso-2022-jp", "gb18030"):
        yield text.encode(encoding, "xmlcharrefreplace")
    else:
        yield from (_codes(encoding).get(each) or b"&#%d;" % ord(each) for each in text)


@cache
def _codes(encoding: str) -> dict[str, bytes]:
    """The WHATWG's decoder turned round, since Python's encoders lack ① or spell 髙 otherwise."""
    leads = [lead for lead in range(0x80, 0x100) if lead not in _UNWRITTEN_LEADS.get(encoding, ())]
    codes = [bytes([lead]) for lead in range(0x80, 0x100)]
    codes += [bytes([lead, trail]) for lead in leads for trail in range(0x40, 0x100)]
    table = {code.decode(f"whatwg-{encoding}", "replace"): code for code in reversed(codes)}
    return {text: code for text, code in table.items() if len(text) == 1 and text != "\ufffd"}
