import os
import re
import subprocess
import sys

import pytest
from rdflib import DC, DCTERMS, OWL, RDF, RDFS, SDO, Dataset, Graph, Literal, Namespace, URIRef

import kakehashi
from kakehashi import enrich, reason

BASE = "http://example.org/page"
WN = Namespace("http://xmlns.com/wordnet/1.6/")
JP = Namespace("https://w3id.org/kakehashi/jp/")
EX = Namespace("http://example.org/terms#")
BOOKS = b"<table><tr><th>Title<th>Author<tr><td>Kokoro<td>Soseki</table>"
STAFF = b"<table><tr><th>Name<th>Title<tr><td>Ann Lee<td>Head Librarian</table>"


def values(graph, predicate):
    return {str(value) for value in graph.objects(None, predicate)}


@pytest.mark.parametrize("engine", ["native", "owlrl"])
@pytest.mark.parametrize("keep_cols", [True, False])
def test_english_and_japanese_rows_answer_in_dublin_core(example, engine, keep_cols):
    page = example.read_bytes()
    graph = enrich(
        page if keep_cols else re.sub(rb"<col .*/>", b"", page), base=BASE, engine=engine
    ).graph
    rows = {row for row in graph.subjects() if "-row-" in row}
    japanese = set(graph.subjects(JP.著者))
    assert (len(rows), len(japanese)) == (8, 6)
    for term in (DC.title, DC.creator, DC.date):
        assert rows <= set(graph.subjects(term))
    for term in (DC.publisher, DC.identifier):
        assert japanese == set(graph.subjects(term))
    assert {WN.Author, WN.Writer} <= set(graph.objects(JP.著者, DC.relation))
    concert = URIRef(BASE + "#c01")
    assert graph.value(concert, DC.title) == Literal("シュトゥットガルト放送響来日公演")
    assert graph.value(concert, DC.date) == Literal("2001-11-16")
    assert (concert, RDF.type, WN.Event) in graph
    assert not any(isinstance(s, Literal) or p == OWL.sameAs or o == OWL.Thing for s, p, o in graph)


def test_a_linked_title_gives_its_text_never_its_address():
    graph = enrich(BOOKS.replace(b"Kokoro", b'<a href="k.html">Kokoro</a>'), base=BASE).graph
    assert list(graph.objects(None, DC.title)) == [Literal("Kokoro")]
    assert URIRef("http://example.org/k.html") in set(graph.objects(None, WN.title))


@pytest.mark.parametrize("way", ["one page", "merged outputs", "extracted, then enriched"])
def test_a_person_never_gets_a_title_nor_a_book_a_job(way):
    if way == "merged outputs":
        graph = reason(enrich(BOOKS).graph + enrich(STAFF).graph)
    elif way == "one page":
        graph = enrich(BOOKS + STAFF).graph
    else:
        graph = enrich(kakehashi.extract.extract(BOOKS + STAFF).graph).graph
    assert values(graph, DCTERMS.title) == {"Kokoro"}
    assert values(graph, SDO.jobTitle) == {"Head Librarian"}


def test_a_japanese_class_name_types_its_rows():
    graph = enrich(
        '<table class="書籍"><tr><th>書名<th>著者<tr><td>門<td>漱石</table>'.encode()
    ).graph
    [book] = graph.subjects(JP.書名)
    assert {WN.Publication, SDO.Book, SDO.CreativeWork} <= set(graph.objects(book, RDF.type))


def test_another_tools_graph_is_bridged_by_labels_and_local_names():
    given = Graph()
    given.add((EX.b, RDF.type, EX.Novel))
    given.add((EX.b, EX.publicationDate, Literal("1914")))
    given.add((EX.b, EX.p1, Literal("Soseki")))
    given.add((EX.p1, RDFS.label, Literal("著者", lang="ja")))
    graph = enrich(given).graph
    assert (values(graph, DCTERMS.issued), values(graph, DC.creator)) == ({"1914"}, {"Soseki"})
    assert (EX.b, RDF.type, WN.Fiction) in graph
    assert len(given) == 4


