import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pyoxigraph
import pytest
from pyoxigraph import Literal, NamedNode, RdfFormat

from kakehashi import enrich
from kakehashi.extract.errors import InputError, UsageError
from kakehashi.extract.rdf.terms import DCTERMS, JP, RDFS
from kakehashi.reasoning import materialise
from kakehashi.store import Store, file_states, intake, replica


@pytest.fixture
def book(write, table):
    def book(name, author):
        return write(f"{name}.html", table(["書名", "著者"], ["琥珀", author]))

    return book


def test_a_page_has_its_own_three_graphs_and_the_store_has_no_others(store, book, exported):
    iri = book("a", "山崎").as_uri()
    store.index([iri])
    names = {graph.value for graph in store.oxigraph.named_graphs()}
    assert names == {iri, f"{iri}#kakehashi-mapping", f"{iri}#kakehashi-inferred"}
    assert f'<{DCTERMS}creator> "山崎" <{iri}#kakehashi-inferred> .' in exported(store)


def test_a_changed_page_replaces_all_that_came_of_it(store, book, write, exported, tmp_path):
    book("a", "山崎"), book("b", "橋口")
    store.index([write.folder])
    book("a", "土屋")
    report = store.index([write.folder])
    assert (report.indexed, report.unchanged) == (1, 1)
    assert "山崎" not in exported(store)
    with Store(tmp_path / "fresh") as fresh:
        fresh.index([write.folder])
        assert exported(store) == exported(fresh)


def test_a_page_is_unchanged_only_if_the_way_to_read_it_is_too(store, book, write):
    page = book("a", "山崎")
    vocabulary = write("v.ttl", "<urn:a> a <http://www.w3.org/2002/07/owl#ObjectProperty> .")

    def indexed(**arguments):
        return [store.index(page, **arguments).indexed for _ in range(2)]

    assert indexed() == [1, 0]
    assert indexed(force=True) == [1, 1]
    assert indexed(lang="ja") == [1, 0]
    assert indexed(to="dc") == [1, 0]
    assert indexed(vocab=vocabulary) == [1, 0]
    vocabulary.write_text(vocabulary.read_text().replace("urn:a", "urn:b"))
    assert indexed(vocab=vocabulary) == [1, 0]


def test_a_bad_page_is_reported_and_the_rest_go_on(cli, book, write, tmp_path):
    book("a", "山崎"), write("b.ttl", "<a> <b> ."), write("c.html", ""), book("d", "土屋")
    result = cli("index", write.folder, tmp_path / "missing.html", "--store", tmp_path / "store")
    assert (result.exit_code, result.stdout) == (1, "")
    for said in ("b.ttl:1", "c.html: the file is empty", "missing.html: no such", "3 failed"):
        assert said in result.stderr
    quads = cli("export", "--store", tmp_path / "store").stdout
    assert "山崎" in quads and "土屋" in quads


def test_a_page_that_turns_bad_keeps_its_last_good_version(store, book, write):
    store.index(book("a", "山崎"))
    assert store.index(write("a.html", ""), prune=True).failures
    assert len(store.search("山崎")) == 1


def test_pruning_removes_what_the_sources_no_longer_give(store, book, write, exported):
    gone, _ = book("a", "山崎"), book("b", "土屋")
    store.index(write.folder)
    gone.unlink()
    assert store.index(write.folder).removed == 0
    assert store.index(write.folder / "mistyped", prune=True).removed == 0
    assert store.index(write.folder, prune=True).removed == 1
    assert "山崎" not in exported(store)
    assert len(list(store.oxigraph.named_graphs())) == 3


def test_export_keeps_literals_as_they_were_typed(store, write, tmp_path):
    literals = ['"01"^^<http://www.w3.org/2001/XMLSchema#int>', r'"a <b> .\n _:c"@en']
    store.index(write("a.nt", "".join(f"<urn:s> <urn:p> {each} .\n" for each in literals)))
    store.export(tmp_path / "out.nq")
    assert all(each in (tmp_path / "out.nq").read_text() for each in literals)


def test_a_proof_needs_one_page_and_its_steps_have_notes(store, book):
    page = book("a", "山崎")
    store.index([page, book("b", "土屋")])
    row = NamedNode(f"{page.as_uri()}#table-1-row-1")
    claim = (row, DCTERMS("creator"), Literal("山崎"))
    premises = store.premises(claim)
    assert "土屋" not in str(premises)
    proof = materialise(premises).prove(claim).annotated(store.notes)
    assert all(step.notes for step in proof.premises)
    assert "a.html, table 1" in store.notes((row, JP("著者"), Literal("山崎")))[0]
    assert store.notes(claim) == ()


