"""The other engine: owlrl, which is slow, widely used, and independent of ours."""

import logging
from itertools import count
from typing import Any

import owlrl
import rdflib

from ..extract.errors import UsageError
from ..extract.rdf.rdflib_terms import from_rdflib, to_graph
from ..extract.rdf.terms import OWL, Triple
from ..output.progress import progress as counted
from .arrays import union
from .dictionary import VOCABULARY, Dictionary
from .facts import Facts
from .lists import Lists
from .model import Model, too_many
from .proof import Fact

_HAS_KEY = OWL("hasKey")


def closed_by_owlrl(triples: list[Triple], limit: int, progress: bool) -> tuple[Model, list[str]]:
    """owlrl's closure, and its error messages."""
    if any(p == _HAS_KEY for _, p, _ in triples):
        logging.getLogger("kakehashi").warning(
            "owlrl ignores the last property of an owl:hasKey, so it can merge things that "
            "differ; the native engine does not"
        )
    graph = to_graph(triples)
    errors = _expand(graph, limit, progress)
    derived: list[Fact] = [(from_rdflib(s), from_rdflib(p), from_rdflib(o)) for s, p, o in graph]
    derived.sort(key=lambda fact: tuple(map(str, fact)))
    dictionary = Dictionary([*triples, *derived])
    model = Model(dictionary, dictionary.rows[: len(triples)])
    keys = model.packing.pack(*dictionary.rows.T)
    model.facts.absorb(Facts(model.packing, union([keys, model.by_value(keys)[1]])))
    model.vocabulary.update(dictionary.rows[dictionary.rows < len(VOCABULARY)].tolist())
    model.facts.absorb(Facts(model.packing, union([Lists(model).walk(model.facts)])))
    return model, errors


def _expand(graph: rdflib.Graph, limit: int, progress: bool) -> list[str]:
    errors: set[str] = set()
    ticks = iter(counted(count(), "triples visited") if progress else count())

    class Semantics(owlrl.OWLRL_Semantics):  # type: ignore[misc]
        """owlrl's rules, with their errors kept and their growth limited."""

        def add_error(self, message: str) -> None:
            # owlrl would write its messages into the graph.
            errors.add(" ".join(message.split()))

        def rules(self, triple: Any, cycle_num: int) -> None:
            next(ticks)
            super().rules(triple, cycle_num)
            if len(graph) + len(self.added_triples) > limit:
                raise too_many(limit)

    try:
        Semantics(graph, axioms=False, daxioms=False).closure()
    except (AttributeError, ValueError) as error:
        raise UsageError(f"owlrl fails on this graph ({error}): use the native engine") from None
    return sorted(errors)
