"""Tables read as a whole: their rows' type, their name column and their related things."""

import pytest
from rdflib import DCTERMS, RDF, SDO, Literal, Namespace, URIRef

from kakehashi import UsageError, enrich, map_labels, reason

BASE = "https://example.org/t"
ROW = URIRef(f"{BASE}#table-1-row-1")
EX = Namespace("https://example.org/zoo#")
FILMS = "Film,Director,Cast,Box office\nThe Weir,Ann Reed,Bo Lund,12.5\nThaw,Ida Moss,Ann Reed,4.1"
WORKS = """題名,著者,著者の生年月日,出版社
門,夏目漱石,1867-02-09,春陽堂
鼻,芥川龍之介,1892-03-01,新潮社"""
ZOO = """
@prefix : <https://example.org/zoo#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix oio: <http://www.geneontology.org/formats/oboInOwl#> .
:Animal a owl:Class . :Bird a owl:Class ; rdfs:subClassOf :Animal . :Enclosure a owl:Class .
:P1 a owl:DatatypeProperty ; rdfs:label "number of eggs laid" ; oio:hasExactSynonym "clutch" .
:wingspan a owl:DatatypeProperty ; rdfs:domain :Bird .
:habitat a owl:ObjectProperty . :caredForBy a owl:DatatypeProperty .
"""


@pytest.fixture
def read(tmp_path):
    def run(text, name="input.csv", **options):
        (tmp_path / name).write_text(text, "utf-8")
        return enrich(tmp_path / name, base=BASE, **options)

    return run


@pytest.fixture
def zoo(tmp_path):
    (tmp_path / "zoo.ttl").write_text(ZOO)
    return tmp_path / "zoo.ttl"


def row_type(result):
    return [each.name for each in result.row_types[0].mapping.terms if each.asserted]


@pytest.mark.parametrize(
    ("text", "expected", "name"),
    [
        (FILMS, SDO.Movie, "The Weir"),
        (
            "Rank,Mountain,Height (m),Range\n1,Snowdon,1085,Eryri\n2,Tryfan,917,Glyderau",
            SDO.Mountain,
            "Snowdon",
        ),
        ("Company,Founded,Employees\nAcme,1950,120\nInitech,1999,40", SDO.Organization, "Acme"),
        (
            "イベント名,開始日,会場\n夏祭り,2024-08-01,中央公園\n朗読会,2024-09-01,市民館",
            SDO.Event,
            "夏祭り",
        ),
        (
            "名称,住所,電話番号\n中央図書館,港区1-1,03-1234-5678\n北図書館,港区2-2,03-1234-9999",
            SDO.Place,
            "中央図書館",
        ),
        (
            "氏名,生年月日,所属\n山田太郎,1980-04-01,総務課\n佐藤花子,1985-06-02,企画課",
            SDO.Person,
            "山田太郎",
        ),
    ],
)
def test_the_rows_get_their_type_and_their_name(read, text, expected, name):
    graph = read(text).graph
    assert (ROW, RDF.type, expected) in graph
    assert list(graph.objects(ROW, SDO.name)) == [Literal(name)]


@pytest.mark.parametrize(
    "text",
    [
        "年度,総数,男,女\n2019,1200,580,620\n2020,1180,570,610\n2021,1150,560,590",
        "Month,Visitors,Sales,Change (%)\n2021-01,120,3400,1.2\n2021-02,90,2800,-3.5",
    ],
)
def test_statistics_get_no_type(read, text):
    assert row_type(read(text)) == []


def test_the_name_of_the_file_or_of_the_page_is_evidence(read):
    table = "Name,Address\nThe Alder,1 High Street\nBirch House,2 Mill Lane"
    page = (
        "<title>Hotels in Leeds</title><table><tr><th>Name<th>Address<tr><td>The Alder<td>1 High St"
    )
    assert row_type(read(table, "hotels.csv")) == ["schema:Hotel"]
    assert row_type(read(page, "index.html")) == ["schema:Hotel"]
    assert row_type(read(table)) != ["schema:Hotel"]


def test_explain_proves_a_type_down_to_its_evidence(read):
    proof = read(FILMS, "films.csv").explain("#table-1-row-1", "a", "schema:CreativeWork")
    assert "“films” names such things" in str(proof)


@pytest.mark.parametrize(
    "given", ["TVSeries", "tvseries", "schema:TVSeries", "1=TVSeries", str(SDO.TVSeries)]
)
def test_rows_overrides_the_guess(read, given):
    assert row_type(read(FILMS, rows=given)) == ["schema:TVSeries"]


def test_the_given_class_decides_the_columns(read):
    table = "Title,Year\nDean,1999\nProvost,2004"
    assert read(table, rows="Book").graph.value(ROW, SDO.name) == Literal("Dean")
    assert read(table, rows="Person").graph.value(ROW, SDO.jobTitle) == Literal("Dean")


def test_a_wrong_class_or_table_is_named(read):
    with pytest.raises(UsageError, match=r"no class 'Moovie'.*did you mean Movie"):
        read(FILMS, rows="Moovie")
    assert "'7'" in read(FILMS, rows="7=Book").extraction.warnings[0]