def other_process(*arguments):
    command = [sys.executable, "-m", "kakehashi", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_readers_share_the_store_and_a_writer_has_it_alone(store, book):
    page = book("a", "山崎")
    store.index(page)
    assert (
        "another process holds the store" in other_process("export", "--store", store.path).stderr
    )
    store.close()
    with Store(store.path, read_only=True) as reader:
        assert len(reader.oxigraph) > 0
        assert "山崎" in other_process("export", "--store", store.path).stdout
        refused = other_process("index", page, "--store", store.path)
        assert refused.returncode == 2
        assert "another process holds the store" in refused.stderr
        with pytest.raises(UsageError, match="read-only"):
            reader.index(page)


def test_a_newer_format_is_refused(store):
    store.close()
    with closing(sqlite3.connect(store.path / "catalogue.sqlite")) as database:
        database.execute("PRAGMA user_version = 4")
    with pytest.raises(InputError, match=r"format 4.*upgrade"):
        Store(store.path)


def test_a_folder_that_is_no_store_is_left_as_it_is(write, tmp_path):
    mine = write("notes.txt", "mine")
    with pytest.raises(InputError, match="not a store"):
        Store(write.folder)
    with pytest.raises(InputError, match="no store here"):
        Store(tmp_path / "absent", read_only=True)
    assert sorted(tmp_path.rglob("*")) == [write.folder, mine]


def test_a_damaged_catalogue_is_named_as_such(write):
    write("catalogue.sqlite", "not a database" * 99)
    with pytest.raises(InputError, match="damaged"):
        Store(write.folder, read_only=True)


def test_the_query_index_is_rebuilt_if_it_is_deleted(store, book, exported):
    store.index(book("a", "山崎"))
    before = exported(store)
    store.close()
    shutil.rmtree(store.path / "oxigraph")
    with Store(store.path) as reopened:
        reopened.index([])
        assert exported(reopened) == before


def test_the_notes_are_those_that_enrich_gives(store, example):
    store.index(example)
    result = enrich(example)
    for triple in [*result.extraction.triples, *result.axioms]:
        assert tuple(store.notes(triple)) == tuple(result.notes(triple))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_whose_name_is_not_utf8_is_indexed(store, book, write):
    book(os.fsdecode("名簿".encode("cp932")), "山崎")
    assert store.index(write.folder).indexed == 1
    assert len(store.search("山崎")) == 1


def test_an_option_that_misses_one_page_fails_it_and_a_wrong_one_stops_the_run(store, book, write):
    page = book("a", "山崎")
    twice = write("b.html", page.read_text("utf-8").replace("</body></html>", "") * 2)
    report = store.index([page, twice], tables="2")
    assert (report.indexed, len(report.failures)) == (1, 1)
    with pytest.raises(UsageError, match="no dialect"):
        store.index([page], only="tabels")


def test_oxigraph_shows_each_quad_once(store, book):
    store.index(book("a", "山崎"))
    graphs = store.oxigraph
    assert isinstance(graphs, pyoxigraph.Store)
    assert len(graphs) == len(list(graphs)) == graphs.dump(format=RdfFormat.N_QUADS).count(b"\n")
    text = f"SELECT * {{ ?s <{DCTERMS}creator> ?o }}"
    assert len(list(graphs.query(text, use_default_graph_as_union=True))) == 1


def test_a_statement_in_a_graph_that_a_page_names_has_its_proof(store, write):
    store.index(write("a.trig", "<urn:g> { <urn:s> <urn:p> <urn:o> }"))
    claim = tuple(NamedNode(f"urn:{name}") for name in "spo")
    assert claim in store.premises(claim)


@pytest.mark.skipif(sys.platform == "win32", reason="there every file is read")
def test_an_untouched_file_is_not_read_again_and_a_disguised_change_is_seen(
    store, book, write, monkeypatch
):
    monkeypatch.setattr(file_states, "_NANOSECONDS_TO_SETTLE", 0)
    changed, _ = book("a", "山崎"), book("b", "橋口")
    store.index(write.folder)
    status = changed.stat()
    os.utime(book("a", "土屋"), ns=(status.st_atime_ns, status.st_mtime_ns))
    read, load = [], intake.load
    monkeypatch.setattr(
        intake, "load", lambda name, options: read.append(name) or load(name, options)
    )
    assert str(store.index(write.folder, prune=True)) == "1 indexed, 1 unchanged"
    assert read == [str(changed)]
    assert store.index(write.folder, to="dc").indexed == 2


def test_a_large_page_comes_and_goes_in_parts(store, book, write, exported, monkeypatch):
    monkeypatch.setattr(replica, "_BYTES_A_LOAD", 9000)
    monkeypatch.setattr(replica, "_QUADS_A_TRANSACTION", 5)
    book("a", "山崎"), book("b", "橋口")
    store.index(write.folder)
    store.index(book("a", "土屋"))
    quads = exported(store)
    assert "土屋" in quads and "山崎" not in quads


def test_a_store_that_has_mostly_changed_is_loaded_afresh(
    store, book, write, exported, monkeypatch
):
    monkeypatch.setattr(replica, "_FEW_BYTES", 0)
    book("a", "山崎"), book("b", "橋口")
    write("c.nt", f"<{DCTERMS}creator> <{RDFS}subPropertyOf> <urn:by> .")
    store.index(write.folder)
    identity = store.path / "oxigraph" / "IDENTITY"
    before = identity.read_text()
    store.index(book("a", "土屋"))
    assert identity.read_text() != before
    assert "山崎" not in exported(store)
    held = store.oxigraph
    store.index(book("a", "藤本"))
    assert held.query("ASK { ?book <urn:by> '藤本' . ?other <urn:by> '橋口' }")


def test_a_changed_import_is_noticed_and_an_unchanged_one_is_not_news(store, write):
    data = write("data.ttl", "<> <http://www.w3.org/2002/07/owl#imports> <terms.ttl> .")
    for name in ("old", "new"):
        write("terms.ttl", f"<urn:x:a> <urn:x:is> '{name}' .")
        assert store.index(data).indexed == 1
        assert [str(row.it) for row in store.query("SELECT ?it { ?a <urn:x:is> ?it }")] == [name]
    assert store.index(data).unchanged == 1


def test_a_file_that_is_gone_is_named(store, book, caplog):
    kept, gone = book("a", "山崎"), book("b", "土屋")
    store.index([kept, gone])
    store.index(kept)
    assert "gone" not in caplog.text
    gone.unlink()
    store.index(kept)
    assert f"files that are gone: {gone}; --prune" in caplog.text
