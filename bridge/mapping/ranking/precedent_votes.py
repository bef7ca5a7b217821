"""Which terms of one vocabulary each precedent stands for."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ...extract.rdf.terms import DCTERMS, SCHEMA
from ..labels.forms import form_of
from ..precedents.index import Array
from ..precedents.library import Precedents
from ..precedents.topics import DBPEDIA
from .targets import TermIndex, squeezed

NAMESPACES = {"schema": SCHEMA, "dcterms": DCTERMS, "dbo": DBPEDIA}
DIRECT, BY_NAME, BY_ALIAS = 1.0, 0.7, 0.5
"""How surely a precedent stands for a term: it names it, or a term so called, or a synonym."""


class TermPath(NamedTuple):
    """A term, and for a related thing the property that leads to it."""

    iri: str
    via: str | None = None


class Vote(NamedTuple):
    """What one meaning of the precedents says in this vocabulary."""

    paths: dict[TermPath, float]
    loose: tuple[TermPath, ...] = ()
    """The terms that it is only related to."""
    none: float = 0
    """How surely it says that the vocabulary has no term."""


class PrecedentVotes:
    """Precedents name some vocabularies' terms. Any other's are reached by names and aliases."""

    def __init__(self, target: TermIndex, precedents: Precedents) -> None:
        self._target = target
        self._precedents = precedents
        self._terms = target.vocabulary.terms
        self.is_named = any(iri.startswith(tuple(NAMESPACES.values())) for iri in self._terms)
        """Whether precedents name the vocabulary's terms themselves."""
        named = sum(term.iri.startswith(tuple(NAMESPACES.values())) for term in target.properties)
        is_layout = target.vocabulary.is_layout
        self.is_own_target = bool(target.properties) and (
            is_layout or 2 * named <= len(target.properties)
        )
        """Whether the precedents know too few of its properties, so that meanings must serve."""
        self._direct = lru_cache(None)(self._named_by)
        self.vote = lru_cache(None)(self._vote)
        self.usage = lru_cache(None)(self._usage)
        self.suggested = lru_cache(None)(self._suggested)

    def _vote(self, meaning: int) -> Vote:
        tokens = self._precedents.meanings[meaning].split()
        paths: dict[TermPath, float] = {}
        loose: list[TermPath] = []
        for token in tokens:
            if path := self._direct(token):
                if token[0] == "~":
                    loose.append(path)
                else:
                    paths[path] = DIRECT
        if paths or loose:
            return Vote(paths, tuple(loose))
        if prefix := self._target.prefix:
            return Vote({}, none=f"{prefix}:-" in tokens)
        found: dict[TermPath, float] = {}
        for token in tokens:
            for path, strength in self._borrowed(token):
                found[path] = max(strength, found.get(path, 0))
        best = max(found.values(), default=0)
        return Vote({path: x for path, x in found.items() if x == best}, none=0 if found else 0.5)

    def _named_by(self, token: str) -> TermPath | None:
        prefix, _, names = token.lstrip("~").partition(":")
        namespace = NAMESPACES.get(prefix, prefix)
        *via, iri = [namespace + name.rpartition(":")[2] for name in names.split("/")]
        is_known = all(each in self._terms for each in (iri, *via[:1]))
        return TermPath(iri, *via[:1]) if is_known else None

    def _borrowed(self, token: str) -> Iterator[tuple[TermPath, float]]:
        if token[0] == "~" or token.endswith(":-"):
            return
        *via, name = token.partition(":")[2].split("/")
        links = [
            term.iri for each in via[:1] for term in self._target.spelt.get(squeezed(each), ())
        ]
        if len(links) < len(via):
            return
        for term in self._target.spelt.get(squeezed(name), ()):
            yield TermPath(term.iri, *links[:1]), BY_NAME
        for iri in self._aliases.get(f"schema:{name}", ()) if token.startswith("schema") else ():
            yield TermPath(iri, *links[:1]), BY_ALIAS

    @cached_property
    def _aliases(self) -> dict[str, list[str]]:
        """The terms whose name, as a heading, usually means a term of schema.org."""
        found: dict[str, list[str]] = defaultdict(list)
        for name, terms in self._target.spelt.items():
            _, meanings = self._precedents.with_heading(form_of(name).key)
            firsts = (
                self._precedents.meanings[each].partition(" ")[0] for each in meanings.tolist()
            )
            counts = Counter(first for first in firsts if "schema:" in first)
            for first, count in counts.most_common(1):
                found[first] += [term.iri for term in terms if 2 * count > counts.total()]
        return found

    def _usage(self, path: TermPath) -> tuple[Array, Array]:
        """How often the precedents of each topic, and with each kind of value, have a term."""
        return self._precedents.usage(self._meanings.get(path, ()))

    def _suggested(self, kind: str) -> dict[TermPath, float]:
        """The terms that values of a kind often have, each with its share."""
        meanings = self._precedents.meanings_of_kind(self._precedents.kinds[kind])
        shares: dict[TermPath, float] = defaultdict(float)
        for meaning, count in zip(*np.unique(meanings, return_counts=True), strict=True):
            for path in self.vote(int(meaning)).paths:
                shares[path] += float(count) / (len(meanings) + 2)
        return dict(shares)

    @cached_property
    def links(self) -> dict[str, list[TermPath]]:
        """For each term, the ways in which precedents say it of a related thing."""
        found = defaultdict(list)
        for path in self._meanings:
            if path.via:
                found[path.iri].append(path)
        return dict(found)

    @cached_property
    def _meanings(self) -> dict[TermPath, list[int]]:
        found = defaultdict(list)
        wanted = f"{self._target.prefix}:" if self._target.prefix else ""
        for number, meaning in enumerate(self._precedents.meanings):
            for path in self.vote(number).paths if wanted in meaning else ():
                found[path].append(number)
        return found
