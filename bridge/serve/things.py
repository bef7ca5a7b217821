"""The pages for the store's data: a document, a record, and the proof of one fact."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, product

from pyoxigraph import BlankNode, NamedNode

from ..extract.errors import UsageError
from ..extract.rdf.terms import LABEL, SENSE, TYPE, Node, Term, Triple, abbreviate, expand
from ..pipeline.explaining import Asked
from ..reasoning import Proof
from ..store.explaining import explain_stored
from ..store.usage import DocumentTerms
from .links import Hyperlinks, ShownValue, web_address
from .narrowing import Narrowing
from .rendering import PAGE_SIZE, ListPage, PageRequest, page
from .site import Reply, Site

_MOST_FACTS = 2_000
_MOST_STEPS = 300


@dataclass(frozen=True)
class ShownFact:
    """One value of a record, with the terms that it has and the link to the proof of each."""

    headings: list[str]
    value: ShownValue
    terms: list[tuple[ShownValue, str]]


def node_named(text: str) -> Node:
    """The thing that an address's `iri` names."""
    try:
        return BlankNode(text[2:]) if text.startswith("_:") else NamedNode(expand(text))
    except ValueError:
        raise UsageError(f"{text!r} is not an IRI") from None


def document(site: Site, visit: PageRequest) -> Reply:
    """One document's classes and terms, and its records."""
    links, base = Hyperlinks(site), visit.iri
    if base not in links.documents:
        return page("unknown.html", visit, 404)
    terms = DocumentTerms(base, links.graphs)
    classes = [
        (
            links.value(NamedNode(each.iri)) if each.iri else None,
            each.count,
            [
                (links.value(NamedNode(use.iri))._replace(text=use.name), use)
                for use in each.commonest(mapped=True) + each.commonest(mapped=False)
            ],
        )
        for each in terms.classes(base)
    ]
    quads = links.graphs.quads_for_pattern(None, None, None, NamedNode(base))
    things = {quad.subject for quad in quads if quad.predicate != LABEL}
    in_order = sorted((t for t in things if isinstance(t, NamedNode | BlankNode)), key=_natural)
    name = links.documents[base]
    return page(
        "document.html",
        visit,
        name=name,
        address=web_address(name),
        classes=classes,
        listing=ListPage.of(in_order, visit.offset, links.thing),
        query=links.to(
            "", query=f"SELECT * FROM <{name}> {{\n  ?thing ?term ?value\n}}\nLIMIT 100"
        ),
    )


def record(node: Node, links: Hyperlinks, visit: PageRequest) -> Reply:
    """All that the store says of one thing, and where it says so."""
    quads = list(islice(links.graphs.quads_for_pattern(node, None, None), _MOST_FACTS))
    named = (quad.graph_name for quad in quads if isinstance(quad.graph_name, NamedNode))
    bases = sorted({name.value.partition("#")[0] for name in named} & links.documents.keys())
    documents = [DocumentTerms(base, links.graphs) for base in bases[:PAGE_SIZE]]
    said: dict[Term, dict[NamedNode, None]] = defaultdict(dict)
    for quad in quads:
        if isinstance(quad.object, Term):
            said[quad.object][quad.predicate] = None
    narrowing = Narrowing(links.graphs)

    def proved(term: NamedNode, triple: Triple) -> tuple[ShownValue, str]:
        subject, predicate, value = map(str, triple)
        return links.value(term), links.to(
            "proof", subject=subject, predicate=predicate, object=value
        )

    def fact(headings: list[str], value: Term, properties: Iterable[NamedNode]) -> ShownFact:
        terms = [proved(each, (node, each, value)) for each in sorted(properties, key=str)]
        if isinstance(value, NamedNode) and value.value.partition("#")[0] in bases:
            is_described = links.has(value, None, None)
            return ShownFact(headings, (links.thing if is_described else links.value)(value), terms)
        return ShownFact(headings, links.value(value), terms)

    facts, implied = [], []
    for value, predicates in said.items():
        properties = set(predicates) - {TYPE}
        columns = _columns(properties, documents, narrowing)
        facts += [fact(headings, value, terms) for terms, headings in columns.items()]
        if rest := {p for p in properties.difference(*columns) if not p.value.startswith(SENSE)}:
            implied.append(fact(sorted(chain(*columns.values())), value, rest))
    types = [(value,) for value in said if TYPE in said[value]]
    classes = [each for (each,) in narrowing.rows(types) if isinstance(each, NamedNode)]
    incoming = (quad.subject for quad in links.graphs.quads_for_pattern(None, None, node))
    referrers = sorted(
        {s for s in islice(incoming, _MOST_FACTS) if isinstance(s, Node)}, key=_natural
    )
    title = links.thing(node).text

    def order(each: ShownFact) -> tuple[bool, bool, list[str], str]:
        return each.value.text != title, not each.headings, each.headings, each.value.text

    return page(
        "record.html",
        visit,
        title=title,
        iri=abbreviate(node.value),
        address=None if "#" in node.value else web_address(node.value),
        sources=list(map(links.document, bases[:PAGE_SIZE])),
        classes=[proved(each, (node, TYPE, each)) for each in classes],
        facts=sorted(facts, key=order),
        implied=sorted(implied, key=order),
        is_cut=len(quads) == _MOST_FACTS,
        referrers=list(map(links.thing, referrers[:PAGE_SIZE])),
    )


def _columns(
    properties: set[NamedNode], documents: Sequence[DocumentTerms], narrowing: Narrowing
) -> dict[frozenset[NamedNode], list[str]]:
    """The headings that gave one value, by their narrowest terms. Two columns may both say "1"."""
    families: dict[str, set[NamedNode]] = defaultdict(set)
    for document, each in product(documents, properties):
        if heading := document.heading(document.label_of(each.value)):
            families[heading] |= properties & {each, *narrowing.above(each)}
    columns: dict[frozenset[NamedNode], list[str]] = defaultdict(list)
    for heading, family in sorted(families.items()):
        columns[frozenset(narrowing.narrowest(family))].append(heading)
    if rest := properties.difference(*families.values()):
        columns[frozenset(narrowing.narrowest(rest))] = []
    return columns


def proof(site: Site, visit: PageRequest, asked: Asked) -> Reply:
    """Why a fact holds, down to the cell."""
    found = explain_stored(asked, site.store)
    if found is None:
        return page("unknown.html", visit, 404)
    links = Hyperlinks(site)
    steps = [
        (depth, step, list(map(links.value, step.triple)))
        for depth, step in islice(_steps(found), _MOST_STEPS)
    ]
    subject = found.triple[0]
    thing = links.thing(subject) if isinstance(subject, Node) else links.value(subject)
    return page("proof.html", visit, steps=steps, thing=thing, is_cut=len(steps) == _MOST_STEPS)


def _steps(proof: Proof) -> Iterator[tuple[int, Proof]]:
    stack = [(0, proof)]
    while stack:
        depth, step = stack.pop()
        yield depth, step
        stack += [(depth + 1, premise) for premise in reversed(step.premises)]


def _natural(node: Node) -> str:
    """Row 2 before row 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), node.value)
