"""What follows from several pages together, found without holding them all in memory.

Each page already has its own closure. The rest comes in two passes:

1. The *core* is every page's axioms, with the triples that mention an entangled term. It is closed
   as one graph. That may entangle more terms, so the pass repeats until it does not.
2. Any other triple has its consequences alone, through plain axioms. Those whose property or class
   has gained an axiom from another page are closed a batch at a time.

Where no page has more than plain axioms, the core is as small as the vocabulary.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, TypeAlias

from ..extract.rdf.terms import Triple
from .axioms import TYPE, entangled, is_axiom, is_plain, reach, touches
from .catalogue import Catalogue
from .lines import Line, to_line, to_triples, unpack

if TYPE_CHECKING:
    from ..reasoning import Clash, Closure

Reasoner: TypeAlias = Callable[[Iterable[Triple]], "Closure"]

_BATCH = 100_000


@dataclass(frozen=True, slots=True)
class _Core:
    """The axioms of all pages, the data that they join, and what follows from both."""

    axioms: set[Line]
    """Stated and inferred."""
    entangled: set[str]
    inferred: set[Line]
    """What no page that it draws on has."""
    clashes: tuple[Clash, ...]


def merge(catalogue: Catalogue, reasoner: Reasoner) -> tuple[Clash, ...]:
    """Record what the pages imply only together, and return the contradictions among them."""
    core = _close_core(catalogue, reasoner)
    catalogue.put_merged(chain(core.inferred, _spread(catalogue, core, reasoner)), core.entangled)
    return core.clashes


def premises(catalogue: Catalogue, line: Line) -> Iterator[Line]:
    """Stated triples that are enough to prove a triple which the merge inferred."""
    terms = catalogue.entangled() | {line[0]}
    for packed in catalogue.shards():
        for stated in unpack(packed, inferred=False):
            if is_axiom(stated) or touches(stated, terms):
                yield stated


def _close_core(catalogue: Catalogue, reasoner: Reasoner) -> _Core:
    given = {axiom for _, profile in catalogue.profiles() for axiom in profile.axioms}
    terms = entangled(given)
    while True:
        data = set(chain.from_iterable(touched for touched, _ in _touching(catalogue, terms)))
        closure = reasoner(to_triples(sorted(given | data)))
        inferred = set(map(to_line, closure.inferred()))
        axioms = given | set(filter(is_axiom, inferred))
        if (more := entangled(axioms)) <= terms:
            break
        terms |= more
    if inferred:
        for _, page in _touching(catalogue, terms):
            inferred.difference_update(page)
    return _Core(axioms, terms, inferred, closure.clashes)


def _touching(catalogue: Catalogue, terms: set[str]) -> Iterator[tuple[list[Line], list[Line]]]:
    """For each page that mentions one of the terms: the triples that do, and all its triples."""
    for packed in catalogue.shards() if terms else ():
        page = unpack(packed)
        if touched := [line for line in page if touches(line, terms)]:
            yield touched, page


def _spread(catalogue: Catalogue, core: _Core, reasoner: Reasoner) -> Iterator[Line]:
    plain = list(to_triples(sorted(filter(is_plain, core.axioms))))
    for data, known in _batches(catalogue, core):
        closure = reasoner(chain(plain, to_triples(data)))
        for line in map(to_line, closure.inferred()):
            if line not in known and line not in core.axioms:
                yield line


def _batches(catalogue: Catalogue, core: _Core) -> Iterator[tuple[list[Line], set[Line]]]:
    """The triples that have more consequences than their pages found, and what those pages hold."""
    everywhere = reach(core.axioms)
    data: list[Line] = []
    known: set[Line] = set()
    for key, profile in catalogue.profiles():
        behind = profile.behind(everywhere)
        for packed in catalogue.shards(profile=key) if behind else ():
            page = unpack(packed)
            data += [
                (s, p, o)
                for s, p, o in page
                if (p in behind or (p == TYPE and o in behind))
                and not touches((s, p, o), core.entangled)
            ]
            known.update(page)
            if len(known) >= _BATCH:
                yield data, known
                data, known = [], set()
    if data:
        yield data, known
