import pytest
from pyoxigraph import CanonicalizationAlgorithm, Dataset, Quad, RdfFormat, parse

from kakehashi.extract import extract
from kakehashi.extract.rdf.terms import PREFIXES


@pytest.fixture
def declares():
    """Assert that one dialect finds exactly this Turtle in a page, and return the extraction."""
    base = "http://example.org/dir/page"
    prefixes = {**PREFIXES, "ex": "http://example.org/terms#"}

    def check(dialect, page, turtle, *, warnings=0, **options):
        source = page.encode() if isinstance(page, str) else page
        found = extract(source, base=base, only=dialect, **options)
        header = "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in prefixes.items())
        expected = Dataset(parse(header + turtle, RdfFormat.TURTLE, base_iri=base))
        actual = Dataset(Quad(*triple) for triple in found.triples)
        for dataset in (expected, actual):
            dataset.canonicalize(CanonicalizationAlgorithm.RDFC_1_0)
        assert sorted(map(str, actual)) == sorted(map(str, expected))
        assert len(found.warnings) == warnings, found.warnings
        return found

    return check
