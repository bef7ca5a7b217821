import pytest

from kakehashi.extract import extract

ONTOLOGY = """<ONTOLOGY ID="books" VERSION="1.0">
    <USE-ONTOLOGY ID="base-ontology" VERSION="1.0" PREFIX="base">
    <DEF-CATEGORY NAME="Work" ISA="base.SHOEEntity">
    <DEF-CATEGORY NAME="Book" ISA="Work" SHORT="book">
    <DEF-RELATION NAME="cites" DESCRIPTION="Quotes.">
      <DEF-ARG POS="1" TYPE="Work"><DEF-ARG POS="2" TYPE="Work"></DEF-RELATION>
    <DEF-RELATION NAME="pages">
      <DEF-ARG POS=FROM TYPE="Book"><DEF-ARG POS=TO TYPE=".NUMBER"></DEF-RELATION>
    <DEF-RELATION NAME="url">
      <DEF-ARG POS=1 TYPE="Book"><DEF-ARG POS=2 TYPE=".STRING"></DEF-RELATION>
    <DEF-CONSTANT NAME="Bible" CATEGORY="Book">{}</ONTOLOGY>"""
BASE_ONTOLOGY = "http://www.cs.umd.edu/projects/plus/SHOE/onts/base1.0.html"


def instance(claims):
    return f"""<html><body><INSTANCE KEY="b1">
        <USE-ONTOLOGY ID="books" VERSION="1.0" PREFIX="b" URL="http://example.org/terms">
        {claims}</INSTANCE>"""


def relation(name, value):
    return f'<RELATION NAME="b.{name}"><ARG POS=TO VALUE="{value}"></RELATION>'


@pytest.mark.parametrize(
    ("claims", "expected"),
    [
        (
            '<CATEGORY NAME="b.Book"><CATEGORY NAME="b.Work" FOR="b2">',
            "<b1> a ex:Book. <b2> a ex:Work.",
        ),
        (
            relation("title", "本") + relation("cites", "http://example.org/x"),
            '<b1> ex:title "本"; ex:cites </x>.',
        ),
        (
            '<RELATION NAME="b.cites"><ARG POS=1 VALUE="!b.Bible"><ARG POS=2 VALUE=me></RELATION>',
            "ex:Bible ex:cites <b1>.",
        ),
        (
            '<RELATION NAME="b.sold"><ARG POS=1 VALUE=me>'
            "<ARG POS=2 VALUE=A><ARG POS=3 VALUE=B></RELATION>",
            '[] a ex:sold; rdf:_1 <b1>; rdf:_2 "A"; rdf:_3 "B".',
        ),
        (
            '<INSTANCE KEY="#c"><CATEGORY NAME="b.Work"></INSTANCE><CATEGORY NAME="b.Book">',
            "<#c> a ex:Work. <b1> a ex:Book.",
        ),
    ],
)
def test_an_instance_makes_its_claims(declares, claims, expected):
    declares("shoe", instance(claims), expected)


def test_the_ontology_gives_types_and_chained_prefixes(declares, tmp_path):
    (tmp_path / "o.html").write_text("<html><body>" + ONTOLOGY.format(""))
    (catalog := tmp_path / "c.tsv").write_text("url\tfile\nhttp://example.org/terms\to.html\n")
    claims = relation("pages", "12") + relation("cites", "b2") + relation("url", "http://x/")
    expected = f'<b1> ex:pages 12; ex:cites <b2>; ex:url "http://x/"; a <{BASE_ONTOLOGY}#Entity>.'
    declares(
        "shoe", instance(claims + '<CATEGORY NAME="b.base.Entity">'), expected, catalog=catalog
    )


@pytest.mark.parametrize("name", ["x.Book", "b.base.Entity", ""])
def test_a_name_that_cannot_be_resolved_loses_only_its_claim(declares, name):
    claims = f'<CATEGORY NAME="{name}"><CATEGORY NAME="b.Book">'
    declares("shoe", instance(claims), "<b1> a ex:Book.", warnings=1)


def test_an_ontology_becomes_rdf_schema(declares):
    expected = f"""<> a owl:Ontology; rdfs:label "books"; owl:versionInfo "1.0";
            owl:imports <{BASE_ONTOLOGY}>.
        <#Work> a rdfs:Class; rdfs:label "Work"; rdfs:subClassOf <{BASE_ONTOLOGY}#SHOEEntity>.
        <#Book> a rdfs:Class; rdfs:label "book"; rdfs:subClassOf <#Work>.
        <#cites> a rdf:Property; rdfs:label "cites"; rdfs:comment "Quotes.";
            rdfs:domain <#Work>; rdfs:range <#Work>.
        <#pages> a rdf:Property; rdfs:label "pages"; rdfs:domain <#Book>.
        <#url> a rdf:Property; rdfs:label "url"; rdfs:domain <#Book>.
        <#Bible> a <#Book>; rdfs:label "Bible". <#Opus> owl:sameAs <#Work>."""
    declares(
        "shoe", "<html><body>" + ONTOLOGY.format('<DEF-RENAME FROM="Work" TO="Opus">'), expected
    )


def test_an_inference_becomes_a_swrl_rule_and_claims_nothing():
    rule = """<DEF-INFERENCE><INF-IF>
        <RELATION NAME="pages"><ARG POS=1 VALUE=x USAGE=VAR><ARG POS=2 VALUE=n USAGE=VAR></RELATION>
        <COMPARISON OP="greaterThan"><ARG POS=1 VALUE=n USAGE=VAR><ARG POS=2 VALUE=48></COMPARISON>
        </INF-IF><INF-THEN><CATEGORY NAME="Book" FOR=X USAGE=VAR></INF-THEN></DEF-INFERENCE>"""
    found = extract(f"<html><body>{ONTOLOGY.format(rule)}".encode(), only="shoe")
    assert found.graph.query(
        """PREFIX swrl: <http://www.w3.org/2003/11/swrl#> ASK { [] a swrl:Imp;
            swrl:body ([swrl:argument1 ?x; swrl:argument2 ?n] [swrl:arguments (?n 48)]);
            swrl:head ([a swrl:ClassAtom; swrl:argument1 ?x]). ?x a swrl:Variable }"""
    ).askAnswer


def test_the_xml_form_is_read(declares):
    page = """<shoe xmlns="http://www.cs.umd.edu/projects/plus/SHOE/" version="1.0">
        <instance key="b1">
        <use-ontology id="books" version="1.0" prefix="b" url="http://example.org/terms"/>
        <category name="b.Book"/></instance></shoe>"""
    declares("shoe", page, "<b1> a ex:Book.")
