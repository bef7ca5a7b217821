import pytest

from kakehashi.extract import extract
from kakehashi.extract.rdf.terms import RDF

EX = 'vocab="http://example.org/terms#"'
USES = "<> <http://www.w3.org/ns/rdfa#usesVocabulary> ex: ."


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            f'<div {EX} typeof="Book" resource="#b"><p><span property="name">A <b>B</b></span>'
            '<a property="url" href="a b">.</a>'
            '<p property="by" typeof="Person"><i property="著者">土屋',
            f'{USES} <#b> a ex:Book; ex:name "A B"; ex:url <a%20b>; '
            'ex:by [a ex:Person; ex:著者 "土屋"].',
        ),
        (
            '<div rel="foaf:knows"><p><a href="x">X</a><img src="y"></div>',
            "<> foaf:knows <x>, <y>.",
        ),
        (
            '<p about="a.png"><a rel="license nofollow" href="cc">.</a>',
            "<a.png> xhtml:license <cc>.",
        ),
        (
            '<p prefix="e: http://example.org/terms#" property="e:n" lang="ja_JP">本',
            '<> ex:n "本"@ja-jp.',
        ),
        ('<i property="dc:n" datatype="xsd:integer">01</i>', '<> dcterms:n "01"^^xsd:integer.'),
        (
            '<time property="dc:date" datetime="2001-11-16T10:00:00Z">.</time>',
            '<> dcterms:date "2001-11-16T10:00:00Z"^^xsd:dateTime.',
        ),
        (
            '<i property="dc:a" inlist>1</i><i property="dc:a" inlist>2</i>',
            '<> dcterms:a ("1" "2").',
        ),
        (
            '<p typeof="foaf:Person"><link property="rdfa:copy" href="#p"></p>'
            '<p resource="#p" typeof="rdfa:Pattern"><i property="foaf:name">B</i></p>',
            '[] a foaf:Person; foaf:name "B".',
        ),
        (
            '<nav role="navigation"><a rel="next" href="2" property="foaf:page">.</a>',
            "<> foaf:page <2>.",
        ),
        ('<p about="http://[x" property="dc:a">1</p><p property="dc:b">2', '<> dcterms:b "2".'),
        ('<p property="dc:a" datatype="rdf:HTML">&lt;<br>b', '<> dcterms:a "&lt;<br>b"^^rdf:HTML.'),
        ('<img property="foaf:img" src="data:,x"><script>var property="x"</script>', ""),
    ],
)
def test_rdfa_is_read_as_specified(declares, body, expected):
    declares("rdfa", f"<html><body>{body}", expected)


@pytest.mark.parametrize(
    "start",
    [
        '<html version="XHTML+RDFa 1.0">',
        '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML+RDFa 1.0//EN" "">',
    ],
)
def test_a_page_of_rdfa_1_0_keeps_its_meaning(declares, start):
    body = """<a href="t" typeof="skos:Concept" property="skos:prefLabel">Tag</a>
        <img src="i" rel="license" resource="cc">
        <a typeof="foaf:Person" rel="foaf:page" href="p"></a>"""
    expected = """<t> a skos:Concept; skos:prefLabel "Tag". <i> xhtml:license <cc>.
        [] a foaf:Person; foaf:page <p>."""
    declares("rdfa", f"{start}<body>{body}", expected)


def test_xml_declares_prefixes_with_xmlns(declares):
    page = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="http://example.org/terms#">
        <desc property="e:n">N</desc></svg>"""
    declares("rdfa", page, '<> ex:n "N".')


def test_a_value_that_does_not_fit_its_datatype_is_kept_quietly(declares, caplog):
    declares(
        "rdfa",
        '<p property="dc:date" datatype="xsd:date">昨日',
        '<> dcterms:date "昨日"^^xsd:date.',
    )
    assert caplog.records == []


@pytest.mark.parametrize(
    "root",
    [
        "<html>",
        '<html lang="ja" prefix="og: https://ogp.me/ns#">',
        '<html xmlns:fb="http://example.org/fb#">',
    ],
)
def test_open_graph_alone_is_read_as_pyrdfa_reads_it(root):
    head = f"""{root}<head><base href="/b/"><meta property="og:title" content=" 本 ">
        <meta property="article:author fb:admins" content="B">
        <meta property="twitter:card" content="c">"""
    alone, among_others = (
        extract(page.encode(), base="http://example.org/", only="rdfa").triples
        for page in (head, head + '<body><p about="#x">')
    )
    assert len(alone) == 4
    assert alone == among_others


def test_a_real_page_gives_the_same_triples_each_time(shared):
    page = shared / "pages" / "en-any23-rdfa" / "drupal-test-frontpage.html"
    first, second = (extract(page, only="rdfa") for _ in range(2))
    assert first.triples == second.triples
    assert "http://rdfs.org/sioc/ns#has_creator" in {p.value for _, p, _ in first.triples}


XHTML = 'xmlns="http://www.w3.org/1999/xhtml"'
IN_HTML_AND_XHTML = pytest.mark.parametrize("root", ["html", f"html {XHTML}"])


@IN_HTML_AND_XHTML
@pytest.mark.parametrize(
    ("attributes", "value"),
    [
        ('datatype="e:XMLLiteral"', '"H2O"^^ex:XMLLiteral'),
        ('datatype="e:myHTML"', '"H2O"^^ex:myHTML'),
        (f'datatype="r:HTML" prefix="r: {RDF}"', '"H<sub>2</sub>O"^^rdf:HTML'),
        (f'datatype="{RDF}HTML"', '"H<sub>2</sub>O"^^rdf:HTML'),
        ('xml:lang="fr" lang="en"', '"H2O"@fr'),
        ('lang="en" xml:lang="fr"', '"H2O"@fr'),
        ('lang="en" xml:lang=""', '"H2O"'),
        ('xmlns:content="http://example.org/c#" content="water"', '"water"'),
    ],
)
def test_a_value_follows_its_datatypes_iri_and_xml_lang(declares, root, attributes, value):
    body = f'<p property="e:n" {attributes}>H<sub>2</sub>O</p>'
    page = f'<{root} prefix="e: http://example.org/terms#"><body>{body}</body></html>'
    declares("rdfa", page, f"<> ex:n {value}.")


@IN_HTML_AND_XHTML
def test_an_xml_literal_declares_the_namespaces_in_scope(declares, root):
    page = f"""<{root} xmlns:e="http://example.org/terms#"><body prefix="f: urn:f:">
        <p property="e:n" datatype="rdf:XMLLiteral">&lt;<b id="a">B<i>I</i></b>.<br/></p>
        </body></html>"""
    scope = f'{XHTML} xmlns:e="http://example.org/terms#" xmlns:f="urn:f:"'
    value = f'&lt;<b id="a" {scope}>B<i>I</i></b>.<br {scope}/>'
    declares("rdfa", page, f"<> ex:n '{value}'^^rdf:XMLLiteral.")


@IN_HTML_AND_XHTML
@pytest.mark.parametrize("body", ["", '<p about="#x"></p>'])
def test_a_relative_prefix_is_relative_to_the_document_and_not_to_its_base(declares, root, body):
    page = f"""<{root} prefix="a: terms/a#" xmlns:b="../b/"><head><base href="http://example.com/"/>
        <meta property="a:p b:p" content="v"/></head><body>{body}</body></html>"""
    declares("rdfa", page, '<http://example.com/> <terms/a#p> "v"; <../b/p> "v".')
