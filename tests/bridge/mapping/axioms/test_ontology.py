import itertools

import pytest
from rdflib import DC, DCTERMS, OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef

from kakehashi import UsageError, ontology, reason
from kakehashi.lexicon import Lexicon

JP = Namespace("https://w3id.org/kakehashi/jp/")
KH = Namespace("https://w3id.org/kakehashi/terms#")
WRITER = URIRef("http://wordnet-rdf.princeton.edu/pwn30/10794014-n")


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


def test_an_english_word_is_refused():
    with pytest.raises(UsageError, match="no kana or kanji"):
        ontology("author")


def test_every_entity_is_declared_as_one_kind(example):
    graph = ontology(["絵本作家", "タイトル", "関連", "種類"], sources=[example])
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
