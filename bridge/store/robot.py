"""The robot: a breadth-first crawl that stays on its site and does as the site asks."""

import logging
import mimetypes
import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from time import monotonic, sleep
from urllib.parse import urljoin, urlsplit

from protego import Protego

from ..extract.errors import InputError, LimitError
from ..extract.html.documents import parse_text
from ..extract.options import DEFAULTS
from ..extract.rdf.iris import resolve
from ..extract.sources.decoding import decode
from ..extract.sources.fetch import AGENT, Fetcher, Response
from ..extract.sources.formats import declared_format
from ..extract.sources.loading import Source
from ..extract.sources.transport import parse
from .arrivals import Arrival, Failure, Page, Unmodified, Withdrawn, is_readable
from .records import Visit

log = logging.getLogger("kakehashi")

_BUSY = (429, 503)
_GONE = (404, 410)
_MOVED = (301, 308)
_ATTEMPTS = 4
_MOST_REFUSALS_IN_A_ROW = 8
_LONGEST_WAIT = 300
_NOT_DATA = re.compile(r"(image|audio|video|font)/|.*/(pdf|zip|x-tar|css|javascript|msword)$")


@dataclass
class _Site:
    """What one origin has asked of us so far."""

    delay: float
    rules: Protego | None = None
    closed: str = ""
    """Why we ask it for nothing more."""
    refusals: int = 0
    answered: float = float("-inf")
    """When it last answered, on the monotonic clock."""
    backoff: float = 0


class Robot:
    """Crawls from the URLs that the user gave. `recall` finds what was kept of an earlier visit."""

    def __init__(
        self,
        starts: Sequence[str],
        *,
        depth: int,
        delay: float,
        fetcher: Fetcher,
        recall: Callable[[str], Visit | None],
    ) -> None:
        self._depth = depth
        self._delay = delay
        self._fetcher = fetcher
        self._recall = recall
        self._starts = starts
        self._sites: dict[str, _Site] = {}
        self._logins: dict[str, bytes] = {}
        self._seen: set[str] = set()
        self._queued: set[str] = set()
        self._queue: deque[tuple[str, int]] = deque()

    def __iter__(self) -> Iterator[Arrival]:
        for start in self._starts:
            try:
                address = _plain(start)
            except InputError as error:
                yield Failure(str(error))
                continue
            if login := parse(start).userinfo:
                self._logins[_origin(address)] = login
            self._queue.append((address, 0))
        while self._queue:
            url, level = self._queue.popleft()
            try:
                yield from self._visit(url, level)
            except (InputError, LimitError) as error:
                yield Failure(str(error))

    def _visit(self, url: str, level: int) -> Iterator[Arrival]:
        trail: list[str] = []
        while url in trail or url not in self._seen:
            if len(trail) > self._fetcher.max_redirects:
                raise LimitError(f"{trail[0]}: gave up after {len(trail) - 1} redirects")
            trail.append(url)
            self._seen.add(url)
            if not self._allowed(url):
                if level == 0:
                    raise InputError(url, "the site's robots.txt does not let robots fetch it")
                log.info("%s: skipped, as robots.txt asks", url)
                return
            earlier = self._recall(url)
            response = self._ask(url, _conditions(earlier))
            if response.redirect is None:
                yield from self._answer(response, earlier, level)
                return
            onward = _plain(response.redirect)
            if response.status in _MOVED:
                yield Withdrawn(url)
            # Where the user's own URL leads is the site that they mean, as with "www.".
            if level > 0 and not _same_site(url, onward):
                log.info("%s: skipped, as it redirects off the site", url)
                return
            url = onward

    def _answer(self, response: Response, earlier: Visit | None, level: int) -> Iterator[Arrival]:
        url = response.url
        if response.status in _GONE:
            yield Withdrawn(url)
            yield Failure(f"{url}: the server has no such page ({response.status})", url)
            return
        response.check()
        if response.status == 304 and earlier:
            self._follow(earlier.links, level)
            yield Unmodified(url)
            return
        served = (url, response.media_type, response.charset)
        source = Source(url, response.body, *served, named=self._fetcher.named)
        if level > 0 and not is_readable(source):
            log.info("%s: skipped, as it is %s", url, response.media_type or "of no known type")
            return
        links, wishes = _survey(source, response.headers.get("x-robots-tag", ""))
        if wishes & {"nofollow", "none"}:
            links = []
        self._follow(links, level)
        if wishes & {"noindex", "none"}:
            log.log(logging.INFO if level else logging.WARNING, "%s: asks not to be indexed", url)
            yield Withdrawn(url)
        else:
            headers = response.headers
            yield Page(url, source, Visit(headers.get("etag"), headers.get("last-modified"), links))

    def _follow(self, links: list[str], level: int) -> None:
        if level < self._depth:
            fresh = [link for link in links if link not in self._queued]
            self._queued.update(fresh)
            self._queue.extend((link, level + 1) for link in fresh)

    def _site(self, url: str) -> _Site:
        return self._sites.setdefault(_origin(url), _Site(self._delay))

    def _allowed(self, url: str) -> bool:
        site = self._site(url)
        if site.rules is None and not site.closed:
            try:
                site.rules = Protego.parse(self._robots_txt(url))
            except (InputError, LimitError) as error:
                # RFC 9309: rules that cannot be reached forbid everything.
                site.closed = f"not fetched, for want of the site's rules: {error}"
            else:
                rate = site.rules.request_rate(AGENT)
                pace = rate.seconds / rate.requests if rate and rate.requests else 0
                site.delay = max(site.delay, site.rules.crawl_delay(AGENT) or 0, pace)
                if site.delay > max(self._delay, _LONGEST_WAIT):
                    site.closed = f"robots.txt asks for {site.delay:g} seconds between requests"
        if site.closed or site.rules is None:
            raise InputError(url, site.closed)
        return site.rules.can_fetch(url, AGENT)

    def _robots_txt(self, url: str) -> str:
        url = urljoin(url, "/robots.txt")
        for _ in range(self._fetcher.max_redirects + 1):
            response = self._ask(url, {"accept": "text/plain, */*;q=0.8"})
            if response.redirect is None:
                if response.status >= 500 or response.status in _BUSY:
                    response.check()
                return response.body.decode("utf-8-sig", errors="replace")
            url = _plain(response.redirect)
        raise LimitError(f"{url}: gave up after {self._fetcher.max_redirects} redirects")

    def _ask(self, url: str, headers: Mapping[str, str]) -> Response:
        """One answer, at the site's pace. A busy site is asked again, ever more slowly."""
        site = self._site(url)
        target = str(parse(url).copy_with(userinfo=self._logins.get(_origin(url), b"")))
        for _ in range(_ATTEMPTS):
            sleep(max(0, site.answered + max(site.delay, site.backoff) - monotonic()))
            try:
                response = self._fetcher.request(target, headers=headers)
            finally:
                site.answered = monotonic()
            if response.status not in _BUSY:
                site.refusals = site.backoff = 0
                break
            site.refusals += 1
            wait = max(_retry_after(response), max(site.delay, 1) * 2 ** (site.refusals - 1))
            if wait > max(site.delay, _LONGEST_WAIT) or site.refusals >= _MOST_REFUSALS_IN_A_ROW:
                site.closed = "not fetched, as the site is busy: run the command again later"
                break
            log.info("%s: the server is busy; waiting %g seconds", url, wait)
            site.backoff = wait
        return response


