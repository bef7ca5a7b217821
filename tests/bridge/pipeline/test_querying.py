"""`kakehashi query`, and the data that it asks."""

import json

import pytest
import rdflib

from kakehashi.store import Store

BOOKS = ["ウイスキー銘酒事典", "スコッチ三昧（新潮選書）", "モルトウイスキー大全　改訂版"]
CREATORS = "SELECT ?who {} {{ [] dcterms:creator ?who }} ORDER BY ?who"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "本 1.csv").write_text("書名,著者\nこころ,夏目漱石\n", encoding="utf-8")
    (tmp_path / "en.csv").write_text("Title,Author\nEmma,Austen\n")
    return tmp_path


@pytest.fixture
def creators(cli, folder):
    def find(clauses, *arguments):
        result = cli("query", CREATORS.format(clauses), *arguments, "-f", "csv")
        assert result.exit_code == 0, result.stderr
        return result.stdout.split()[1:]

    return find


@pytest.mark.parametrize("syntax", ["rdql", "squish"])
def test_the_articles_queries_return_its_three_books(cli, example, folder, syntax):
    result = cli("query", example.with_name(f"since-2000.{syntax}"), "-f", "json")
    rows = json.loads(result.stdout)["results"]["bindings"]
    assert sorted(row["title"]["value"] for row in rows) == BOOKS


def test_one_term_finds_values_under_japanese_and_english_headings(creators):
    assert creators("", ".") == ["Austen", "夏目漱石"]


def test_from_is_enriched_beside_the_inputs(creators):
    assert creators("FROM <本%201.csv>") == ["夏目漱石"]
    assert creators("FROM <本%201.csv>", "en.csv") == ["Austen", "夏目漱石"]
    assert creators("FROM <本%201.csv>", "本 1.csv") == ["夏目漱石"]
    assert creators("FROM <en.csv>", "--base", "https://example.org/") == ["Austen"]


def test_an_ontology_among_the_inputs_applies_to_the_others(creators, folder):
    (folder / "axiom.nt").write_text(
        f"<a:by> <{rdflib.RDFS.subPropertyOf}> <{rdflib.DCTERMS.creator}> ."
    )
    (folder / "fact.nt").write_text('<a:book> <a:by> "Woolf" .')
    assert creators("", "axiom.nt", "fact.nt") == ["Woolf"]


def test_raw_asks_only_what_is_stated(creators):
    assert creators("", "en.csv", "--raw") == []


def test_a_store_is_asked_alone_or_with_other_documents(creators, folder):
    with Store("store") as store:
        store.index(["en.csv"])
    (folder / "en.csv").unlink()
    assert creators("", "--store", "store") == ["Austen"]
    assert creators("FROM <en.csv>", "--store", "store") == ["Austen"]
    assert creators("FROM <本%201.csv>", "--store", "store") == ["夏目漱石"]
    assert creators("FROM <本%201.csv> FROM <en.csv>", "--store", "store") == ["Austen", "夏目漱石"]
    assert creators("", "本 1.csv", "--store", "store") == ["Austen", "夏目漱石"]


def test_show_sparql_reads_no_data(cli):
    result = cli("query", "-", "--show-sparql", stdin="SELECT ?x FROM none WHERE (dc::title ?x ?t)")
    assert result.exit_code == 0
    assert "?x dc:title ?t ." in result.stdout


def test_the_extension_of_the_output_chooses_the_format(cli, folder):
    cli("query", "CONSTRUCT WHERE { ?s dcterms:creator ?o }", "en.csv", "-o", "out.rdf")
    assert len(rdflib.Graph().parse(folder / "out.rdf")) == 1


def test_a_bad_input_is_reported_and_the_rest_are_asked(cli, folder):
    result = cli("query", CREATORS.format(""), "en.csv", "missing.html")
    assert (result.exit_code, result.stdout) == (1, "who\n------\nAusten\n")
    assert "missing.html: no such file" in result.stderr


@pytest.mark.parametrize(
    ("clauses", "cause"),
    [
        ("", "nothing to ask"),
        ("FROM <missing.html>", "missing.html: no such file"),
        ("FROM <urn:x:y>", "neither a file nor a web page"),
        ("FROM", "query:1:18: not SPARQL"),
    ],
)
def test_a_failure_leaves_the_output_as_it_was(cli, folder, clauses, cause):
    (folder / "out.csv").write_text("kept")
    result = cli("query", CREATORS.format(clauses), "-o", "out.csv")
    assert result.exit_code == 2
    assert cause in result.stderr
    assert (folder / "out.csv").read_text() == "kept"
