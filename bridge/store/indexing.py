"""One run of `index`: from arrivals, through the workers, into the catalogue and the replica."""

import hashlib
import logging
import re
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from .arrivals import Arrival, Failure, Page, Repeated, Unmodified, Withdrawn
from .catalogue import Catalogue
from .merge import merge
from .model import Report, Shard
from .recipe import Outcome, Recipe
from .replica import Replica
from .workers import Workers, distribute

log = logging.getLogger("kakehashi")

# The most work that a kill can cost.
_SECONDS_A_COMMIT = 2
# Oxigraph rewrites its files after every few loads, unless more follow at once. Loading in long
# bursts halves its work.
_SECONDS_A_COPY = 600
_MOST_LOADS = 4
_MOST_CLASHES = 10
_MOST_GONE = 5
_REFERS = re.compile(rb'transformation|"@context"[\s:[]*"(?!https?://schema\.org)')


class Run:
    """Decides which arrivals are news, and keeps what the workers make of them."""

    def __init__(
        self,
        catalogue: Catalogue,
        replica: Replica,
        recipe: Recipe,
        *,
        force: bool,
        jobs: int = 1,
    ) -> None:
        self.report = Report()
        self._catalogue = catalogue
        self._replica = replica
        self._recipe = recipe
        self._force = force
        self._loads = min(jobs, _MOST_LOADS)
        self._met: dict[str, tuple[str, str]] = {}
        """For each address, the digest and the time of capture of the copy that is to stay."""
        self._saw_everything = True
        self._committed_at = self._copied_at = time.monotonic()

    def take(self, arrivals: Iterable[Arrival], workers: Workers | None) -> None:
        """Index the pages that are new or changed."""
        pages = self._changed(arrivals)
        outcomes: Iterable[tuple[Page, Outcome | None]]
        if workers is None:
            outcomes = ((page, self._recipe.apply(page)) for page in pages)
        else:
            work = self._recipe.apply_elsewhere
            outcomes = distribute(workers, work, pages, lambda page: len(page.source.data))
        for page, outcome in outcomes:
            outcome = outcome or Outcome(
                f"{page.source.name}: the process that was reading it died"
            )
            for level, message in outcome.messages:
                log.log(level, "%s", message)
            if isinstance(outcome.result, Shard):
                self._keep(page, outcome.result)
            else:
                self._fail(outcome.result)
                # A page of a crawl that cannot be read hides the pages that it links to.
                self._saw_everything &= page.visit is None

    def prune(self) -> None:
        """Remove the pages that this run did not meet."""
        if not self._saw_everything:
            log.warning("nothing is pruned, since some sources could not be read")
            return
        if not self._met:
            log.warning("nothing is pruned, since the sources gave no pages at all")
            return
        for address in self._catalogue.addresses():
            if address not in self._met:
                self.report.removed += self._catalogue.remove(address)

    def warn_of_gone(self) -> None:
        """Name the files that the store still holds, although they are no longer there."""
        unmet = (each for each in self._catalogue.addresses() if each not in self._met)
        gone = [path for path in map(_path_of, unmet) if path and not path.exists()]
        if gone:
            more = f" and {len(gone) - _MOST_GONE:,} more" * (len(gone) > _MOST_GONE)
            log.warning(
                "the store still holds files that are gone: %s; --prune removes them",
                ", ".join(map(str, gone[:_MOST_GONE])) + more,
            )

    def finish(self) -> None:
        """Reason across the pages, as far as this run or an unfinished one has changed them."""
        self._copy()
        clashes = merge(self._catalogue, self._recipe.reason, self._replica.mentioning)
        self._catalogue.commit()
        self._replica.copy_merged()
        self._catalogue.mark_finished(True)
        self._catalogue.commit()
        for clash in clashes[:_MOST_CLASHES]:
            log.warning("the store is inconsistent: %s", clash)

    def _changed(self, arrivals: Iterable[Arrival]) -> Iterator[Page]:
        for arrival in arrivals:
            match arrival:
                case Page() if self._is_news(arrival):
                    yield arrival
                case Repeated(address) if not self._holds_original(arrival):
                    self._fail(
                        f"{arrival.archive}: {address}: a revisit of a capture that is in none of "
                        "these archives: give the archive that has it as well"
                    )
                case Page(address) | Unmodified(address) | Repeated(address):
                    self._meet(address)
                    self.report.unchanged += 1
                case Withdrawn(address):
                    self.report.removed += self._catalogue.remove(address)
                case Failure(message, address):
                    self._fail(message)
                    if address is None:
                        self._saw_everything = False
                    else:
                        self._meet(address)

    def _meet(self, address: str) -> tuple[str, str]:
        if address not in self._met:
            digest, captured = self._catalogue.version(address)
            self._met[address] = "" if self._force else digest, captured
        return self._met[address]

    def _holds_original(self, repeated: Repeated) -> bool:
        """Whether the store has the capture that a revisit repeats, or one that is no older."""
        captured = self._meet(repeated.address)[1]
        return bool(captured) and (
            repeated.original in ("", captured) or captured >= repeated.captured
        )

    def _is_news(self, page: Page) -> bool:
        held, captured = self._meet(page.address)
        if page.captured and page.captured < captured:
            return False
        digest = self._digest(page)
        self._met[page.address] = digest, page.captured
        if digest == held:
            self._catalogue.stamp(page.address, page.visit, page.captured, page.file_state)
        return digest != held

    def _digest(self, page: Page) -> str:
        source = page.source
        digest = hashlib.sha256(source.data)
        digest.update(ascii((self._recipe.fingerprint, source.media_type, source.charset)).encode())
        return digest.hexdigest()[:32]

    def _keep(self, page: Page, shard: Shard) -> None:
        owner, name = self._catalogue.owner(shard.base) or (page.address, "")
        if owner != page.address:
            if owner in self._met or ((path := _path_of(owner)) and path.exists()):
                self._fail(f"{shard.name}: has the same IRI as {name}, <{shard.base}>")
                return
            self._catalogue.remove(owner)  # The same page has moved.
        # What it refers to may change by itself, so such a page is read on every run.
        is_watched = shard.refers_out or (page.source.path and _REFERS.search(page.source.data))
        digest, recipe = ("", "") if is_watched else (self._digest(page), self._recipe.fingerprint)
        if is_watched and not self._force and self._catalogue.holds(page.address, shard):
            self.report.unchanged += 1
            return
        self._catalogue.put(page.address, shard, digest=digest, recipe=recipe)
        self._catalogue.stamp(page.address, page.visit, page.captured, page.file_state)
        self.report.indexed += 1
        now = time.monotonic()
        if now - self._copied_at > _SECONDS_A_COPY:
            self._copy()
        elif now - self._committed_at > _SECONDS_A_COMMIT:
            self._commit()

    def _commit(self) -> None:
        self._catalogue.commit()
        self._committed_at = time.monotonic()

    def _copy(self) -> None:
        self._commit()
        self._replica.copy_pages(threads=self._loads)
        self._copied_at = time.monotonic()

    def _fail(self, message: str) -> None:
        self.report.failures.append(message)
        log.error("%s", message)


def _path_of(address: str) -> Path | None:
    parts = urlsplit(address)
    return Path(url2pathname(parts.path)) if parts.scheme == "file" else None