def test_two_tools_titles_do_not_leak_into_each_other():
    one, two = (
        enrich(f'<urn:{n}> <http://{n}.example/title> "{n}" .'.encode()).graph for n in ("a", "b")
    )
    assert values(reason(one + two), URIRef("http://a.example/title")) == {"a"}


def test_http_schema_org_data_answers_https_queries():
    page = b'<p itemscope itemtype="http://schema.org/Book"><span itemprop="author">Soseki</span>'
    graph = enrich(page).graph
    assert values(graph, SDO.author) == values(graph, DC.creator) == {"Soseki"}
    assert SDO.CreativeWork in set(graph.objects(None, RDF.type))


def test_an_infobox_is_bridged(shared):
    graph = enrich(shared / "pages" / "ja-wikipedia" / "1001711.html").graph
    assert values(graph, SDO.elevation) == values(graph, JP.標高) != set()


@pytest.mark.parametrize(
    ("format", "parser"),
    [
        ("ttl", "turtle"),
        ("nt", "nt"),
        ("nq", "nquads"),
        ("trig", "trig"),
        ("xml", "xml"),
        ("jsonld", "json-ld"),
    ],
)
def test_every_syntax_holds_the_whole_result(cli, example, format, parser):
    written = Dataset().parse(data=cli("enrich", example, "-f", format).stdout, format=parser)
    assert {quad[:3] for quad in written.quads()} == set(enrich(example).graph)


def test_equal_input_gives_equal_bytes_in_another_process():
    command = [sys.executable, "-m", "kakehashi", "enrich", "--example", "-f", "nq"]
    runs = (os.environ | {"PYTHONHASHSEED": seed} for seed in "12")
    one, two = (subprocess.run(command, env=env, capture_output=True, check=True) for env in runs)
    assert one.stdout == two.stdout
    assert b"#kakehashi-mapping> ." in one.stdout


def test_the_summary_says_what_was_read_and_what_was_not(cli):
    result = cli(
        "enrich", "-", stdin="<table><tr><th>著者<th>打率<tr><td>漱石<td>.3</table>".encode()
    )
    assert re.search(r"著者 +writer\.n\.01 .*dcterms:creator", result.stderr)
    assert "Unmapped: 打率" in result.stderr


@pytest.mark.parametrize(
    ("data", "cause"),
    [(None, "no such file"), (b"", "empty"), (b"\x89PNG\r\n\x1a\n\0\0", "binary")],
)
def test_an_unusable_file_gets_one_line_and_status_2(cli, tmp_path, data, cause):
    if data is not None:
        (tmp_path / "page.html").write_bytes(data)
    result = cli("enrich", tmp_path / "page.html")
    [line] = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert "page.html" in line
    assert cause in line.lower()


def test_a_page_with_nothing_to_extract_says_so(cli):
    result = cli("enrich", "-", stdin=b"<p>Hello</p>")
    assert result.exit_code == 0
    assert "nothing to extract" in result.stderr


def test_an_inconsistency_is_a_warning_and_the_output_is_still_written(cli):
    clash = f"<urn:a> <{OWL.sameAs}> <urn:b> . <urn:a> <{OWL.differentFrom}> <urn:b> ."
    result = cli("enrich", "-", stdin=clash.encode())
    assert result.exit_code == 0
    assert "inconsistent by eq-diff1" in result.stderr
    assert "<urn:b>" in result.stdout


def test_one_inputs_axioms_act_on_anothers_data(cli, tmp_path):
    (tmp_path / "books.html").write_bytes(BOOKS)
    (tmp_path / "rules.nt").write_text(f"<{DC.creator}> <{RDFS.domain}> <{EX.Made}> .\n")
    assert f"-row-1> <{RDF.type}> <{EX.Made}>" in cli("enrich", tmp_path, "-f", "nt").stdout


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "kakehashi", "--help"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = set(re.findall(r"\| +(\w+)", log))
    heavy = {"nltk", "rdflib", "numpy", "lxml", "pandas", "dask", "mcp", "starlette", "openpyxl"}
    assert "click" in imported
    assert not imported & heavy


def test_every_public_name_exists():
    assert all(callable(getattr(kakehashi, name)) for name in kakehashi.__all__)
