"""The pages for vocabulary: a synset, an English word, a property or a class."""

from collections.abc import Iterable, Iterator

from pyoxigraph import DefaultGraph, NamedNode

from ..extract.rdf.names import label_iri
from ..extract.rdf.terms import DC, PWN30, RDFS, TYPE, WN, Node, Term
from ..lexicon import Definition, Synset
from ..mapping import Question
from ..mapping.model import Role
from .links import Hyperlinks, ShownValue, web_address
from .rendering import PAGE_SIZE, ListPage, PageRequest, page
from .site import Reply, Site
from .things import node_named, record

Entries = Iterator[tuple[str, list[ShownValue]]]
"""What is known of a term: each thing's name in `term.html`, and its values."""


def about(site: Site, visit: PageRequest) -> Reply:
    """The page for any name: a term of a vocabulary, or else a thing of the store."""
    links, node = Hyperlinks(site), node_named(visit.iri)
    if isinstance(node, NamedNode):
        entries = {name: values for name, values in _entries(node, links) if values}
        if entries or links.is_used(node):
            is_term = links.definition(node.value) is not None
            return page(
                "term.html",
                visit,
                term=links.value(node),
                iri=node.value,
                address=web_address(node.value) if is_term else None,
                entries=entries,
                uses=uses_of(node, links, visit.offset),
                sources=links.mapper.lexicon.header["sources"].values(),
            )
    if links.has(node, None, None):
        return record(node, links, visit)
    return page("unknown.html", visit, 404)


def uses_of(term: NamedNode, links: Hyperlinks, offset: int) -> ListPage:
    """The things of a class, or the things that have a property, each with its value."""
    find = links.graphs.quads_for_pattern
    is_class = links.has(None, TYPE, term)
    quads = (
        find(None, TYPE, term, DefaultGraph())
        if is_class
        else find(None, term, None, DefaultGraph())
    )
    pairs = ((quad.subject, quad.object) for quad in quads if isinstance(quad.subject, Node))

    def row(pair: tuple[Node, object]) -> list[ShownValue]:
        subject, value = pair
        base = subject.value.partition("#")[0]
        source = links.document(base) if base in links.documents else ShownValue("")
        shown = [] if is_class or not isinstance(value, Term) else [links.value(value)]
        return [links.thing(subject), *shown, source]

    return ListPage.of(pairs, offset, row)


def _entries(term: NamedNode, links: Hyperlinks) -> Entries:
    iri = term.value
    if synset := links.synset(iri):
        yield from _of_synset(synset, links)
    elif defined := links.definition(iri):
        yield from _of_term(iri, defined, links)
    elif senses := links.senses(iri):
        yield "senses", [_sense(each, links) for each in senses]
        word = iri.removeprefix(WN).replace("_", " ")
        role: Role = "class" if word[0].isupper() else "property"
        readings = links.mapper.map(Question(word, role=role)).terms
        yield "readings", _linked((each.iri for each in readings if each.link != "none"), links)
    else:
        yield "broader", _linked(_neighbours(term, links, upwards=True), links)
    if not iri.startswith(PWN30):
        below = _neighbours(term, links, upwards=False)
        yield "narrower", _linked((each for each in below if not links.synset(each)), links)


def _of_synset(synset: Synset, links: Hyperlinks) -> Entries:
    if meaning := links.mapper.lexicon.definition(synset.id):
        yield "meaning", [ShownValue(meaning)]
    words = (
        links.value(label_iri(each))._replace(text=each, is_name=False) for each in synset.lemmas
    )
    yield "words", list(words)
    above = [*links.mapper.lexicon.ancestors(synset.id)][1:]
    yield "broader", [_sense(each, links)._replace(gloss="") for each in above]
    related = links.graphs.quads_for_pattern(None, DC("relation"), NamedNode(synset.iri))
    yield "headings", _linked(sorted({str(quad.subject)[1:-1] for quad in related}), links)


def _of_term(iri: str, term: Definition, links: Hyperlinks) -> Entries:
    yield "labels", list(map(ShownValue, term.labels))
    yield "broader", _linked(links.mapper.hierarchy.above(iri)[1:], links)
    yield "domains", _linked(term.domains, links)
    yield "ranges", _linked(term.ranges, links)


def _neighbours(term: NamedNode, links: Hyperlinks, *, upwards: bool) -> list[str]:
    """The names that the store puts above a term, or below it."""
    found = set()
    for link in (RDFS("subPropertyOf"), RDFS("subClassOf")):
        below, above = (term, None) if upwards else (None, term)
        for quad in links.graphs.quads_for_pattern(below, link, above, DefaultGraph()):
            found.add(quad.object if upwards else quad.subject)
    return sorted(each.value for each in found - {term} if isinstance(each, NamedNode))


def _sense(synset: str, links: Hyperlinks) -> ShownValue:
    lexicon = links.mapper.lexicon
    above = "".join(f" ↑ {each}" for each in lexicon.broader(synset))
    gloss = f"{lexicon.definition(synset)}{above}".strip()
    return ShownValue(
        ", ".join(lexicon.synset(synset).lemmas), links.about(PWN30(synset)), False, gloss
    )


def _linked(iris: Iterable[str], links: Hyperlinks) -> list[ShownValue]:
    return [links.value(NamedNode(iri)) for iri in list(iris)[:PAGE_SIZE]]
