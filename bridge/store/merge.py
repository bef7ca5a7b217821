"""What follows from several pages together, found without holding them all in memory.

Each page already has its own closure. The rest comes in two passes:

1. The *core* is every page's axioms, with the triples that mention an entangled term. It is closed
   as one graph. That may entangle more terms, so the pass repeats until it does not.
2. Any other triple has its consequences alone, each one *step* away by a plain axiom of the closed
   core. A page is given those of the steps that it did not know.

Where no page has more than plain axioms, the core is as small as the vocabulary. It is closed again
only if it has changed, and a page is read again only if it or the steps from its terms have.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, TypeAlias

from ..extract.rdf.terms import Triple
from .axioms import TYPE, consequences, entangled, is_axiom, is_step, touches
from .catalogue import Catalogue
from .ledger import CORE
from .lines import Line, to_line, to_triples, unpack

if TYPE_CHECKING:
    from ..reasoning import Clash, Closure

Reasoner: TypeAlias = Callable[[Iterable[Triple]], "Closure"]
Finder: TypeAlias = Callable[[Iterable[str]], Iterable[str]]
"""From terms to the bases of the pages that may mention one."""


@dataclass(frozen=True, slots=True)
class _Core:
    """The axioms of all pages, the data that they join, and what follows from both."""

    axioms: set[Line]
    """Stated and inferred."""
    entangled: set[str]
    pages: list[str]
    """The bases of the pages that mention an entangled term."""
    inferred: set[Line]
    """What no page that it draws on has."""
    clashes: tuple[Clash, ...]


def merge(catalogue: Catalogue, reasoner: Reasoner, find: Finder) -> tuple[Clash, ...]:
    """Record what the pages imply only together.

    If that takes closing the core again, return the contradictions in it.
    """
    ledger = catalogue.ledger
    due, clashes = ledger.unmerged(), tuple["Clash", ...]()
    if ledger.recount() or _alters_core(catalogue, due):
        core = _close_core(catalogue, reasoner, find)
        steps = set(filter(is_step, core.axioms))
        due |= ledger.users(ledger.put_core(core.entangled, core.pages, steps))
        ledger.contribute(CORE, core.inferred)
        clashes = core.clashes
    _spread(catalogue, due)
    ledger.settle()
    return clashes


def premises(catalogue: Catalogue, line: Line) -> Iterator[Line]:
    """Stated triples that are enough to prove a triple which the merge inferred."""
    terms = catalogue.ledger.entangled() | {line[0]}
    for packed in catalogue.shards():
        for stated in unpack(packed, inferred=False):
            if is_axiom(stated) or touches(stated, terms):
                yield stated


def _alters_core(catalogue: Catalogue, changed: set[str]) -> bool:
    """Whether one of these pages mentioned an entangled term, or does now."""
    ledger = catalogue.ledger
    return not changed.isdisjoint(ledger.core_pages()) or any(
        _touching(catalogue, changed, ledger.entangled())
    )


def _close_core(catalogue: Catalogue, reasoner: Reasoner, find: Finder) -> _Core:
    given = catalogue.ledger.axioms()
    terms = entangled(given)
    while True:
        bases = catalogue.bases() if TYPE in terms else set(find(terms))
        data = {base: touched for base, touched, _ in _touching(catalogue, bases, terms)}
        closure = reasoner(to_triples(sorted(given.union(*data.values()))))
        inferred = set(map(to_line, closure.inferred()))
        axioms = given | set(filter(is_axiom, inferred))
        if (more := entangled(axioms)) <= terms:
            break
        terms |= more
    if inferred:
        for _, _, page in _touching(catalogue, data, terms):
            inferred.difference_update(page)
    return _Core(axioms, terms, list(data), inferred, closure.clashes)


def _touching(
    catalogue: Catalogue, bases: Iterable[str], terms: set[str]
) -> Iterator[tuple[str, list[Line], list[Line]]]:
    """The pages that mention one of the terms: each base, the triples that do, and all of them."""
    for base in bases if terms else ():
        page = _page(catalogue, base)
        if touched := [line for line in page if touches(line, terms)]:
            yield base, touched, page


def _page(catalogue: Catalogue, base: str) -> list[Line]:
    packed = catalogue.shard(base)
    return unpack(packed) if packed else []


def _spread(catalogue: Catalogue, bases: Iterable[str]) -> None:
    """Give these pages' triples the consequences that they have by other pages' plain axioms."""
    ledger = catalogue.ledger
    steps = cache(ledger.steps)
    by_profile = defaultdict(list)
    for base in bases:
        by_profile[catalogue.profile_key(base)].append(base)
    for key, sharers in by_profile.items():
        gained = ledger.profile(key).unknown(steps) if key else {}
        for base in sharers:
            page = _page(catalogue, base) if gained else []
            ledger.contribute(base, set(consequences(page, gained)).difference(page))
