"""The MCP tools: through the SDK's client over stdio, and their guards directly."""

import json
import shutil
import sys

import pytest

from kakehashi.extract.errors import InputError, UsageError
from kakehashi.serve.folders import Folders
from kakehashi.serve.record_filters import RecordFilter
from kakehashi.serve.tools import Tools
from kakehashi.settings import Settings

EVERYTHING = "SELECT * { ?s ?p ?o }"
CREATORS = "SELECT ?book ?who { ?book dcterms:creator ?who } ORDER BY DESC(?who)"
STYLESHEET = """<rdf:RDF xsl:version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <rdf:Description rdf:about=""><rdf:value>from the stylesheet</rdf:value></rdf:Description>
</rdf:RDF>"""
TRANSFORMED = """<html xmlns="http://www.w3.org/1999/xhtml">
<head profile="http://www.w3.org/2003/g/data-view"><title>A page</title>
<link rel="transformation" href="{}"/></head><body/></html>"""


def test_the_sdks_client_calls_every_tool_over_stdio(pages, store, endless):
    mcp, anyio = pytest.importorskip("mcp"), pytest.importorskip("anyio")
    arguments = ["-m", "kakehashi", "mcp", str(pages), "--store", str(store), "--timeout", "4"]

    async def scenario():
        server = mcp.StdioServerParameters(command=sys.executable, args=arguments)
        async with mcp.Client(server) as client:

            async def call(tool, **given):
                result = await client.call_tool(tool, given)
                return result.content[0].text if result.is_error else result.structured_content

            listed = {tool.name for tool in (await client.list_tools()).tools}
            assert listed >= {"enrich", "map", "query", "search", "explain", "describe"}

            described = await call("describe", of="books.html")
            terms = [term for each in described["classes"] for term in each["terms"]]
            assert ["著者"] in [term["headings"] for term in terms]
            found = await call("records", where={"author": "山崎"}, columns=["name"])
            assert [record["name"] for record in found["records"]] == ["白い巨塔"]
            assert "no such file" in await call("align", source="absent.ttl", target="dc")

            assert "0 cluster" in (await call("link", paths=["more.html"]))["summary"]
            assert "no such file" in await call("reconcile", scheme="absent.ttl", values=["a"])

            mapped = await call("map", labels=["書名", "著者"])
            assert "dcterms:creator" in [term["name"] for term in mapped["mappings"][1]["terms"]]

            book, who = (await call("query", query=CREATORS))["rows"][0]
            assert (book, who) == (f"<{pages.as_uri()}/books.html#table-1-row-1>", '"山崎豊子"')
            assert len((await call("query", query=CREATORS, paths=["more.html"]))["rows"]) == 1

            enriched = await call("enrich", path="books.html", limit=500)
            assert [book, "dcterms:creator", who] in enriched["triples"]

            triple = {"subject": book, "predicate": "dcterms:creator", "object": who}
            for paths in ([], ["books.html"]):
                explained = await call("explain", **triple, paths=paths)
                assert explained["holds"]
                assert "jp:著者 rdfs:subPropertyOf" in "\n".join(explained["proof"])
            assert not (await call("explain", **triple, paths=["more.html"]))["holds"]

            assert "stopped after 4 s" in await call("query", query=endless)
            assert "query:1:10: not SPARQL" in await call("query", query="ASK { ?s }")

            hits = (await call("search", text="山崎", concept="place"))["hits"]
            assert [(hit["value"], hit["heading"]) for hit in hits] == [("島本町山崎", "所在地")]

    anyio.run(scenario)


@pytest.fixture
def inside(tmp_path, pages):
    """A folder to read, with a page and a stylesheet beside it that are not to be."""
    folder = tmp_path / "open"
    folder.mkdir()
    shutil.copy(pages / "more.html", folder)
    (tmp_path / "open-not").mkdir()
    shutil.copy(pages / "books.html", tmp_path / "open-not")
    (tmp_path / "secret.xsl").write_text(STYLESHEET)
    return folder


@pytest.fixture
def tools(inside):
    return Tools(Folders.of([inside]), None, Settings())


def link(path, target):
    try:
        path.symlink_to(target)
    except OSError:
        pytest.skip("needs symbolic links")


def test_only_files_under_the_folders_are_read(tools, inside):
    outside = inside.parent / "open-not" / "books.html"
    link(inside / "link.html", outside)
    link(inside / "linked", outside.parent)
    names = [str(outside), outside.as_uri(), "../open-not/books.html", "link.html", "linked"]
    for name in [*names, "linked/books.html", "..", "-", "missing.html", "a\0b"]:
        with pytest.raises(InputError, match="no such file under the folders"):
            tools.enrich(name, "", 50, 0)
    assert [who for _, who in tools.query(CREATORS, ["."], 50)["rows"]] == ['"夏目漱石"']


