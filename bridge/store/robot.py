"""The robot: a breadth-first crawl that stays on its site and does as the site asks."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from time import monotonic, sleep
from urllib.parse import urljoin, urlsplit

from protego import Protego

from ..extract.errors import InputError, LimitError
from ..extract.sources.fetch import AGENT, Fetcher, Response
from ..extract.sources.source import Source
from ..extract.sources.transport import parse, without_login
from .arrivals import Arrival, Failure, Page, Unmodified, Withdrawn, is_readable
from .model import Visit
from .sitemaps import Sitemap, read_sitemap
from .survey import normal_url, rules_of, same_site, survey, worth_fetching

log = logging.getLogger("kakehashi")

_BUSY = (429, 503)
_GONE = (404, 410)
_MOVED = (301, 308)
_ATTEMPTS = 4
_MOST_REFUSALS_IN_A_ROW = 8
_LONGEST_WAIT = 300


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
    folders: list[str] = field(default_factory=list)
    """Those of the user's URLs, which bound what is taken from its sitemaps."""


@dataclass(frozen=True, slots=True)
class _Errand:
    """A URL to fetch, and how the robot came by it."""

    url: str
    level: int
    """How many links away from the user's URLs it is."""
    is_named: bool = False
    is_sitemap: bool = False
    """Whether robots.txt or an index of sitemaps says that it is one."""
    folders: Sequence[str] = ("/",)
    """The paths under which a sitemap's pages are wanted."""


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
        self._queue: deque[_Errand] = deque()

    def __iter__(self) -> Iterator[Arrival]:
        for start in self._starts:
            try:
                address = normal_url(start)
            except InputError as error:
                yield Failure(str(error))
                continue
            if login := parse(start).userinfo:
                self._logins[_origin(address)] = login
            self._queue.append(_Errand(address, 0, is_named=True))
        while self._queue:
            try:
                yield from self._visit(self._queue.popleft())
            except (InputError, LimitError) as error:
                yield Failure(str(error))

    def _visit(self, errand: _Errand) -> Iterator[Arrival]:
        url, trail = errand.url, list[str]()
        while url in trail or url not in self._seen:
            if len(trail) > self._fetcher.max_redirects:
                raise LimitError(f"{trail[0]}: gave up after {len(trail) - 1} redirects")
            trail.append(url)
            self._seen.add(url)
            if not self._allowed(url):
                if errand.is_named:
                    raise InputError(url, "the site's robots.txt does not let robots fetch it")
                log.info("%s: skipped, as robots.txt asks", url)
                return
            earlier = self._recall(url)
            response = self._ask(url, _conditions(earlier))
            if response.redirect is None:
                yield from self._answer(response, earlier, errand)
                if errand.is_named and self._depth:
                    self._seek_sitemaps(url)
                return
            onward = without_login(response.redirect)
            if response.status in _MOVED:
                yield Withdrawn(url)
            # Where the user's own URL leads is the site that they mean, as with "www.".
            if not errand.is_named and not same_site(url, onward):
                log.info("%s: skipped, as it redirects off the site", url)
                return
            url = onward

    def _answer(
        self, response: Response, earlier: Visit | None, errand: _Errand
    ) -> Iterator[Arrival]:
        url = response.url
        if response.status in _GONE:
            yield from self._gone(response, errand)
            return
        response.check()
        if response.status == 304 and earlier:
            self._follow(earlier.links, errand.level)
            yield Unmodified(url)
            return
        served = (url, response.media_type, response.charset)
        source = Source(url, response.body, *served, named=self._fetcher.named)
        if sitemap := read_sitemap(source, is_expected=errand.is_sitemap):
            self._follow_sitemap(sitemap, url, errand)
            yield Withdrawn(url)  # It may have been a page once.
        elif errand.is_sitemap:
            log.info("%s: skipped, as it is no sitemap", url)
        elif errand.is_named or is_readable(source):
            yield self._page(source, response, errand)
        else:
            log.info("%s: skipped, as it is %s", url, response.media_type or "of no known type")

    def _gone(self, response: Response, errand: _Errand) -> Iterator[Arrival]:
        url = response.url
        cause = f"{url}: the server has no such page ({response.status})"
        if errand.is_sitemap:
            log.warning("%s", cause)
        elif errand.is_named and self._depth:
            # More likely the site is down or the URL mistyped than that all behind it has gone.
            yield Failure(cause)
        else:
            yield Withdrawn(url)
            yield Failure(cause, None if errand.is_named else url)

    def _page(self, source: Source, response: Response, errand: _Errand) -> Arrival:
        links, wishes = survey(source, response.all_of("x-robots-tag"))
        if wishes & {"nofollow", "none"}:
            links = []
        self._follow(links, errand.level)
        if wishes & {"noindex", "none"}:
            level = logging.WARNING if errand.is_named else logging.INFO
            log.log(level, "%s: asks not to be indexed", response.url)
            return Withdrawn(response.url)
        headers = response.headers
        visit = Visit(headers.get("etag"), headers.get("last-modified"), links)
        return Page(response.url, source, visit)

    def _follow(self, links: list[str], level: int) -> None:
        if level < self._depth:
            self._enqueue(links, level + 1)

    def _enqueue(self, links: list[str], level: int) -> None:
        fresh = [link for link in links if link not in self._queued]
        self._queued.update(fresh)
        self._queue.extend(_Errand(link, level) for link in fresh)

    def _seek_sitemaps(self, start: str) -> None:
        """Queue those that robots.txt names. They list the whole site, and we want a folder."""
        site = self._site(start)
        site.folders.append(urlsplit(urljoin(start, ".")).path)
        urls = worth_fetching(site.rules.sitemaps if site.rules else (), start, start)
        self._queue.extend(_Errand(url, 0, is_sitemap=True, folders=site.folders) for url in urls)

    def _follow_sitemap(self, sitemap: Sitemap, url: str, errand: _Errand) -> None:
        """Its pages are a link away. One that the user names is followed even at depth 0."""
        listed = worth_fetching(sitemap.urls, url, url)
        if sitemap.urls and not listed:
            log.warning("%s: the sitemap lists no page of this host and port", url)
        if errand.level >= max(self._depth, 1):
            return
        if sitemap.is_index:
            inner = replace(errand, is_named=False, is_sitemap=True)
            self._queue.extend(replace(inner, url=each) for each in listed)
        else:
            folders = tuple(errand.folders)
            wanted = [each for each in listed if urlsplit(each).path.startswith(folders)]
            self._enqueue(wanted, errand.level + 1)

    def _site(self, url: str) -> _Site:
        return self._sites.setdefault(_origin(url), _Site(self._delay))

    def _allowed(self, url: str) -> bool:
        site = self._site(url)
        if site.rules is None and not site.closed:
            try:
                site.rules = rules_of(self._robots_txt(url))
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
            url = without_login(response.redirect)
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


def _origin(url: str) -> str:
    return urljoin(url, "/")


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
