import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from pyoxigraph import Quad, Store

from kakehashi.extract.errors import InputError
from kakehashi.query import ask

PAGE = "http://example.org/%E6%9C%AC"


@pytest.fixture(params=["graphs", "store"])
def data(request, graph):
    graphs = [
        graph(":a wn:title 'A' .", PAGE),
        graph(":a wn:title 'A' ; dc:title 'A' .", f"{PAGE}#kakehashi-inferred"),
        graph(":b wn:title 'B' ; dc:title 'B' .", "http://example.org/other"),
    ]
    if request.param == "graphs":
        return graphs
    store = Store()
    store.extend(Quad(*triple, name) for name, triples in graphs for triple in triples)
    return store


def column(results):
    return sorted(str(row[0]) for row in results)


def test_the_default_graph_is_the_merge_of_the_named_ones(data):
    assert column(ask("SELECT ?t { ?s wn:title ?t }", data)) == ["A", "B"]
    assert len(ask("SELECT ?g { GRAPH ?g { ?s wn:title 'A' } }", data)) == 2


@pytest.mark.parametrize("page", [PAGE, "http://example.org/本"])
def test_from_picks_a_page_with_its_inferences(data, page):
    assert column(ask(f"SELECT ?t FROM <{page}> {{ ?s wn:title ?t ; dc:title ?t }}", data)) == ["A"]


def test_from_named_picks_the_graphs_that_graph_sees(data):
    text = "SELECT ?t FROM NAMED <http://example.org/other> { GRAPH ?g { ?s dc:title ?t } }"
    assert column(ask(text, data)) == ["B"]


def test_from_outside_the_data_is_never_a_silent_empty_answer(data, caplog):
    text = "SELECT ?t FROM <elsewhere.html> { ?s dc:title ?t }"
    if isinstance(data, Store):
        with pytest.raises(InputError, match="not in the store"):
            ask(text, data)
    else:
        assert column(ask(text, data)) == ["A", "B"]
        assert "FROM is ignored" in caplog.text


def test_select_star_keeps_the_order_of_the_query(data):
    assert ask("SELECT * { ?s ?p ?o }", data).variables == ("s", "p", "o")


def test_a_limit_says_whether_it_left_rows_out(data):
    cut, whole = (ask("SELECT * { ?s ?p ?o }", data, limit=limit) for limit in (3, 4))
    assert (len(cut), cut.is_cut, len(whole), whole.is_cut) == (3, True, 4, False)


def test_ask_is_true_or_false(data):
    assert ask("ASK { ?s dc:title 'A' }", data)
    assert not ask("ASK { ?s dc:title 'C' }", data)


def test_typed_literals_come_back_as_written_unless_computed(graph):
    data = [graph(":a :price 1.50 ; :code '001'^^xsd:int .")]
    assert column(ask("SELECT ?o { ?s ?p ?o }", data)) == ["001", "1.50"]
    assert column(ask("SELECT (COUNT(DISTINCT ?s) AS ?n) { ?s ?p ?o }", data)) == ["1"]


def test_valid_sparql_that_oxigraph_would_refuse_is_answered(graph):
    data = [graph(":a sense:title.schema.jobTitle 'Cook' .")]
    text = "SELECT (CONCAT (?t, '!') AS ?x) { ?s sense:title.schema.jobTitle ?t. FILTER(TRUE) }"
    assert column(ask(text, data)) == ["Cook!"]


@pytest.fixture(scope="module")
def listener():
    """A loopback server, with the requests that it has had."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", requests
        server.shutdown()


@pytest.mark.parametrize(
    "pattern",
    [
        "SERVICE :a {}",
        "sErViCe#\nSILENT :a {}",
        "servicesilent:a {}",
        "FILTER EXISTS { SERVICE SILENT :a {} }",
        "FILTER(1<2)servicesilent:a#>\n{}",
        "FILTER(1<(2)#>>'''\n) SERVICE SILENT :a {} FILTER(1 #'''\n)",
        "FILTER(COALESCE(1<'>#')) SERVICE SILENT :a {} FILTER((1\n))",
        "OPTIONAL { :s :p ?o } VALUES ?o { 1 }servicesilent:c{}",
        "FILTER(?a=<a:#>)SERVICE SILENT :a {}",
    ],
)
def test_service_is_refused_however_it_is_written(listener, pattern):
    address, requests = listener
    text = f"PREFIX : <{address}> PREFIX servicesilent: <{address}> ASK {{ {pattern} }}"
    Store().query(text.replace("SERVICE :a", "SERVICE SILENT :a"))
    assert requests, "Oxigraph alone would have sent a request"
    requests.clear()
    with pytest.raises(InputError):
        ask(text, [])
    assert requests == []


def test_the_word_service_is_allowed_where_it_is_no_keyword(graph):
    data = [graph(":a a schema:Service ; wn:service 'SERVICE <x> {}' .")]
    text = """PREFIX service: <http://xmlns.com/wordnet/1.6/> # SERVICE
        SELECT ?service ?Service { ?service a schema:Service ; service:service ?Service
        FILTER(?Service = 'SERVICE <x> {}') }"""
    assert len(ask(text, data)) == 1
