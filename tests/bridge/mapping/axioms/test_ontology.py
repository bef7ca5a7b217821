import itertools
from xml.etree import ElementTree

import pytest
from rdflib import DC, DCTERMS, OWL, RDF, RDFS, SDO, SKOS, Graph, Literal, Namespace, URIRef

from kakehashi import UsageError, enrich, ontology, reason
from kakehashi.data import FOLDER, knowledge
from kakehashi.lexicon import Lexicon

JP = Namespace("https://w3id.org/kakehashi/jp/")
KH = Namespace("https://w3id.org/kakehashi/terms#")
WRITER = URIRef("http://wordnet-rdf.princeton.edu/pwn30/10794014-n")
SHELTERS = """名称,名称_カナ,住所,電話番号,想定収容人数
中央公民館,チュウオウコウミンカン,東京都港区芝1-1-1,03-1111-2222,300
北小学校,キタショウガッコウ,東京都港区芝2-1-1,03-1111-2223,500
"""
BOOKS = "タイトル,著者,出版社,著者生年\nこころ,夏目漱石,岩波書店,1867\n鼻,芥川龍之介,春陽堂,1892\n"


@pytest.fixture
def tables(tmp_path):
    (tmp_path / "指定避難所一覧.csv").write_text(SHELTERS, "utf-8")
    (tmp_path / "data.csv").write_text(BOOKS, "utf-8")
    return [tmp_path / "指定避難所一覧.csv", tmp_path / "data.csv"]


def synset(name):
    return URIRef(Lexicon.open().named(name).iri)


def test_a_kind_of_row_is_a_class_under_its_synset_and_its_schema_org_class(tables):
    graph = ontology(sources=tables)
    assert set(graph.objects(JP.図書, RDFS.subClassOf)) == {SDO.Book, synset("book.n.01")}
    assert (JP.指定避難所, RDFS.subClassOf, JP.避難所) in graph
    above = set(graph.objects(JP.避難所, RDFS.subClassOf))
    assert above == {SDO.CivicStructure, synset("shelter.n.01")}
    assert graph.value(JP.図書, RDF.type) == OWL.Class


def test_a_heading_is_a_property_of_its_class_as_it_is_read_there(tables):
    graph = ontology(sources=tables)
    assert graph.value(JP.住所, SDO.domainIncludes) == JP.指定避難所
    assert graph.value(JP.住所, SKOS.definition).startswith("the place where a person")
    assert str(graph.value(JP.名称_カナ, KH.reading)) == "めいしょうカナ"
    readings = graph.subjects(RDFS.subPropertyOf, JP.タイトル)
    assert any((each, RDFS.subPropertyOf, DCTERMS.title) in graph for each in readings)


def test_a_heading_about_a_related_thing_is_not_put_under_its_term(tables):
    graph = ontology(sources=tables)
    assert not list(graph.subjects(RDFS.subPropertyOf, SDO.birthDate))


def test_rows_get_the_class_that_their_caption_names_and_no_other(tables):
    closed = reason(enrich(tables[0]).graph + ontology(sources=tables))
    assert len(set(closed.subjects(RDF.type, JP.避難所))) == 2
    # Another data.csv may hold anything, so its rows' class is not put under jp:図書.
    assert not list(ontology(sources=tables).subjects(RDFS.subClassOf, JP.図書))


def test_a_word_may_be_both_a_class_and_a_heading(tables):
    kinds = set(ontology("図書", sources=tables).objects(JP.図書, RDF.type))
    assert kinds == {OWL.Class, OWL.AnnotationProperty}


def test_the_order_of_the_inputs_changes_nothing(cli, tables):
    one, other = (
        cli("ontology", "--from", first, "--from", second).stdout
        for first, second in (tables, tables[::-1])
    )
    assert one == other != ""


def test_the_diagram_has_each_class_and_keeps_a_heading_as_text(cli, tables, tmp_path):
    books = "タイトル,著者,<b>出版社&,ISBN\nこころ,夏目漱石,岩波書店,9784003101117\n"
    tables[1].write_text(books, "utf-8")
    cli("ontology", "--from", tables[1], "--diagram", tmp_path / "jp.svg")
    texts = list(ElementTree.parse(tmp_path / "jp.svg").getroot().itertext())
    assert {"図書", "schema:Book", "WordNet: book", "schema:author", "<b>出版社&"} <= set(texts)


def test_every_built_in_word_for_a_class_is_for_a_class():
    terms = Lexicon.open().vocabulary("schema").terms
    assert [name for name in knowledge("class-words") if f"{SDO}{name}" not in terms] == []


def test_a_term_has_its_reading_its_sourced_links_and_its_axioms():
    graph = ontology(["著者", "出版"])
    assert str(graph.value(JP.著者, KH.reading)) == "ちょしゃ"
    for link in (DC.relation, KH.edictSense, KH.wnjaSense):
        assert (JP.著者, link, WRITER) in graph
    assert (JP.著者, RDFS.subPropertyOf, DCTERMS.creator) in graph
    assert (JP.出版, SKOS.altLabel, Literal("出板", lang="ja")) in graph


