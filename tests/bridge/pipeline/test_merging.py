import subprocess
import sys

import pytest
import rdflib

import kakehashi
from kakehashi.extract.rdf.terms import DC, RDFS
from kakehashi.pipeline import columns, limits
from kakehashi.query import dataset

PARSERS = {"ttl": "turtle", "nq": "nquads", "jsonld": "json-ld"}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.csv").write_text('Title,Author,Pages\nKokoro,"Soseki ""N""",1\nMon,,2\n')
    (tmp_path / "b.csv").write_text("書名,著者\n門,夏目漱石\n", "utf-8")
    (tmp_path / "c.html").write_text("<table><tr><th>Title<th>Author<tr><td><a href=k>K</a><td>S")
    return tmp_path


@pytest.mark.parametrize("format", ["ttl", "nt", "nq", "trig", "xml", "jsonld"])
def test_every_syntax_holds_all_the_inputs_in_any_number_of_batches(
    cli, folder, format, monkeypatch
):
    expected = set(
        kakehashi.enrich_all(folder, engine="owlrl" if format == "nt" else "native").graph
    )
    monkeypatch.setattr(columns, "_CELLS_A_BATCH", 1)
    text = cli("enrich", folder, "-f", format).stdout
    written = rdflib.Dataset().parse(data=text, format=PARSERS.get(format, format))
    assert {quad[:3] for quad in written.quads()} == expected


def test_the_axioms_that_inputs_share_are_written_once(cli, folder):
    lines = cli("enrich", folder, "-f", "nt").stdout.splitlines()
    assert len(lines) == len(set(lines))


@pytest.mark.parametrize("name", ["0.nt", "z.nt"])
def test_an_axiom_acts_on_the_inputs_before_and_after_it(cli, folder, name):
    (folder / name).write_text(f"<{DC}creator> <{RDFS}domain> <urn:Made> .\n")
    lines = cli("enrich", folder, "-f", "nq").stdout.splitlines()
    [made] = [line for line in lines if "b.csv#table-1-row-1> " in line and "<urn:Made>" in line]
    assert made.endswith("b.csv#kakehashi-inferred> .")


def test_several_jobs_give_the_same_bytes_and_messages_as_one(folder):
    (folder / "empty.csv").touch()
    (folder / "prose.html").write_text("<p>Hello")
    command = [sys.executable, "-m", "kakehashi", "enrich", folder, "-", "--typed", "--lang=auto"]
    one, two = (
        subprocess.run(
            [*command, "--jobs", jobs], input=b"Title,Year\nMon,1910\n", capture_output=True
        )
        for jobs in "12"
    )
    assert (two.returncode, two.stdout, two.stderr) == (1, one.stdout, one.stderr)
    assert b"empty.csv: the file is empty" in two.stderr
    assert b"prose.html: nothing to extract" in two.stderr


def test_a_table_is_written_and_explained_without_listing_its_triples(folder):
    result = kakehashi.enrich(folder / "b.csv")
    result.write(folder / "out.nt")
    proof = result.explain("#table-1-row-1", "dc:creator", "夏目漱石")
    assert "row 2, column 2" in str(proof)
    assert result.explain("#table-1-row-1", "dc:creator", "門") is None
    assert not {"closure", "inferred"} & set(vars(result))
    assert "triples" not in vars(result.extraction)
    assert len(rdflib.Graph().parse(folder / "out.nt")) == sum(result.counts)


def test_every_inferred_triple_has_a_proof(folder):
    (folder / "d.csv").write_text(
        "ID,Title,Author,Author's birth date\nb 1,Mon,Soseki,1867-02-09\n"
    )
    result = kakehashi.enrich(folder / "d.csv", key="ID")
    about_rows = [triple for triple in result.inferred if "d.csv#" in triple[0].value]
    assert about_rows
    for triple in about_rows + result.inferred[::25]:
        assert result.explain(*triple).rule


def test_a_limit_that_the_user_sets_holds_for_a_table_too(cli, folder):
    result = cli("enrich", folder / "a.csv", "--limit", 10)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "a.csv: the closure has more than the limit of 10 triples" in result.stderr


def test_too_many_triples_to_hold_can_still_be_written(cli, folder, monkeypatch):
    monkeypatch.setattr(limits, "MOST_HELD", 10)
    refused = cli("query", "ASK {}", folder)
    assert refused.exit_code == 2
    assert "more than the limit of 10 to hold in memory" in refused.stderr
    with pytest.raises(kakehashi.LimitError, match=r"a\.csv"):
        _ = kakehashi.enrich(folder / "a.csv").graph
    assert cli("query", "ASK {}", folder, "--limit", 100_000).exit_code == 0
    assert cli("enrich", folder).exit_code == 0


def test_queries_share_one_loading_of_the_data(folder, monkeypatch):
    result = kakehashi.enrich(folder / "b.csv")
    assert len(result.query("SELECT * { ?book dc:creator ?who }")) == 1
    monkeypatch.delattr(dataset, "_add")
    assert len(result.query("SELECT * { ?book dc:title ?title }")) == 1