def test_without_a_folder_only_content_is_read(inside):
    tools = Tools(Folders.of([]), None, Settings())
    with pytest.raises(InputError, match="started without a FOLDER"):
        tools.enrich(str(inside / "more.html"), "", 50, 0)
    triples = tools.enrich("", "書名,著者\nこころ,夏目漱石\n", 500, 0)["triples"]
    assert ["dcterms:creator", '"夏目漱石"'] in [triple[1:] for triple in triples]


def test_a_page_gets_no_stylesheet_from_outside_the_folders(tools, inside):
    def is_transformed(href, path="page.xhtml"):
        (inside / "page.xhtml").write_text(TRANSFORMED.format(href))
        content = "" if path else TRANSFORMED.format(href)
        return "from the stylesheet" in str(tools.enrich(path, content, 500, 0)["triples"])

    secret = inside.parent / "secret.xsl"
    shutil.copy(secret, inside / "own.xsl")
    link(inside / "link.xsl", secret)
    assert is_transformed("own.xsl")
    assert not any(map(is_transformed, ["../secret.xsl", secret.as_uri(), "link.xsl"]))
    assert not is_transformed(secret.as_uri(), path="")


def test_from_picks_among_the_paths_and_reads_nothing(tools):
    text = "SELECT ?who FROM <{}> {{ [] dcterms:creator ?who }}"
    assert tools.query(text.format("more.html"), ["more.html"], 50)["rows"] == [['"夏目漱石"']]
    with pytest.raises(InputError, match="FROM reads nothing"):
        tools.query(text.format("../open-not/books.html"), ["more.html"], 50)


def test_an_answer_is_bounded_and_says_so(tools, inside):
    rows = "".join(f"{'長' * 5000}{n},{n}\n" for n in range(100))
    (inside / "long.csv").write_text(f"書名,番号\n{rows}", encoding="utf-8")
    for answer in (
        tools.enrich("long.csv", "", 500, 0),
        tools.query(EVERYTHING, ["long.csv"], 500, everything=True),
    ):
        assert answer["truncated"]
        assert 10_000 < len(json.dumps(answer, ensure_ascii=False)) < 25_000


def test_offsets_read_on_without_gap_or_overlap(tools):
    whole = tools.enrich("more.html", "", 500, 0)
    first = tools.enrich("more.html", "", 2, 0)
    rest = tools.enrich("more.html", "", 500, first["next_offset"])
    assert first["triples"] + rest["triples"] == whole["triples"]
    assert (first["truncated"], whole["truncated"]) == (True, False)


@pytest.fixture
def stored(store):
    return Tools(Folders.of([]), str(store), Settings())


@pytest.mark.parametrize(
    ("pattern", "advice"),
    [
        ("?s schema:phone ?o", "Nothing here uses schema:phone: try schema:telephone"),
        ("?s <http://schema.org/author> ?o", "try schema:author"),
        ("?s dcterms:craetor ?o", "dcterms:creator"),
        ("?s dcterms:creator '漱石'", 'No value is exactly "漱石"'),
        ("?s dcterms:creator ?a ; schema:telephone ?b", "but not together"),
    ],
)
def test_an_empty_answer_says_what_to_try(stored, pattern, advice):
    for form in ("SELECT *", "SELECT (COUNT(*) AS ?n)", "ASK"):
        assert advice in stored.query(f"{form} {{ {pattern} }}", [], 50)["hint"]


def test_an_answer_that_has_rows_has_no_hint(stored):
    assert "hint" not in stored.query(CREATORS, [], 50)
    assert "hint" not in stored.search("漱石", "", 50, 0)


def test_an_empty_search_says_what_to_try(stored):
    assert "2 hit(s), under 著者" in stored.search("漱石", "place", 50, 0)["hint"]
    assert "Try one of: 漱石" in stored.search("漱石 qqq", "", 50, 0)["hint"]


def test_axioms_and_repeated_values_are_left_out_unless_asked_for(tools):
    def predicates(rows):
        return {p for _, p, o in rows if o == '"夏目漱石"' or p == "rdfs:subPropertyOf"}

    narrowest = {"dcterms:creator", "schema:author"}
    repeats = {"jp:著者", "dc:creator", "rdfs:subPropertyOf"}
    answer = tools.query(EVERYTHING, ["more.html"], 500)
    assert predicates(answer["rows"]) == narrowest
    assert "everything=true" in answer["omitted"]
    assert "pwn30:" not in str(answer["rows"])
    assert predicates(tools.enrich("more.html", "", 500, 0)["triples"]) == narrowest
    about = "SELECT * { ?s ?p ?o FILTER (?s = jp:著者 || ?o = '夏目漱石') }"
    assert predicates(tools.query(about, ["more.html"], 500, True)["rows"]) > repeats
    assert len(tools.enrich("more.html", "", 500, 0, True)["triples"]) > 100
    assert tools.query("SELECT ?p { jp:著者 rdfs:subPropertyOf ?p }", ["more.html"], 50)["rows"][2:]