def test_a_compound_has_its_head():
    graph = ontology("絵本作家")
    assert graph.value(JP.絵本作家, KH["head"]) == JP.作家
    assert graph.value(JP.絵本作家, KH.headSense) == WRITER
    assert str(graph.value(JP.絵本作家, KH.reading)) == "えほんさっか"


def test_an_ambiguous_word_gets_no_direct_axiom():
    assert not list(ontology("タイトル").objects(JP.タイトル, RDFS.subPropertyOf))


def test_the_header_has_the_version_and_the_credits():
    graph, name = ontology("著者"), URIRef(JP)
    assert Lexicon.open().version in graph.value(name, OWL.versionInfo)
    assert "by-sa" in graph.value(name, DCTERMS.license)
    assert "NICT" in " ".join(graph.objects(name, DCTERMS.rights))


def test_pages_give_their_japanese_labels_in_a_namespace_of_ones_own(example):
    graph = ontology(sources=[example], jp_namespace="https://example.org/ja/")
    assert (URIRef("https://example.org/ja/著者"), DC.relation, WRITER) in graph
    assert not any(subject.startswith(JP) for subject in graph.subjects())


def test_equal_input_gives_equal_bytes(cli):
    assert cli("ontology", "著者", "書名").stdout == cli("ontology", "書名", "著者", "書名").stdout


def test_all_covers_the_lexicons_nouns_and_is_consistent(cli, monkeypatch):
    sample = list(itertools.islice(sorted(Lexicon.open().headwords()), 0, None, 800))
    monkeypatch.setattr(Lexicon, "headwords", lambda self: iter(sample))
    graph = Graph().parse(data=cli("ontology", "--all", "-f", "xml").stdout, format="xml")
    assert len(set(graph.subjects(DC.relation))) > 0.75 * len(sample)
    assert len(reason(graph)) > len(graph)


def test_the_example_tables_give_their_kinds_of_row():
    graph = ontology(sources=sorted((FOLDER / "examples" / "tables").iterdir()))
    assert set(graph.objects(JP.住所, SDO.domainIncludes)) == {JP.避難所, JP.駐車場}
    assert set(graph.objects(JP.作品, RDFS.subClassOf)) == {SDO.CreativeWork, synset("work.n.02")}


def test_a_heading_has_the_reading_that_headings_have():
    graph = ontology(sources=["和名,市場コード\nスズメ,1\nカラス,2\n".encode()])
    readings = [str(graph.value(JP[word], KH.reading)) for word in ("和名", "市場コード")]
    assert readings == ["わめい", "しじょうコード"]


def test_every_reading_for_headings_is_one_of_edicts():
    entry, readings = Lexicon.open().entry, knowledge("heading-readings")
    assert [word for word, kana in readings.items() if kana not in entry(word).readings[1:]] == []


def test_a_class_of_bodies_does_not_lie_under_a_state(tmp_path):
    (tmp_path / "所属一覧.csv").write_text("所属名,電話番号\n総務課,087-839-0001\n", "utf-8")
    graph = ontology(sources=[tmp_path / "所属一覧.csv"])
    above = set(graph.objects(JP.所属, RDFS.subClassOf))
    assert above and synset("affiliation.n.01") not in above


def test_an_english_word_is_refused():
    with pytest.raises(UsageError, match="no kana or kanji"):
        ontology("author")


def test_every_entity_is_declared_as_one_kind(example, tables):
    graph = ontology(["絵本作家", "タイトル", "関連", "種類"], sources=[example, *tables])
    body = [triple for triple in graph if triple[0] != URIRef(JP)]
    terms = {term for triple in body for term in triple} | set(graph.predicates())
    built_in = (str(RDF), str(RDFS), str(OWL))
    for term in (t for t in terms if isinstance(t, URIRef) and not str(t).startswith(built_in)):
        assert list(graph.objects(term, RDF.type)) in ([OWL.Class], [OWL.AnnotationProperty]), term
    for link, kind in ((RDFS.subClassOf, OWL.Class), (RDFS.subPropertyOf, OWL.AnnotationProperty)):
        assert {graph.value(term, RDF.type) for term in graph.subjects(link)} == {kind}


def test_a_publisher_chooses_the_header_and_the_namespace_of_senses(cli):
    header = ["--title", "蔵書の語彙", "--creator", "架空図書館", "--version", "1.0"]
    done = cli(
        "ontology", "タイトル", "名前", *header, "--sense-namespace", "https://example.org/s/"
    )
    graph, name = Graph().parse(data=done.stdout), URIRef(JP)
    assert graph.value(name, DCTERMS.title) == Literal("蔵書の語彙", lang="ja")
    assert graph.value(name, DCTERMS.creator) == Literal("架空図書館")
    assert graph.value(name, OWL.versionIRI) == JP["1.0"]
    assert any(subject.startswith("https://example.org/s/") for subject in graph.subjects())
    assert "w3id.org/kakehashi/sense" not in done.stdout
