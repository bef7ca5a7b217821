"""Proofs of triples as people name them, over enriched documents or a store."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import TYPE_CHECKING, TypeAlias

import pyoxigraph
from pyoxigraph import BlankNode, Literal, NamedNode

from ..extract.errors import UsageError
from ..extract.rdf.terms import PREFIXES, TYPE, Term, Triple, expand
from ..reasoning import Proof, materialise
from ..settings import Settings

if TYPE_CHECKING:
    import rdflib

    from ..reasoning import Closure
    from .enrichment import Enrichment

TermLike: TypeAlias = "str | Term | rdflib.term.Node"
Asked: TypeAlias = tuple[TermLike, TermLike, TermLike]


def explain(
    asked: Asked,
    results: Sequence[Enrichment],
    settings: Settings,
    *,
    closure: Closure | None = None,
) -> Proof | None:
    """Why a triple follows from some documents together, or None if it does not."""
    stated = [t for result in results for t in (*result.extraction.triples, *result.axioms)]
    closure = closure or materialise(stated, engine=settings.engine, limit=settings.limit)

    def literals(text: str) -> Iterable[Literal]:
        return (o for _, _, o in stated if isinstance(o, Literal) and o.value == text)

    def notes(triple: Triple) -> Sequence[str]:
        return next(filter(None, (result.notes(triple) for result in results)), ())

    bases = [result.extraction.base for result in results]
    proofs = map(closure.prove, named_triples(asked, bases, literals))
    return next((proof.annotated(notes) for proof in proofs if proof), None)


def named_triples(
    asked: Asked, bases: Sequence[str], literals: Callable[[str], Iterable[Literal]]
) -> Iterator[Triple]:
    """Every triple that the three terms may stand for, likeliest first."""
    subjects, predicates, values = (list(_nodes(term, bases)) for term in asked)
    if not subjects or not predicates:
        raise UsageError(
            f"{asked[bool(subjects)]!r} names nothing: write <IRI>, a prefixed name such as "
            "dc:creator, or with an INPUT a fragment such as #table-1-row-1"
        )
    if type(asked[2]) is str:
        values += [Literal(asked[2]), *dict.fromkeys(literals(asked[2]))]
    for s, p, o in product(subjects, predicates, values):
        if isinstance(p, NamedNode) and not isinstance(s, Literal):
            yield s, p, o


def _nodes(term: TermLike, bases: Sequence[str]) -> Iterator[Term]:
    if isinstance(term, NamedNode | BlankNode | Literal):
        yield term
    elif type(term) is not str:
        from ..extract.rdf.rdflib_terms import from_rdflib

        yield from_rdflib(term)  # type: ignore[arg-type]
    elif term == "a":
        yield TYPE
    else:
        with suppress(ValueError, SyntaxError):
            if term.startswith('"'):
                yield _quoted(term)
            elif term.startswith("_:"):
                yield BlankNode(term[2:])
            elif term.startswith("#"):
                yield from (NamedNode(base + term) for base in bases)
            elif re.match(r"<?[A-Za-z][\w+.-]*:", term):
                yield NamedNode(expand(term))


def _quoted(text: str) -> Literal:
    """A literal as Turtle writes it."""
    prefixes = "".join(f"PREFIX {prefix}: <{iri}> " for prefix, iri in PREFIXES.items())
    [quad] = pyoxigraph.parse(f"{prefixes} [] a {text} .", pyoxigraph.RdfFormat.TURTLE)
    if not isinstance(quad.object, Literal):
        raise ValueError(text)
    return quad.object