def test_a_value_under_a_heading_with_no_term_is_not_left_out(tmp_path):
    (file := tmp_path / "ours.tsv").write_text(
        "subject_label\tpredicate_id\tobject_id\nXqzzy\trdfs:subPropertyOf\tsssom:NoTermFound\n"
    )
    tools = Tools(Folders.of([]), None, Settings(mappings=file))
    triples = tools.enrich("", "書名,Xqzzy\nこころ,こころ\n", 500, 0)["triples"]
    assert {"wn:xqzzy", "dcterms:title"} <= {p for _, p, o in triples if o == '"こころ"'}


def test_records_are_filtered_and_sorted_by_their_clean_values(tools, inside):
    rows = '書名,著者,価格\n門,夏目漱石,900円\n明暗,夏目漱石,"1,200円"\n雁,森鴎外,2000円\n'
    (inside / "prices.csv").write_text(rows, encoding="utf-8")

    def ask(where, sort=""):
        return tools.records(["prices.csv"], RecordFilter("", where, sort, ["schema:name"]), 50, 0)

    assert [each["name"] for each in ask({"author": "漱石"}, "-price")["records"]] == ["明暗", "門"]
    assert "values such as 森鴎外" in ask({"author": "森鷗外氏"})["hint"]
    with pytest.raises(UsageError, match="no column auther: try author"):
        ask({"auther": "漱石"})


def test_a_vocabulary_in_the_folders_is_aligned_and_one_outside_is_not_read(tools, inside):
    turtle = """<urn:x:a> a <http://www.w3.org/2002/07/owl#Class> ;
        <http://www.w3.org/2000/01/rdf-schema#label> "図書館" ."""
    for folder in (inside, inside.parent):
        (folder / "ours.ttl").write_text(turtle, encoding="utf-8")
    [link] = tools.align("ours.ttl", "schema", 0.5, 50, 0)["correspondences"]
    assert (link["relation"], link["target"]) == ("=", "https://schema.org/Library")
    with pytest.raises(InputError, match="no such file under the folders"):
        tools.align("ours.ttl", "../ours.ttl", 0.5, 50, 0)


def test_values_are_reconciled_with_a_scheme_in_the_folders_and_none_outside(tools, inside):
    for folder in (inside, inside.parent):
        (folder / "kinds.csv").write_text("code,label\n1,Picture books\n2,Novels\n3,Maps\n")
    answer = tools.reconcile("kinds.csv", ["絵本", "3", "tax"], 3, 0)
    matched = [[c["label"] for c in each["concepts"] if c["match"]] for each in answer["values"]]
    assert matched == [["Picture books"], ["Maps"], []]
    assert "only candidates" in tools.reconcile("kinds.csv", ["tax"], 3, 0)["hint"]
    with pytest.raises(InputError, match="no such file under the folders"):
        tools.reconcile("../kinds.csv", ["3"], 3, 0)


def test_records_are_linked_under_the_ids_that_records_gives(tools, inside):
    (inside / "ours.csv").write_text("書名,著者\n羅生門,芥川龍之介\n門,夏目漱石", "utf-8")
    (inside / "theirs.csv").write_text("タイトル,著者名\n羅生門,芥川竜之介", "utf-8")
    paths = ["ours.csv", "theirs.csv"]
    [cluster] = json.loads(json.dumps(tools.link(paths, False, "", 20, 0)))["clusters"]
    found = tools.records(paths, RecordFilter("", {"name": "羅生門"}, "", ()), 20, 0)["records"]
    assert cluster["links"][0]["between"] == [each["@id"] for each in found]
    assert [each["name"] for each in cluster["records"]] == ["羅生門", "羅生門"]
    assert "within=true" in tools.link(["theirs.csv", "more.html"], False, "", 20, 0)["hint"]
    with pytest.raises(InputError, match="no such file under the folders"):
        tools.link(["../open-not"], False, "", 20, 0)


def test_the_id_of_a_record_can_be_explained(stored, tools):
    for asked, paths in ((stored, []), (tools, ["more.html"])):
        sieve = RecordFilter("Book", {"name": "坊っちゃん"}, "", ())
        [book] = asked.records(paths, sieve, 1, 0)["records"]
        assert asked.explain((book["@id"], "schema:author", book["author"]), paths)["holds"]
