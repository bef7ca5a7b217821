"""What a store holds, for someone who has never seen it: its classes, terms and sources."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, partial
from typing import Any, cast

import pyoxigraph

from ..extract.errors import UsageError
from ..extract.rdf.terms import JP, PREFIXES, PWN30, SENSE, WN, abbreviate
from ..lexicon.vocabulary import split_iri
from .store import Store
from .usage import ClassUse, classes_in

MOST_DOCUMENTS = 1_000
"""A larger store is described by a sample of this many."""

_CLASSES = "SELECT ?class (COUNT(*) AS ?n) { ?thing a ?class FILTER isIRI(?class) } GROUP BY ?class"


@dataclass(frozen=True)
class Description:
    """A store's classes, the largest first."""

    classes: list[ClassUse]
    documents: int
    read: int
    """How many of the documents the counts are of."""

    def as_json(self) -> dict[str, Any]:
        classes = [each.as_json() for each in self.classes]
        return {"documents": self.documents, "read": self.read, "classes": classes}


def describe(store: Store, of: str = "") -> Description:
    """What a store holds. `of` keeps to one class, or to the sources with this in their names."""
    documents = store.documents()
    with store.reading() as graphs:
        counts = class_counts(graphs) if of else Counter()
        wanted = {iri for iri in counts if of.casefold() in _spellings(iri)}
        if wanted:
            holders = {base for iri in wanted for base in _documents_with(iri, graphs)}
            chosen = [base for base in documents if base in holders]
        else:
            chosen = [base for base, name in documents.items() if of.casefold() in name.casefold()]
        if of and not chosen:
            near = get_close_matches(of, [split_iri(iri)[1] for iri in counts], 1)
            hint = f": did you mean {near[0]}?" if near else ""
            raise UsageError(f"the store has no class {of} and no source of that name{hint}")
        sample = set(sorted(chosen, key=_shuffled)[:MOST_DOCUMENTS])
        classes: dict[str, ClassUse] = {}
        above = cache(partial(_above, graphs=graphs))
        for document in store.mapped_documents({b: documents[b] for b in chosen if b in sample}):
            for each in classes_in(document, above):
                if not wanted or (each.iri and wanted & above(each.iri)):
                    classes.setdefault(each.iri or document.base, ClassUse(each.iri)).add(each)
    largest = sorted(classes.values(), key=lambda each: (not each.iri, -each.count))
    return Description(largest, len(chosen), len(sample))


def class_counts(graphs: pyoxigraph.Store) -> Counter[str]:
    """How many things each class of a shared vocabulary has, with those of its subclasses."""
    rows = _rows(graphs, _CLASSES)
    return Counter({c.value: int(n.value) for c, n in rows if not is_working_name(c.value)})


def is_working_name(iri: str) -> bool:
    """Whether it is a label, a sense or a synset: a step on the way to a shared term."""
    return iri.startswith((WN, JP, SENSE, PWN30))


def _rows(graphs: pyoxigraph.Store, query: str) -> Iterator[tuple[Any, ...]]:
    return map(tuple, cast(pyoxigraph.QuerySolutions, graphs.query(query, prefixes=PREFIXES)))


def _documents_with(kind: str, graphs: pyoxigraph.Store) -> Iterator[str]:
    rows = _rows(graphs, f"SELECT DISTINCT ?g {{ GRAPH ?g {{ [] a <{kind}> }} }}")
    return (graph.value.partition("#")[0] for (graph,) in rows)


def _above(kind: str, graphs: pyoxigraph.Store) -> set[str]:
    return {
        kind,
        *(c.value for (c,) in _rows(graphs, f"SELECT * {{ <{kind}> rdfs:subClassOf ?c }}")),
    }


def _spellings(iri: str) -> set[str]:
    return {each.casefold() for each in (iri, f"<{iri}>", abbreviate(iri), split_iri(iri)[1])}


def _shuffled(base: str) -> bytes:
    return hashlib.sha256(base.encode()).digest()
