import csv
import io
import pickle
import subprocess
import sys

import pytest
import rdflib
from pyoxigraph import BlankNode, Literal, QueryResultsFormat, parse_query_results

from kakehashi.extract.errors import UsageError
from kakehashi.extract.rdf.terms import DC, XSD
from kakehashi.output.columns import aligned
from kakehashi.query import Results, ask

MIXED = Results(
    ["term", "count"],
    [
        [DC("title"), 2],
        [Literal('山崎, "12年"\r\n', language="ja"), None],
        [BlankNode("b"), Literal("1.50", datatype=XSD("decimal"))],
    ],
)


def test_a_row_gives_rdflib_terms_by_position_name_and_attribute():
    row = next(iter(MIXED))
    assert row[0] == row["term"] == row.term == rdflib.DC.title
    assert row.count == rdflib.Literal(2)
    assert MIXED[1].count is None
    assert pickle.loads(pickle.dumps(row)).asdict() == row.asdict()


def test_a_table_aligns_wide_and_combining_characters():
    rows = [["土屋守", "1"], ["ｶﾅ", "2"], ["か\u3099", "3"]]
    assert aligned(["who", "n"], rows).splitlines() == [
        "who     n",
        "------  -",
        "土屋守  1",
        "ｶﾅ      2",
        "か\u3099      3",
    ]


def test_a_table_spells_out_control_characters():
    assert aligned(["a"], [["\x1b[2J\n\u202e"]]).splitlines()[2] == r"\x1b[2J\n\u202e"


def test_one_long_cell_does_not_widen_the_other_rows():
    assert aligned(["a", "b"], [["x" * 500, "1"], ["y", "2"]]).endswith("x  1\ny  2")


def test_the_table_module_imports_no_grammar_or_graph_library():
    code = "import sys, kakehashi.output.columns; print({'lark', 'rdflib'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_csv_is_the_w3cs():
    assert MIXED.to_csv() == (
        "term,count\r\nhttp://purl.org/dc/elements/1.1/title,2\r\n"
        '"山崎, ""12年""\r\n",\r\n_:b,1.50\r\n'
    )


def test_csv_keeps_a_formula_as_text_unless_asked_not_to(caplog):
    formulas, data = ["=1+1", "@SUM(A1)", "-2+3", "\t=1", "+81-3-1234"], ["-5", "-", "+1.5", "a=b"]
    results = Results(["v"], [[cell] for cell in formulas + data])

    def cells(text):
        return [cell for (cell,) in csv.reader(io.StringIO(text))][1:]

    assert cells(results.to_csv()) == [f"'{cell}" for cell in formulas] + data
    assert "5 CSV cell" in caplog.text
    assert cells(results.to_csv(verbatim=True)) == formulas + data


def test_json_and_xml_read_back_as_the_same_terms():
    xml = QueryResultsFormat.XML
    for text, format in [(MIXED.to_json(), QueryResultsFormat.JSON), (MIXED.convert(xml), xml)]:
        assert [tuple(solution) for solution in parse_query_results(text, format)] == MIXED.terms


def test_a_notebook_shows_markup_as_text():
    html = Results(["a"], [["<script>alert('x')</script>"]])._repr_html_()
    assert "&lt;script&gt;alert(&#x27;x&#x27;)" in html
    assert "<script>" not in html


def test_a_data_frame_has_plain_values():
    pytest.importorskip("pandas")
    frame = Results(["term", "n"], [[DC("title"), 2], ["007", 3]]).to_pandas()
    assert frame["term"].tolist() == [DC + "title", "007"]
    assert frame["n"].sum() == 5


@pytest.mark.parametrize(
    ("format", "name"), [("ttl", "ttl"), ("xml", "xml"), ("jsonld", "json-ld")]
)
def test_construct_gives_a_graph(graph, format, name):
    results = ask("CONSTRUCT { ?s jp:題名 ?t } { ?s dc:title ?t }", [graph(":a dc:title 'A' .")])
    assert len(results.graph) == 1
    assert set(rdflib.Graph().parse(data=results.to_rdf(format), format=name)) == set(results.graph)


def test_a_table_is_not_passed_off_as_a_graph():
    with pytest.raises(UsageError, match="only CONSTRUCT and DESCRIBE"):
        MIXED.serialize("ttl")