def test_a_mapping_files_class_row_overrides_the_guess(read, tmp_path):
    rows = "subject_label\tpredicate_id\tobject_id\nfilms\tskos:exactMatch\tschema:TVSeries\n"
    (tmp_path / "ours.tsv").write_text(rows)
    assert row_type(read(FILMS, "films.csv", mappings=tmp_path / "ours.tsv")) == ["schema:TVSeries"]


def test_a_column_about_the_author_goes_to_the_authors_own_node(read):
    result, author = read(WORKS), URIRef(f"{ROW}-author")
    graph, born = result.graph, result.mappings[2].terms[0]
    assert (born.via, born.as_json()["via"]) == (str(SDO.author), str(SDO.author))
    assert set(graph.objects(ROW, SDO.author)) == {Literal("夏目漱石"), author}
    assert graph.value(author, SDO.name) == Literal("夏目漱石")
    assert graph.value(author, SDO.birthDate) == Literal("1867-02-09")
    assert (author, RDF.type, SDO.Person) in graph
    assert graph.value(ROW, SDO.birthDate) is None


def test_no_other_page_can_give_an_event_its_venues_address(read):
    events = read("イベント名,開催日,会場,住所\n夏祭り,2024-08-01,中央公園,東京都港区1-1").graph
    places = enrich("<table><tr><th>施設名<th>住所<tr><td>北図書館<td>東京都港区2-2".encode()).graph
    merged = reason(events + places)
    assert merged.value(ROW, SDO.address) is None
    assert merged.value(URIRef(f"{ROW}-location"), SDO.address) == Literal("東京都港区1-1")


@pytest.mark.parametrize(
    ("heading", "term"),
    [
        ("dcterms:title", "dcterms:title"),
        ("dc.date.issued", "dcterms:issued"),
        ("dc.publisher[ja]", "dcterms:publisher"),
        ("dc.contributor.author", "schema:author"),
        ("http://purl.org/dc/terms/spatial", "dcterms:spatial"),
        ("schema:award", "schema:award"),
        ("bibo:isbn", "schema:isbn"),
        ("基本情報 / 出版社", "dcterms:publisher"),
        ("Dimensions.Height", "schema:height"),
        ("location.city", "schema:addressLocality"),
        ("citation_publication_date", "dcterms:issued"),
        ("og:description", "schema:description"),
    ],
)
def test_a_heading_may_be_a_term_a_path_or_a_tag(heading, term):
    assert term in [each.name for each in map_labels(heading)[0].terms if each.asserted]


@pytest.mark.parametrize("tag", ["og:image:width", "citation_author_institution"])
def test_a_tag_about_something_else_has_no_term(tag):
    assert map_labels(tag)[0].terms == ()


def test_open_graph_in_a_name_attribute_is_read():
    graph = enrich(b'<html><head><meta name="og:title" content="Moss">', base=BASE).graph
    assert graph.value(URIRef(BASE), DCTERMS.title) == Literal("Moss")


def test_a_users_vocabulary_gives_the_class_and_its_synonyms_count(read, zoo):
    result = read("Species,Wingspan,Clutch\nWren,15,6\nRobin,21,5", "birds.csv", vocab=zoo)
    assert (ROW, RDF.type, EX.Animal) in result.graph
    assert result.graph.value(ROW, EX.P1) == Literal("6")
    assert result.mappings[2].terms[0].name == f"number of eggs laid ({EX.P1})"


def test_text_for_an_object_property_gets_a_warning(read, zoo):
    [warning] = read("Bird,Habitat\nWren,Hedges\nRobin,Gardens", vocab=zoo).extraction.warnings
    assert "object property" in warning
    assert "Habitat" in warning


def test_a_reviewed_mapping_is_a_precedent_for_a_similar_heading(zoo, tmp_path):
    rows = f"subject_label\tpredicate_id\tobject_id\nKeeper\tskos:exactMatch\t{EX.caredForBy}\n"
    (tmp_path / "ours.tsv").write_text(rows)
    assert not any(each.asserted for each in map_labels("Keepers", vocab=zoo)[0].terms)
    for heading in ("Keepers", "Keeper name"):
        best = map_labels(heading, vocab=zoo, mappings=tmp_path / "ours.tsv")[0].terms[0]
        assert (best.iri, best.asserted) == (str(EX.caredForBy), True)
        assert "your mappings" in " ".join(best.evidence)


def test_the_class_and_the_term_choose_the_sense(read):
    born = read("氏名,生年\n山田太郎,1950\n佐藤花子,1962").mappings[1]
    subject = read("書名,著者,件名\n門,夏目漱石,小説\n鼻,芥川龍之介,短編").mappings[2]
    assert "birth" in born.synsets[0].name
    assert {"subject", "topic"} & set(subject.synsets[0].name.replace(",", "").split())


def test_an_unlikely_term_is_not_even_related():
    assert [each for each in map_labels("方向")[0].terms if each.link != "none"] == []


@pytest.mark.parametrize("title", ["1984", "Mon"])
def test_a_title_may_look_like_anything(read, title):
    assert read(f"Title,Author\n{title},Ann Reed").graph.value(ROW, DCTERMS.title) == Literal(title)
