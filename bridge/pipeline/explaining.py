"""Proofs of triples as people name them, over enriched documents or a store."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, product
from typing import TYPE_CHECKING, Protocol, TypeAlias

import pyoxigraph
from pyoxigraph import BlankNode, Literal, NamedNode

from ..extract.errors import UsageError
from ..extract.rdf.terms import OWL, PREFIXES, RDFS, TYPE, Node, Term, Triple, expand
from ..reasoning import Proof, materialise
from ..settings import Settings

if TYPE_CHECKING:
    import rdflib

    from ..extract.model import Extraction
    from ..reasoning import Closure
    from .descriptions import Descriptions

TermLike: TypeAlias = "str | Term | rdflib.term.Node"
Asked: TypeAlias = tuple[TermLike, TermLike, TermLike]

_CLIMBED = (TYPE, RDFS("subClassOf"), RDFS("subPropertyOf"))


class Explained(Protocol):
    """What a proof needs of an `Enrichment`."""

    @property
    def extraction(self) -> Extraction: ...
    @property
    def axioms(self) -> list[Triple]: ...
    @property
    def descriptions(self) -> Descriptions: ...
    @property
    def is_by_columns(self) -> bool: ...
    @property
    def closure(self) -> Closure: ...
    def notes(self, triple: Triple) -> Sequence[str]: ...


def explain(asked: Asked, results: Sequence[Explained], settings: Settings) -> Proof | None:
    """Why a triple follows from some documents together, or None if it does not."""
    bases = [result.extraction.base for result in results]
    asked = with_iris(asked, {each.extraction.base: each.extraction.name for each in results})
    subjects = [term for term in _nodes(asked[0], bases) if not isinstance(term, Literal)]
    said = _said(subjects, results)
    predicates = list(_nodes(asked[1], bases))
    if all(result.is_by_columns for result in results) and all(map(_is_taxonomic, predicates)):
        closure = materialise(_with_axioms_above(said, results))
    elif len(results) == 1:
        closure = results[0].closure
    else:
        closure = materialise(_stated(results), engine=settings.engine, limit=settings.limit)

    def notes(triple: Triple) -> Sequence[str]:
        return next(filter(None, (result.notes(triple) for result in results)), ())

    def first_proof(among: Iterable[Triple]) -> Proof | None:
        def literals(text: str) -> Iterable[Literal]:
            return (o for _, _, o in among if isinstance(o, Literal) and o.value == text)

        proofs = map(closure.prove, named_triples(asked, bases, literals))
        return next((proof.annotated(notes) for proof in proofs if proof), None)

    # Only the general rules can bring a subject a literal that was stated of another.
    proof = first_proof(said)
    if proof or all(result.is_by_columns for result in results):
        return proof
    return first_proof(_stated(results))


def with_iris(asked: Asked, documents: Mapping[str, str]) -> Asked:
    """An `@id` of `records`, such as books.csv#table-1-row-1, begins with its document's name.

    >>> with_iris(("a b.csv#row-1", "a", "a b.csv"), {"file:///a%20b.csv": "a b.csv"})
    ('<file:///a%20b.csv#row-1>', 'a', 'a b.csv')
    """
    bases = {name: base for base, name in documents.items()}

    def resolved(term: TermLike, *, may_be_text: bool) -> TermLike:
        if type(term) is not str:
            return term
        id = term.removeprefix("<").removesuffix(">")
        if id in bases and (id != term or not may_be_text):
            return f"<{bases[id]}>"
        name, _, fragment = id.rpartition("#")
        return f"<{bases[name]}#{fragment}>" if name in bases else term

    return resolved(asked[0], may_be_text=False), asked[1], resolved(asked[2], may_be_text=True)


def _stated(results: Sequence[Explained]) -> Iterator[Triple]:
    return (t for result in results for t in chain(result.extraction.triples, result.axioms))


def _said(subjects: Iterable[Node], results: Sequence[Explained]) -> list[Triple]:
    return [t for subject in subjects for each in results for t in each.descriptions.of(subject)]


def _is_taxonomic(predicate: Term) -> bool:
    """Whether a triple with this predicate can follow only from what is said of its subject."""
    return not predicate.value.startswith(OWL)


def _with_axioms_above(said: list[Triple], results: Sequence[Explained]) -> list[Triple]:
    """Some triples, and all of a taxonomy that their consequences rest on."""
    triples, fresh = list(said), said
    seen: set[Node] = set()
    while fresh:
        named = (o if p in _CLIMBED and isinstance(o, NamedNode) else p for _, p, o in fresh)
        terms = [term for term in dict.fromkeys(named) if term not in seen]
        seen.update(terms)
        fresh = [triple for triple in _said(terms, results) if triple[1] in _CLIMBED]
        triples += fresh
    return triples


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
