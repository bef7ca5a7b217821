"""The article's examples. tests/extract/grddl has the machinery's tests, and the W3C's."""

import pytest

EXAMPLE_2 = """<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:h="http://www.w3.org/1999/xhtml" xmlns:wn="http://xmlns.com/wordnet/1.6/"
    xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <xsl:template match="h:p">
    <xsl:element name="{concat('wn:', @class)}">
      <xsl:attribute name="rdf:ID"><xsl:value-of select="@id"/></xsl:attribute>
      <xsl:for-each select="h:span">
        <xsl:element name="{concat('dc:', @class)}"><xsl:value-of select="."/></xsl:element>
      </xsl:for-each>
    </xsl:element>
  </xsl:template>
</xsl:stylesheet>"""
PAGE = """{prolog}<html xmlns="http://www.w3.org/1999/xhtml"><head{profile}><title>演奏会</title>{head}
</head><body><p class="Concert" id="c01"><span class="title">来日公演</span>が
<span class="date">2001-11-16</span>に行われた。</p><p class="Book"/></body></html>"""
EXAMPLE_3 = '<#c01> a wn:Concert; dc:title "来日公演"; dc:date "2001-11-16". [] a wn:Book.'
PROFILE = ' profile="http://www.w3.org/2003/g/data-view"'


@pytest.fixture
def stylesheet(tmp_path):
    path = tmp_path / "metastyle.xsl"
    path.write_text(EXAMPLE_2, "utf-8")
    return path


def test_example_2_gives_example_3_though_it_writes_only_a_fragment(declares, stylesheet):
    declares("grddl", PAGE.format(prolog="", profile="", head=""), EXAMPLE_3, xslt=stylesheet)


@pytest.mark.parametrize(
    ("prolog", "profile", "head"),
    [
        ('<?xml-stylesheet href="metastyle.xsl" type="text/xsl" media="meta"?>', "", ""),
        ("", PROFILE, '<link rel="transformation" href="metastyle.xsl"/>'),
    ],
    ids=["example 6", "example 13"],
)
def test_a_page_names_its_stylesheet(declares, stylesheet, prolog, profile, head):
    path = stylesheet.with_name("page.xhtml")
    path.write_text(PAGE.format(prolog=prolog, profile=profile, head=head), "utf-8")
    declares("grddl", path, EXAMPLE_3)


def test_example_14_works_offline(declares):
    head = """<link rel="transformation" href="http://www.w3.org/2000/06/dc-extract/dc-extract.xsl"/>
        <link rel="schema.DC" href="http://purl.org/DC/elements/1.0/"/>
        <link rel="schema.AC" href="http://example.org/terms#"/>
        <meta name="DC.Creator" content="見本太郎" xml:lang="ja"/>
        <meta name="AC.Email" content="m"/>
        <meta name="DC.Date.Modified" scheme="DCTERMS.W3CDTF" content="2004"/>
        <meta name="DC.Title.Main" content="T"/><meta name="keywords" content="no"/>
        <link rel="DCTERMS.isPartOf" href="./"/>"""
    declares(
        "grddl",
        PAGE.format(prolog="", profile=PROFILE, head=head),
        """<> dc:creator "見本太郎"@ja; ex:Email "m"; dcterms:modified "2004"^^dcterms:W3CDTF;
              dc:title "T"; dcterms:isPartOf <./>.""",
    )
