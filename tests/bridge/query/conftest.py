import pytest
from pyoxigraph import NamedNode, RdfFormat, parse

from kakehashi.extract.rdf.terms import PREFIXES


@pytest.fixture(scope="session")
def graph():
    """A named graph from Turtle, in which the usual prefixes and `:` are declared."""
    prefixes = {**PREFIXES, "": "http://example.org/"}
    prologue = "".join(f"@prefix {prefix}: <{iri}> ." for prefix, iri in prefixes.items())

    def make(turtle, name="http://example.org/page"):
        quads = parse(prologue + turtle, RdfFormat.TURTLE)
        return NamedNode(name), [(quad.subject, quad.predicate, quad.object) for quad in quads]

    return make
