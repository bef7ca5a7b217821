import pytest
import rdflib
from pyoxigraph import Literal, NamedNode

from kakehashi.extract import extract
from kakehashi.extract.grddl import register, transforms
from kakehashi.extract.rdf.terms import RDF

URI = "http://example.org/transform"
INLINE = "http://www.w3.org/2003/g/inline-rdf"
BLOCK = """<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <r:Description r:value="inline"/></r:RDF>"""


@pytest.fixture(autouse=True)
def unregistered(monkeypatch):
    monkeypatch.setattr(transforms, "_registered", {})
    transforms._installed.cache_clear()
    yield
    transforms._installed.cache_clear()


def test_a_registered_function_serves_its_uri(tmp_path, page, values):
    register(
        URI, lambda d: [(NamedNode(d.base), RDF("value"), Literal(d.root.findtext(".//title")))]
    )
    assert values(extract(page(tmp_path / "page.xhtml", URI))) == ["Title"]


def test_a_function_may_return_an_rdflib_graph(tmp_path, page, values):
    register(
        URI, lambda d: rdflib.Graph().add((rdflib.BNode(), rdflib.RDF.value, rdflib.Literal("g")))
    )
    assert values(extract(page(tmp_path / "page.xhtml", URI))) == ["g"]


@pytest.mark.parametrize("function", [lambda d: 1 / 0, lambda d: [("a", "b", "c")], lambda d: None])
def test_a_failing_function_is_a_warning(tmp_path, page, function):
    register(URI, function)
    found = extract(page(tmp_path / "page.xhtml", URI))
    assert (len(found.triples), len(found.warnings)) == (1, 1)
    assert URI in found.warnings[0]


def test_a_package_serves_a_uri_through_an_entry_point(tmp_path, page, values, monkeypatch):
    (tmp_path / "a_plugin.py").write_text(
        "from rdflib import RDF, Literal, URIRef\n"
        "def run(document): yield URIRef(document.base), RDF.value, Literal('plugin')"
    )
    (info := tmp_path / "a_plugin-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: a-plugin\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[kakehashi.transforms]\n{URI} = a_plugin:run\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert values(extract(page(tmp_path / "page.xhtml", URI))) == ["plugin"]


def test_what_inline_rdf_and_the_embedded_dialect_both_find_is_stated_once(tmp_path, page, values):
    assert values(extract(page(tmp_path / "page.xhtml", INLINE, body=BLOCK))) == ["inline"]


def test_the_catalog_overrides_a_function_unless_its_copy_fails(tmp_path, page, saying, values):
    (catalog := tmp_path / "catalog.tsv").write_text(f"url\tfile\n{INLINE}\tcopy.xsl\n")
    path, copy = page(tmp_path / "page.xhtml", INLINE, body=BLOCK), tmp_path / "copy.xsl"
    saying(copy, "copy")
    assert values(extract(path, only="grddl", catalog=catalog)) == ["copy"]
    copy.write_text("<broken")
    found = extract(path, only="grddl", catalog=catalog)
    assert (values(found), len(found.warnings)) == (["inline"], 1)
