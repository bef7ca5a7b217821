"""Records as RDF: clean values under the target's terms, with no labels, senses or axioms."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import count

from pyoxigraph import BlankNode, Literal, NamedNode

from ..extract.rdf.terms import OWL, SCHEMA, TYPE, XSD, Node, Term, Triple
from ..extract.records import RecordIds
from ..extract.values.temporal import Temporal
from ..lexicon.vocabulary import split_iri
from ..output.files import Destination, replacing
from ..output.graphs import dump_parts
from ..output.numbered import NumberedTriples
from .concepts import CONCEPT_IRI, CONCEPT_LABEL
from .formats import text_of
from .measures import in_step
from .model import Atom, Column, RecordBatch, atoms
from .origins import merged_of
from .target import Target
from .translations import Translated, folded

Facts = dict[tuple[str, ...], tuple[Atom, ...]]
"""The values of a thing, each under the IRIs of the properties that lead to it."""

_DATES = {"date", "datetime", "gyear", "gyearmonth"}
_UNITS = (SCHEMA + "unitText", SCHEMA + "currency")


def write_turtle(
    blocks: Iterable[RecordBatch], columns: Iterable[Column], target: Target, output: Destination
) -> None:
    """A column with no term is left out, since the target has no word for it."""
    terms, describer = [each for each in columns if not each.heading], _Describer(target)
    parts = (("", NumberedTriples.of(describer.triples(block, terms))) for block in blocks)
    with replacing(output) as stream:
        dump_parts(parts, stream, "ttl")


def _in_offers(facts: Facts) -> Facts:
    """Triples have no order, so prices in several currencies need an offer each."""
    if len(facts.get((SCHEMA + "priceCurrency",), ())) < 2:
        return facts
    priced = {(SCHEMA + name,) for name in ("price", "priceCurrency")}
    return {((SCHEMA + "offers", *p) if p in priced else p): each for p, each in facts.items()}


class _Describer:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._numbers = count(1)
        self._blanks: dict[tuple[str, Node], Node] = defaultdict(self._new_node)

    def triples(self, block: RecordBatch, columns: Iterable[Column]) -> Iterator[Triple]:
        cells = {column.path: each for column, each in folded(block.cells, columns).items()}
        for row, subject in enumerate(RecordIds("", block.ids)):
            if isinstance(subject, BlankNode):  # Two sources may use one name for different things.
                subject = self._blanks[block.source, subject]
            others = (each.iri for each in merged_of(block).get(row, ()) if each.iri[0] != "_")
            yield from ((subject, OWL("sameAs"), NamedNode(each)) for each in others)
            yield from ((subject, TYPE, NamedNode(each)) for each in block.types[row])
            facts = {path: atoms(each[row]) for path, each in cells.items() if each[row] != ""}
            yield from self._described(subject, _in_offers(facts))

    def _described(self, subject: Node, facts: Facts) -> Iterator[Triple]:
        by_term: dict[str, Facts] = defaultdict(dict)
        for (term, *rest), values in facts.items():
            by_term[term][tuple(rest)] = values
        for term, inner in by_term.items():
            predicate, values = NamedNode(term), inner.pop((), ())
            if (CONCEPT_IRI,) in inner and (CONCEPT_LABEL,) in inner:
                del inner[CONCEPT_LABEL,]
                iris = filter(None, map(str, inner.pop((CONCEPT_IRI,))))
                yield from ((subject, predicate, NamedNode(each)) for each in iris)
            if not inner:
                objects = (o for each in values if each != "" for o in self._objects(term, each))
                yield from ((subject, predicate, each) for each in objects)
                continue
            is_measure = all(path[0] in _UNITS for path in inner)
            own = (SCHEMA + "value",) if is_measure else self._target.label_column.path
            if not values and len(inner) > 1 and len(counts := set(map(len, inner.values()))) == 1:
                values = ("",) * counts.pop()
            for place, value in enumerate(values or [""]):
                # Of two authors with one date of birth, nothing says whose it is.
                said = {
                    path: each if len(values) < 2 else atoms(in_step(each, place, len(values)))
                    for path, each in inner.items()
                    if len(values) < 2 or len(each) == len(values) or is_measure
                }
                yield subject, predicate, (node := self._new_node())
                yield from self._described(node, {own: atoms(value)} | said)

    def _new_node(self) -> Node:
        return BlankNode(f"b{next(self._numbers)}")

    def _objects(self, term: str, value: Atom) -> list[Term]:
        if isinstance(value, Translated):
            return [Literal(text, language=tag or None) for tag, text in value.versions.items()]
        return [self._object(term, value)]

    def _object(self, term: str, value: Atom) -> Term:
        if isinstance(value, Decimal):
            return Literal(text_of(value), datatype=XSD("decimal"))
        if isinstance(value, bool):
            return Literal(value)
        if isinstance(value, int):
            return Literal(str(value), datatype=XSD("integer"))
        definition = self._target.definition(term)
        ranges = {split_iri(each)[1].lower() for each in definition.ranges} if definition else set()
        if isinstance(value, Temporal) and value.datatype.lower() in _DATES and ranges & _DATES:
            return Literal(value, datatype=XSD(value.datatype))
        if "url" in ranges and value.startswith(("http://", "https://")):
            try:
                return NamedNode(value)
            except ValueError:
                pass
        return Literal(value)