def _plain(url: str) -> str:
    return str(parse(url).copy_with(userinfo=b""))


def _origin(url: str) -> str:
    return urljoin(url, "/")


def _same_site(one: str, other: str) -> bool:
    return urlsplit(one).netloc == urlsplit(other).netloc


def _conditions(earlier: Visit | None) -> dict[str, str]:
    if earlier is None:
        return {}
    conditions = {"if-none-match": earlier.etag, "if-modified-since": earlier.last_modified}
    return {name: value for name, value in conditions.items() if value}


def _retry_after(response: Response) -> float:
    value = response.headers.get("retry-after", "").strip()
    if value.isdecimal():
        return float(value)
    try:
        when = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return 0
    return (when.replace(tzinfo=when.tzinfo or UTC) - datetime.now(UTC)).total_seconds()


def _survey(source: Source, robots_tag: str) -> tuple[list[str], set[str]]:
    """A page's links within its site, and what it tells robots: "noindex", say."""
    wishes = _wishes(robots_tag)
    if declared_format(source) != "html":
        return [], wishes
    try:
        document = parse_text(decode(source.data, source.charset).text, source, DEFAULTS)
    except (InputError, LimitError):  # Indexing the page will report it.
        return [], wishes
    for meta in document.root.iter("meta"):
        if meta.get("name", "").lower() in ("robots", AGENT.lower()):
            wishes |= _wishes(meta.get("content", ""))
    links: dict[str, None] = {}
    for element in document.root.iter("a", "area", "link", "frame", "iframe"):
        relations = set(element.get("rel", "").lower().split())
        wanted = element.tag != "link" or relations & {"next", "prev", "meta"}
        reference = element.get("href") or element.get("src")
        if reference and wanted and "nofollow" not in relations:
            with suppress(InputError):  # Such as mailto: and file:.
                target = resolve(reference, document.base)
                url = _plain(target.value if target else "")
                kind = mimetypes.guess_type(urlsplit(url).path)[0] or ""
                if _same_site(url, source.name) and not _NOT_DATA.match(kind):
                    links[url] = None
    return list(links), wishes


def _wishes(directives: str) -> set[str]:
    """The directives meant for us, in "noarchive, otherbot: noindex, nofollow" and the like."""
    wishes, ours = set(), True
    for directive in directives.lower().split(","):
        name, colon, rest = (part.strip() for part in directive.partition(":"))
        if colon and not name.startswith(("max-", "unavailable_after")):
            ours, name = name == AGENT.lower(), rest
        if ours:
            wishes.update(name.split())
    return wishes
