"""`kakehashi serve`, as programs use it."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import lxml.html
import pytest
import rdflib
from rdflib.plugins.stores.sparqlstore import SPARQLStore

CREATORS = "SELECT ?who { ?book dcterms:creator ?who FILTER (?who >= '一') } ORDER BY ?who"
EXPECTED = ["夏目漱石", "夏目漱石", "山崎豊子"]
AUTHOR = rdflib.URIRef("https://w3id.org/kakehashi/jp/著者")


def get(client, query, accept="*/*", **more):
    return client.get("sparql", params={"query": query, **more}, headers={"Accept": accept})


def values(response):
    return [row["who"]["value"] for row in response.json()["results"]["bindings"]]


def test_a_query_comes_in_any_of_the_protocols_three_forms(client):
    direct = {"Content-Type": "application/sparql-query; charset=utf-8"}
    assert values(get(client, CREATORS)) == EXPECTED
    assert values(client.post("sparql", data={"query": CREATORS})) == EXPECTED
    assert values(client.post("sparql", content=f"{CREATORS} # &+%著", headers=direct)) == EXPECTED


@pytest.mark.parametrize("method", ["GET", "POST", "POST_FORM"])
def test_rdflibs_sparql_store_queries_the_endpoint(client, method):
    graph = rdflib.Graph(SPARQLStore(f"{client.base_url}sparql", method=method))
    assert [str(row.who) for row in graph.query(CREATORS)] == EXPECTED
    assert sorted(map(str, graph.objects(None, AUTHOR))) == ["アンデルセン", "ナボコフ", *EXPECTED]
    assert graph.query("ASK { ?s jp:著者 '山崎豊子' }").askAnswer
    assert len(graph.query("CONSTRUCT WHERE { ?s jp:著者 ?o }").graph) == 5


@pytest.mark.parametrize(
    ("accept", "media_type", "start"),
    [
        ("text/csv", "text/csv", "who\r\n夏目漱石\r\n"),
        ("text/csv;q=0.5, text/*", "text/tab-separated-values", '?who\n"夏目漱石"'),
        ("*/*, application/sparql-results+xml", "application/sparql-results+xml", "<?xml"),
    ],
)
def test_the_accept_header_chooses_the_format(client, accept, media_type, start):
    response = get(client, CREATORS, accept)
    assert response.headers["content-type"].partition(";")[0] == media_type
    assert response.text.startswith(start)


def test_the_protocols_dataset_overrides_from(client, pages):
    query = f"SELECT ?who FROM <{(pages / 'books.html').as_uri()}> {{ [] dcterms:creator ?who }}"
    assert len(values(get(client, query))) == 2
    other = {"default-graph-uri": (pages / "more.html").as_uri()}
    assert values(get(client, query, **other)) == ["夏目漱石"]


@pytest.mark.parametrize(
    ("request_", "status", "cause"),
    [
        ({"data": {"query": "SELECT * {\n ?s }"}}, 400, "query:2:5: not SPARQL"),
        ({"data": {"query": ["ASK {}", "ASK {}"]}}, 400, "exactly one query"),
        ({"data": {"query": "ASK {}", "named-graph-uri": "a b"}}, 400, "absolute IRI"),
        ({"data": {"query": "DROP ALL"}}, 400, "read-only"),
        ({"data": {"update": "DROP ALL"}}, 403, "read-only"),
        ({"data": {"query": "ASK {}"}, "headers": {"Accept": "image/png"}}, 406, "text/csv"),
        ({"data": {"query": " " * 1_000_001}}, 413, "at most"),
        ({"json": {"query": "ASK {}"}}, 415, "application/sparql-query"),
        ({"data": {"query": "SELECT * { ?s ?p ?o . ?a ?b ?c }"}}, 422, "more than 5,000 rows"),
    ],
)
def test_a_refusal_says_why(client, request_, status, cause):
    response = client.post("sparql", **request_)
    assert response.status_code == status
    assert cause in response.text


def test_a_query_cannot_make_the_server_fetch_a_url(client):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        for query in (
            f"SELECT * {{ SERVICE <{url}> {{ ?s ?p ?o }} }}",
            f"SELECT * {{ \\u0053ERVICE <{url}> {{ ?s ?p ?o }} }}",
            f"SELECT * FROM <{url}> {{ ?s ?p ?o }}",
            f"SELECT * FROM {url} WHERE (?p ?s ?o)",
            f"LOAD <{url}>",
        ):
            assert get(client, query).status_code == 400
            assert client.get("", params={"query": query}).status_code == 400
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_query_cannot_make_the_server_read_a_file(client, tmp_path):
    data, query = tmp_path / "secret.ttl", tmp_path / "secret.rq"
    data.write_text("<a:s> <a:p> 'hidden' .")
    query.write_text("SELECT ('hidden' AS ?x) {}")
    for text in (f"SELECT * FROM <{data.as_uri()}> {{ ?s ?p ?o }}", str(query)):
        response = get(client, text)
        assert response.status_code == 400
        assert "hidden" not in response.text


def test_a_long_query_is_stopped_while_the_server_goes_on_answering(client, endless):
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(get, client, endless)
        for _ in range(5):
            assert values(get(client, CREATORS)) == EXPECTED
        assert slow.result().status_code == 503
    assert "stopped after 4 s" in slow.result().text
    assert values(get(client, CREATORS)) == EXPECTED


def test_only_known_host_names_are_answered(client):
    def status(host):
        return client.get("", headers={"Host": host}).status_code

    assert list(map(status, ["localhost:1", "books.test", "rebound.test"])) == [200, 200, 400]


def cells(response):
    return [cell.text_content() for cell in lxml.html.fromstring(response.text).iter("td")]


def test_the_page_searches_by_meaning(client):
    assert cells(client.get("", params={"text": "山崎", "as": "person"}))[::4] == ["山崎豊子"]
    assert cells(client.get("", params={"text": "山崎", "as": "場所"}))[::4] == ["島本町山崎"]


def test_the_page_runs_rdql_and_shows_its_translation(client):
    response = client.get("", params={"query": "SELECT ?t WHERE (?x jp:書名 ?t) AND ?t =~ /白/"})
    assert cells(response) == ["白い巨塔"]
    assert "REGEX(STR(?t)" in response.text


def test_markup_in_a_heading_a_cell_or_a_request_shows_as_text(client, markup):
    found = client.get("", params={"text": markup})
    assert cells(found)[:2] == [markup, markup]
    asked = client.get("", params={"query": "SELECT ?o { [] ?p ?o FILTER CONTAINS(?o, 'alert') }"})
    assert markup in cells(asked)
    refused = client.get("", params={"query": f"</textarea>{markup}"})
    for response in (found, asked, refused, client.get("jp/<script>?format=html")):
        assert not lxml.html.fromstring(response.text).xpath("//script")
        assert "default-src 'none'" in response.headers["content-security-policy"]


@pytest.mark.parametrize(
    "media_type",
    ["text/turtle", "application/n-triples", "application/rdf+xml", "application/ld+json"],
)
@pytest.mark.filterwarnings("ignore:ConjunctiveGraph")
def test_a_japanese_word_is_linked_data(client, media_type):
    response = client.get("jp/著者", headers={"Accept": media_type})
    assert response.headers["vary"] == "Accept"
    graph = rdflib.Graph().parse(data=response.text, format=media_type)
    assert (AUTHOR, rdflib.RDFS.subPropertyOf, rdflib.DCTERMS.creator) in graph


def test_a_word_needs_no_page_to_be_described(client):
    assert "dcterms:publisher" in cells(client.get("jp/出版社", headers={"Accept": "text/html"}))
    assert "dcterms:publisher" in client.get("jp/出版社?format=ttl").text


@pytest.mark.parametrize("name", ["ゑゐゑゐ", "a b", "%00", "_uD800_", "author"])
def test_an_unknown_word_is_not_found(client, name):
    assert client.get(f"jp/{name}").status_code == 404


def test_a_taken_port_is_reported(cli, client, store):
    result = cli("serve", "--store", store, "--port", client.base_url.port)
    assert result.exit_code == 2
    assert "cannot listen on 127.0.0.1" in result.stderr


@pytest.mark.parametrize(("command", "module"), [("serve", "uvicorn"), ("mcp", "mcp")])
def test_a_missing_extra_says_what_to_install(cli, store, monkeypatch, command, module):
    monkeypatch.setitem(sys.modules, module, None)
    result = cli(command, "--store", store)
    assert result.exit_code == 2
    assert f"[{command}]" in result.stderr
