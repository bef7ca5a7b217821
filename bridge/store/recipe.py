"""The work on one page, wherever it runs: extract, map, reason, and make a shard of it all."""

from __future__ import annotations

import hashlib
import logging
import threading
import traceback
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..extract.errors import KakehashiError, UsageError
from ..extract.options import Options
from ..extract.rdf.terms import Triple
from ..reasoning import materialise
from ..settings import Settings
from .arrivals import Page
from .model import Shard

if TYPE_CHECKING:
    from ..pipeline.enricher import Enricher
    from ..reasoning import Closure

log = logging.getLogger("kakehashi")

# A Dask worker outlives a run and may have several threads; an enricher is slow to make.
_thread = threading.local()


@dataclass(frozen=True, slots=True)
class Outcome:
    """What came of one page, with the messages that were logged on the way."""

    result: Shard | str
    """The shard, or why there is none."""
    messages: tuple[tuple[int, str], ...] = ()
    """What a worker would have logged, with the levels."""


@dataclass(frozen=True, slots=True)
class Recipe:
    """How every page of a run is read, mapped and reasoned over."""

    options: Options
    settings: Settings
    fingerprint: str
    """Changes whenever the same bytes could give another result."""
    log_level: int

    @classmethod
    def of(cls, options: Options, settings: Settings) -> Recipe:
        from ..mapping.vocabulary_files import read_vocabulary

        results = replace(options, xslt=(), catalog=None, max_bytes=0, max_cells=0)
        # Every field counts unless it is left out here, so a new option cannot be forgotten.
        choices = replace(
            settings,
            vocab=(),
            mappings=(),
            lexicon=None,
            limit=0,
            only_reviewed=False,
            judge=settings.judge and str(getattr(settings.judge, "__name__", settings.judge)),
            judge_timeout=1,
        )
        digest = hashlib.sha256(f"{results!a} {choices!a} {settings.fingerprint()}".encode())
        for file in filter(None, (*options.xslt, options.catalog)):
            digest.update(hashlib.sha256(Path(file).read_bytes()).digest())
        # A vocabulary's file may be the same while one that it imports has changed.
        for vocabulary in map(read_vocabulary, settings.vocab_files):
            digest.update(repr(list(vocabulary.terms.values())).encode())
        return cls(options, settings, digest.hexdigest()[:32], log.getEffectiveLevel())

    def reason(self, triples: Iterable[Triple]) -> Closure:
        return materialise(triples, engine=self.settings.engine, limit=self.settings.limit)

    def apply(self, page: Page) -> Outcome:
        from .shards import make_shard

        enricher = self._enricher()
        try:
            return Outcome(make_shard(enricher.read(page.source, self.options), enricher.mapper))
        except KakehashiError as error:
            name, message = page.source.name, str(error)
            # A wrong option would fail every page alike.
            if isinstance(error, UsageError) and name not in message:
                raise
            return Outcome(message if name in message else f"{name}: {message}")
        except Exception as error:  # One strange page must not end a day's crawl.
            log.info("%s", traceback.format_exc())
            return Outcome(f"{page.source.name}: a bug in Kakehashi stopped at it: {error!r}")

    def apply_elsewhere(self, page: Page) -> Outcome:
        """As `apply`, in another process, whose messages the user would not see."""
        handler = _Collector()
        log.addHandler(handler)
        log.setLevel(self.log_level)
        try:
            return Outcome(self.apply(page).result, tuple(handler.messages))
        finally:
            log.removeHandler(handler)

    def _enricher(self) -> Enricher:
        from ..pipeline.enricher import Enricher

        key = self.fingerprint, self.settings.limit
        if getattr(_thread, "key", None) != key:
            if Recipe.of(self.options, self.settings).fingerprint != self.fingerprint:
                raise UsageError(
                    "a worker has another version of Kakehashi, its lexicon or a file that the "
                    "options name: install the same on every machine"
                )
            _thread.enricher, _thread.key = Enricher(self.settings), key
        enricher: Enricher = _thread.enricher
        return enricher


class _Collector(logging.Handler):
    """Keeps a worker's log messages, to be shown by the main process."""

    def __init__(self) -> None:
        super().__init__()
        self.messages: list[tuple[int, str]] = []
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self.messages.append((record.levelno, record.getMessage()))
