import pytest
from rdflib import DCTERMS, SDO, Graph, Literal, URIRef

from kakehashi import enrich
from kakehashi.extract.rdf.terms import abbreviate
from kakehashi.mapping import Mapper

IMPLIED = {
    "dcterms:abstract": "schema:description",
    "dcterms:alternative": "schema:alternateName",
    "dcterms:description": "schema:description",
    "dcterms:identifier": "schema:identifier",
    "dcterms:title": "schema:name",
    "schema:author": "dcterms:contributor dcterms:creator",
    "schema:contributor": "dcterms:contributor",
    "schema:creator": "dcterms:contributor dcterms:creator",
    "schema:dateCreated": "dcterms:created dcterms:date",
    "schema:dateModified": "dcterms:date dcterms:modified",
    "schema:datePublished": "dcterms:date dcterms:issued",
    "schema:editor": "dcterms:contributor",
    "schema:illustrator": "dcterms:contributor",
    "schema:inLanguage": "dcterms:language",
    "schema:isbn": "dcterms:identifier",
    "schema:legislationDate": "dcterms:created dcterms:date",
    "schema:legislationPassedBy": "dcterms:contributor dcterms:creator",
    "schema:license": "dcterms:license dcterms:rights",
    "schema:publisher": "dcterms:publisher",
    "schema:translator": "dcterms:contributor",
}


def test_this_is_everything_that_the_bridges_imply():
    mapper, found = Mapper(), {}
    for iri in (iri for vocabulary in mapper.vocabularies for iri in vocabulary.terms):
        other = "schema:" if abbreviate(iri).startswith("dcterms:") else "dcterms:"
        names = sorted(
            n for n in map(abbreviate, mapper.hierarchy.above(iri)) if n.startswith(other)
        )
        found |= {abbreviate(iri): " ".join(names)} if names else {}
    assert found == IMPLIED


@pytest.mark.parametrize(
    ("own", "narrower", "term"),
    [
        (DCTERMS.title, DCTERMS.alternative, SDO.name),
        (DCTERMS.identifier, DCTERMS.bibliographicCitation, SDO.identifier),
        (DCTERMS.description, DCTERMS.tableOfContents, SDO.description),
    ],
)
def test_a_term_crosses_the_bridge_without_those_below_it(own, narrower, term):
    book, given = URIRef("https://example.org/book"), Graph()
    given.add((book, own, Literal("own"))).add((book, narrower, Literal("narrower")))
    graph = enrich(given).graph
    assert set(graph.objects(book, term)) == {Literal("own")}
    assert len(set(graph.objects(book, own))) == 2
