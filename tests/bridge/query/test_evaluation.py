import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from pyoxigraph import Quad, Store

from kakehashi.extract.errors import InputError
from kakehashi.query import Dataset, ask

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


def test_a_value_in_the_query_does_not_take_the_datas_spelling(graph):
    assert column(ask("SELECT ?x { VALUES ?x { 1.5 } }", [graph(":a :price 1.50 .")])) == ["1.5"]


def test_subtraction_goes_from_left_to_right():
    assert column(ask("SELECT (8-2-1 AS ?x) {}", [])) == ["5"]


def test_a_full_width_space_is_white_space_except_in_a_string(graph):
    data = [graph(":a dc:creator '山崎\u3000太郎' .")]
    text = "SELECT\u3000?人\u3000{\u00a0?本\u3000dc:creator\u3000?人,\u3000'山崎\u3000太郎'}"
    assert column(ask(text, data)) == ["山崎\u3000太郎"]


def test_a_dataset_answers_any_number_of_queries_from_graphs_that_it_read_once(graph):
    dataset = Dataset(iter([graph(":a :p 1 ."), graph(":a :p 1, 2 .", "urn:other")]))
    for _ in range(2):
        assert len(ask("SELECT * { ?s ?p ?o }", dataset)) == 2
        assert len(ask("SELECT * { GRAPH ?g { ?s ?p ?o } }", dataset)) == 3
        assert len(ask("SELECT * FROM <http://example.org/page> { ?s ?p ?o }", dataset)) == 1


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
