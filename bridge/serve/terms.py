"""The pages for vocabulary: a synset, an English word, a property or a class."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from pyoxigraph import DefaultGraph, NamedNode

from ..extract.rdf.names import label_iri
from ..extract.rdf.terms import DC, PWN30, RDFS, SENSE, TYPE, WN, Node, Term
from ..extract.records import id_of
from ..lexicon import Definition, Synset
from ..mapping import Question
from ..mapping.model import Role
from . import downloads
from .links import Hyperlinks, ShownValue, natural_order, node_named, web_address
from .record_lists import record_list, window
from .rendering import PAGE_SIZE, ListPage, PageRequest, page
from .site import Reply, Site
from .things import record

Entries = Iterator[tuple[str, list[ShownValue]]]
"""What is known of a term: each thing's name in `term.html`, and its values."""

_MOST_ORDERED = 20_000
"""A property with more values lists them in the store's own order, and does not count them."""


def about(site: Site, visit: PageRequest) -> Reply:
    """The page for any name: a term of a vocabulary, or else a thing of the store."""
    links, node = Hyperlinks(site, visit), node_named(visit.iri)
    if isinstance(node, NamedNode):
        entries = {name: values for name, values in _entries(node, links) if values}
        if entries or links.is_used(node):
            return _term(node, entries, links, visit)
    if links.has(node, None, None):
        return record(node, links, visit)
    return page("unknown.html", visit, 404)


def _term(
    term: NamedNode, entries: dict[str, list[ShownValue]], links: Hyperlinks, visit: PageRequest
) -> Reply:
    iri, contents = term.value, links.contents
    defined, synset = links.definition(iri), links.synset(iri)
    title = synset.lemmas[0] if synset else links.plain_name(iri)
    is_class = defined.role == "class" if defined else links.has(None, TYPE, term)
    records, uses = None, None if is_class else uses_of(term, links, visit.offset)
    others: list[Node] = []
    if is_class:
        choice = contents.of_class(iri)
        if visit.format:
            return downloads.of_records(links.site, contents.records(choice), title, visit.format)
        records, read = record_list(choice, links, visit), window(choice, visit)
        bases = set(read.bases)
        listed = {id for batch in contents.records(read).batches() for id in batch.ids}
        members = (n for n, homes in contents.members(iri).items() if not bases.isdisjoint(homes))
        others = sorted((n for n in members if id_of(n) not in listed), key=natural_order)
    return page(
        "term.html",
        visit,
        title=title,
        term=links.value(term),
        iri=iri,
        address=web_address(iri) if defined else None,
        entries=entries,
        records=records,
        others=ListPage.of(others, visit.number("others"), links.thing, len(others)),
        uses=uses,
        sources=links.mapper.lexicon.header["sources"].values(),
    )


def uses_of(term: NamedNode, links: Hyperlinks, offset: int) -> ListPage:
    """The things that have a property, each with its value and its source."""
    find = links.graphs.quads_for_pattern
    quads = find(None, term, None, DefaultGraph())
    pairs = (
        (quad.subject, quad.object)
        for quad in quads
        if isinstance(quad.subject, Node) and isinstance(quad.object, Term)
    )

    def row(pair: tuple[Node, Term]) -> list[ShownValue]:
        subject, value = pair
        sources = map(links.document, links.contents.homes(find(subject, term, value)))
        return [links.thing(subject), links.mention(value), next(sources, ShownValue(""))]

    first = list(islice(pairs, _MOST_ORDERED))
    if len(first) == _MOST_ORDERED:
        return ListPage.of(chain(first, pairs), offset, row)
    first.sort(key=lambda pair: (natural_order(pair[0]), pair[1].value))
    return ListPage.of(first, offset, row, len(first))


def _entries(term: NamedNode, links: Hyperlinks) -> Entries:
    iri = term.value
    if synset := links.synset(iri):
        yield from _of_synset(synset, links)
    elif defined := links.definition(iri):
        yield from _of_term(iri, defined, links)
    elif senses := links.senses(iri):
        yield "senses", [sense_of(each, links) for each in senses]
        word = iri.removeprefix(WN).replace("_", " ")
        role: Role = "class" if word[0].isupper() else "property"
        readings = links.mapper.map(Question(word, role=role)).terms
        yield "readings", _linked((each.iri for each in readings if each.link != "none"), links)
    else:
        yield "broader", _linked(_neighbours(term, links, upwards=True), links)
    if not iri.startswith(PWN30):
        below = _neighbours(term, links, upwards=False)
        named = (each for each in below if not each.startswith((PWN30, SENSE)))
        yield "narrower", _linked(named, links)


def _of_synset(synset: Synset, links: Hyperlinks) -> Entries:
    if meaning := links.mapper.lexicon.definition(synset.id):
        yield "meaning", [ShownValue(meaning)]
    words = (
        links.value(label_iri(each))._replace(text=each, is_name=False) for each in synset.lemmas
    )
    yield "words", list(words)
    above = [*links.mapper.lexicon.ancestors(synset.id)][1:]
    yield "broader", [sense_of(each, links)._replace(gloss="") for each in above]
    related = links.graphs.quads_for_pattern(None, DC("relation"), NamedNode(synset.iri))
    yield "headings", _linked(sorted({str(quad.subject)[1:-1] for quad in related}), links)


def _of_term(iri: str, term: Definition, links: Hyperlinks) -> Entries:
    yield "meaning", [ShownValue(term.comment)] if term.comment else []
    yield "labels", list(map(ShownValue, term.labels))
    above = links.mapper.hierarchy.above(iri)[1:]
    yield "broader", list(map(links.kind, above)) if term.role == "class" else _linked(above, links)
    yield "domains", list(map(links.kind, term.domains))
    yield "ranges", list(map(links.kind, term.ranges))


def _neighbours(term: NamedNode, links: Hyperlinks, *, upwards: bool) -> list[str]:
    """The names that the store puts above a term, or below it."""
    found = set()
    for link in (RDFS("subPropertyOf"), RDFS("subClassOf")):
        below, above = (term, None) if upwards else (None, term)
        for quad in links.graphs.quads_for_pattern(below, link, above, DefaultGraph()):
            found.add(quad.object if upwards else quad.subject)
    return sorted(each.value for each in found - {term} if isinstance(each, NamedNode))


def sense_of(synset: str, links: Hyperlinks) -> ShownValue:
    lexicon = links.mapper.lexicon
    above = "".join(f" ↑ {each}" for each in lexicon.broader(synset))
    gloss = f"{lexicon.definition(synset)}{above}".strip()
    return ShownValue(
        ", ".join(lexicon.synset(synset).lemmas), links.about(PWN30(synset)), False, gloss
    )


def _linked(iris: Iterable[str], links: Hyperlinks) -> list[ShownValue]:
    return [links.value(NamedNode(iri)) for iri in islice(iris, PAGE_SIZE)]
