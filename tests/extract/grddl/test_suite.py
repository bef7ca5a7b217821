"""The W3C's GRDDL tests, with stylesheets of our own that do what theirs do."""

import csv
import logging

import pytest
from rdflib import Graph
from rdflib.compare import isomorphic

from kakehashi.extract import extract
from kakehashi.extract.sources.source import Source

TD = "http://www.w3.org/2001/sw/grddl-wg/td/"
INLINE = "http://www.w3.org/2003/g/inline-rdf.xsl"
TITLE = '<dc:title><xsl:value-of select="//h:title"/></dc:title>'
ALBUM = """rdf:about="{//h:link[@rel='alternate']/@href}" """
PAGE_TITLE = f'<rdf:Description rdf:about="">{TITLE}</rdf:Description>'

STYLESHEETS = {
    **{n: f'<rdf:Description rdf:value="{n}"/>' for n in ("one", "two", "three", "four")},
    "simpleTransform.xsl": PAGE_TITLE,
    "inline.xsl": PAGE_TITLE,
    "baseURI.xsl": f"""{PAGE_TITLE}
        <StyleSheet xmlns="http://example.org/test#" rdf:about="baseURI.xsl"/>""",
    "glean_title.xsl": f"<rdf:Description {ALBUM}>{TITLE}</rdf:Description>",
    "sq1t.xsl": '<rdf:Description rdf:about="" dc:description="an sq1 document"/>',
    "base/whichdir.xsl": """<rdf:Description rdf:about="" xmlns:s="http://www.w3.org/2000/01/rdf-schema#"
        s:comment="Transformed by stylesheet from /2001/sw/grddl-wg/td/base/"/>""",
    "foaf2con.xsl": """<xsl:for-each select="//foaf:Agent/@rdf:about">
        <SocialEntity xmlns="http://www.w3.org/2000/10/swap/pim/contact#" rdf:about="{.}"/>
        </xsl:for-each>""",
    "getAuthor.xsl": f"""<xsl:for-each select="//h:a[@rel='maker']"><rdf:Description {ALBUM}>
          <foaf:maker><foaf:Agent rdf:about="{{@href}}" foaf:name="{{.}}"/></foaf:maker>
        </rdf:Description></xsl:for-each>
        <xsl:for-each select="//h:a[@rel='homepage']/@href"><rdf:Description rdf:about="">
          <dc:creator rdf:parseType="Resource"><foaf:homepage rdf:resource="{{.}}"/></dc:creator>
        </rdf:Description></xsl:for-each>""",
}
TRANSFORMATIONS = {
    "base-param": "baseURI.xsl",
    "four-transforms": "one two three four",
    "grddlonrdf": "foaf2con.xsl",
    "html-and-transformation-attr": "one two",
    **dict.fromkeys(("htmlbase2", "htmlbase4", "xmlbase2", "xmlbase4"), "base/whichdir.xsl"),
    "inline": "inline.xsl",
    **{f"inline-rdf{n}": INLINE for n in (1, 2, 3, 4, 5, 6, 8, 9, 10)},
    "loop": "http://www.w3.org/2003/g/embeddedRDF.xsl sq1t.xsl",
    "sq2": "sq1t.xsl",
    "three-transforms": "one two three",
    "title_author": "glean_title.xsl getAuthor.xsl",
    "two-transforms": "one two",
    "xhtmlWithGrddlEnabledProfile": "simpleTransform.xsl",
    "xhtmlWithGrddlEnabledProfileAndADisabledInBodyTransform": "simpleTransform.xsl",
    "xhtmlWithGrddlEnabledProfileAndInBodyTransform": "simpleTransform.xsl getAuthor.xsl",
    "xhtmlWithGrddlProfile": "simpleTransform.xsl",
    "xhtmlWithGrddlTransformationInBody": "simpleTransform.xsl",
    "xhtmlWithMoreThanOneGrddlTransformation": "simpleTransform.xsl getAuthor.xsl",
    "xhtmlWithMoreThanOneProfile": "simpleTransform.xsl getAuthor.xsl",
}


def rows(path):
    return list(csv.reader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"))[1:]


@pytest.fixture(scope="module")
def suite(shared):
    return shared / "suites" / "grddl"


@pytest.fixture(scope="module")
def files(suite, stylesheet, tmp_path_factory):
    folder = tmp_path_factory.mktemp("stylesheets")
    ours = {TD + name: stylesheet(folder / name, body) for name, body in STYLESHEETS.items()}
    return {url: suite / file for url, file in rows(suite / "catalog.tsv")} | ours


def test_every_test_of_the_suite_is_listed(suite):
    assert {name for name, *_ in rows(suite / "tests.tsv")} == set(TRANSFORMATIONS)


@pytest.mark.parametrize("name", TRANSFORMATIONS)
def test_the_right_transformations_give_the_expected_graph(name, suite, files, tmp_path, caplog):
    catalog = tmp_path / "catalog.tsv"
    catalog.write_text("url\tfile\n" + "".join(f"{u}\t{f}\n" for u, f in files.items()), "utf-8")
    url, expected = next(row[1:] for row in rows(suite / "tests.tsv") if row[0] == name)
    url = dict(rows(suite / "redirects.tsv")).get(url, url)

    with caplog.at_level(logging.INFO, "kakehashi"):
        source = Source(url, files[url].read_bytes(), url)
        found = extract(source, only="grddl", catalog=catalog)

    prefix = f"{url}: applying the transformation "
    applied = [m.removeprefix(prefix) for m in caplog.messages if m.startswith(prefix)]
    assert sorted(t.removeprefix(TD) for t in applied) == sorted(TRANSFORMATIONS[name].split())
    # Language tags ignore case, but rdflib's comparison does not.
    text = files[expected].read_bytes().replace(b"en-US", b"en-us")
    wanted = Graph().parse(data=text, format="xml", publicID=url)
    assert isomorphic(found.graph, wanted)
