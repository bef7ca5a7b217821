"""Whole pages: the article's examples, the hard cases, and real ones."""

import re
import tomllib
from pathlib import Path

import pytest
from pyoxigraph import Literal

from kakehashi.extract import extract
from kakehashi.extract.rdf.terms import abbreviate, expand
from kakehashi.extract.sources.decoding import decode
from kakehashi.extract.sources.formats import RDF_FORMATS

BASE = "http://example.org/dir/page.html"
CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))["case"]
OURS = ["head", "classes", "tables", "lists", "links"]


def facts(source, **options):
    """Each subject's statements, as "prefix:name=value", without the labels of labels."""
    if isinstance(source, str):
        source = source.encode()
    found = extract(source, base=BASE, only=OURS, **options)
    assert not found.warnings
    subjects = {}
    for subject, predicate, term in found.triples:
        if abbreviate(subject.value).startswith("<"):
            value = term.value if isinstance(term, Literal) else abbreviate(term.value)
            fact = f"{abbreviate(predicate.value)}={value}".replace(BASE, "")
            subjects.setdefault(subject.value.replace(BASE, ""), set()).add(fact)
    return subjects


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_hard_case_gives_its_records(case, tmp_path, reread):
    page = tmp_path / "page.html"
    page.write_bytes(case["html"].encode(case.get("encoding", "utf-8")))
    found = extract(page, base=BASE)
    stated = {(s, p.value, o.value) for s, p, o in found.triples}
    for record in case["records"]:
        wanted = [(expand(name), expand(value)) for name, value in record.items()]
        assert any(all((s, *pair) in stated for pair in wanted) for s, _, _ in stated), record
    for text in case.get("absent", ()):
        assert not any(text in o.value for _, _, o in found.triples if isinstance(o, Literal))
    for name, value in case.get("never", {}).items():
        assert (expand(name), value) not in {(p, o) for _, p, o in stated}
    assert set(reread(found.triples, "xml")) == set(found.graph)


def test_the_example_page_gives_the_articles_examples(example):
    found = facts(example)
    assert found["#c01"] == {
        "rdf:type=wn:Concert",
        "wn:conductor=<http://example.org/norrington/>",
        "wn:title=シュトゥットガルト放送響来日公演",
        "wn:date=2001-11-16",
    }
    assert found["http://example.org/norrington/"] == {"rdfs:label=ロジャー・ノリントン"}
    assert found["#b01"] == {"rdf:type=wn:Book", "dc:title=Whisky", "dc:date=1930"}
    assert found["#table-1-row-1"] == {
        "wn:title=The Original Scotch",
        "wn:author=Brander, Michael",
        "wn:place=London",
        "wn:year=1974",
    }
    assert found["#table-2-row-1"] > {
        "jp:書籍名=モルトウイスキー大全　改訂版",
        "jp:書籍コード=ISBN:409387364X",
        "wn:identifier=ISBN:409387364X",
    }
    assert found[""] == {
        "dc:title=演奏会とウイスキーの本",
        "wn:author=見本太郎",
        "dc:creator=見本太郎",
        "xhtml:next=<http://example.org/dir/detail.html>",
    }


def test_names_go_in_the_vocabulary_that_the_user_picks(example):
    assert facts(example, namespace="dc")["#c01"] > {"rdf:type=wn:Concert", "dc:date=2001-11-16"}
    page = '<p class="MusicEvent"><span class="startDate">2001</span>'
    assert facts(page, namespace="schema") == {
        "#item-1": {"rdf:type=schema:MusicEvent", "schema:startDate=2001"}
    }


@pytest.mark.parametrize(
    "name", ["Header", "MsoNormal", "Button", "MuiBox-root", "ProductCard", "本文"]
)
def test_a_styling_class_types_nothing(name):
    assert facts(f'<div class="{name}" id="a"><span class="title">x</span></div>') == {}


def test_typed_nodes_nest_and_may_be_japanese():
    page = """<div class="書籍"><span class="書名 red">門</span>
        <a rel="publisher nofollow" href="/p">P</a>
        <span class="author Person" id="n"><span class="name">漱石</span></span></div>"""
    found = facts(page)
    assert found["#item-1"] == {
        "rdf:type=jp:書籍",
        "jp:書名=門",
        "wn:author=<#n>",
        "wn:publisher=<http://example.org/p>",
    }
    assert found["#n"] > {"rdf:type=wn:Person", "wn:name=漱石"}
    assert "" not in found


def test_the_head_and_links_describe_the_page_without_its_plumbing():
    page = """<meta name=viewport content=x><meta name=keywords content="a, b">
        <meta name="DC.Date.Created" content=2001><link rel="alternate stylesheet" href=s.css>
        <body><a rel="license noopener" href="/l">CC</a><a rel=nofollow href=/x>x</a>"""
    assert facts(page)[""] == {
        "wn:keywords=a, b",
        "dcterms:created=2001",
        "xhtml:license=<http://example.org/l>",
    }


def test_a_reference_describes_what_it_links_to():
    page = """<dl><dt>[RDQL]<dd>A. Seaborne, <cite>RDQL</cite>, 2002-06-02;
        <a href="http://hp.example/q">http://hp.example/q</a></dl>
        <h2>参考文献</h2><ul><li><a href="http://b.example/">門</a></ul>
        <h2>Menu</h2><ul><li><a href="http://c.example/">Home</a></ul>"""
    found = facts(page)
    assert found["http://hp.example/q"] > {
        "rdfs:label=[RDQL]",
        "dc:title=RDQL",
        "dc:date=2002-06-02",
    }
    assert "dc:title=門" in found["http://b.example/"]
    assert "http://c.example/" not in found


def test_a_definition_list_that_repeats_its_terms_is_several_records():
    assert facts("<dl><dt>Name<dd>a<dt>Age<dd>1<dt>Name<dd>b<dt>Age<dd>2</dl>") == {
        "#list-1-row-1": {"wn:name=a", "wn:age=1"},
        "#list-1-row-2": {"wn:name=b", "wn:age=2"},
    }


def test_terms_and_definitions_need_no_end_tags():
    assert facts("<dl><dt>A<dt>B<dd>1<dd>2</dl>") == {
        "#list-1": {"wn:a=1", "wn:a=2", "wn:b=1", "wn:b=2"}
    }


def test_a_list_of_news_gives_no_properties():
    assert facts("<dl><dt>2020.01.05<dd>Opened<dt>2020年2月1日<dd>Closed</dl>") == {}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932", "euc_jp", "iso2022_jp"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_page_saved_another_way_gives_the_same_graph(example, encoding, line_end):
    text = example.read_text("utf-8").partition("\n")[2].replace("\n", line_end)
    text = re.sub(r"<(t[dh])>", r"<\1> &nbsp;", text)
    assert facts(text.encode(encoding)) == facts(example)
    assert facts(re.sub(r"</?\w+", lambda tag: tag[0].upper(), text).encode(encoding)) == facts(
        example
    )


def test_real_pages_extract_whole_and_parse_back(shared, reread):
    pages = sorted(shared.glob("pages/*/*.html"))
    assert pages
    for page in pages:
        found = extract(page, base=BASE, only=OURS)
        assert all(" hidden " in each for each in found.warnings)
        assert (
            "\ufffd" not in decode(page.read_bytes()).text or "\ufffd".encode() in page.read_bytes()
        )
        # rdflib is slow, so a long page has only the strictest syntax checked.
        for format in RDF_FORMATS if len(found.triples) < 400 else ["xml"]:
            assert set(reread(found.triples, format)) == set(found.graph), (page.name, format)
