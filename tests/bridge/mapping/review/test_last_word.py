"""A person's decision is the last word."""

import threading

import pytest
from rdflib import DCTERMS, SDO

from kakehashi import InputError, UsageError, enrich, map_labels, records
from kakehashi.mapping.mapper import Mapper
from kakehashi.mapping.review.decisions import read_decisions
from kakehashi.mapping.review.export import write_sssom
from kakehashi.mapping.review.uses import LabelUse
from kakehashi.review.writer import locked
from kakehashi.settings import Settings

HEAD = "subject_label\tpredicate_id\tobject_id\n"
BOOKS = "書名,著者,出版社,Xqzzy\nこころ,夏目漱石,岩波書店,hunter2\n"


@pytest.fixture
def files(tmp_path):
    (table := tmp_path / "books.csv").write_text(BOOKS, "utf-8")
    return table, tmp_path / "ours.tsv"


def decide(file, **terms):
    rows = (f"{label}\trdfs:subPropertyOf\t{term}\n" for label, term in terms.items())
    file.write_text(HEAD + "".join(rows), "utf-8")
    return file


def delete(file, *words):
    lines = file.read_text("utf-8").split("\n")
    file.write_text("\n".join(x for x in lines if not all(w in x for w in words)), "utf-8")


@pytest.mark.parametrize("term", ["schema:name", "dcterms:title"])
def test_a_decision_displaces_the_guess_for_its_term(files, caplog, term):
    table, file = files
    graph = enrich(table, mappings=decide(file, Xqzzy=term)).graph
    assert set(map(str, graph.objects(None, SDO.name))) == {"hunter2"}
    assert "not guessed for “書名” too" in caplog.text


def test_two_columns_that_a_person_gave_one_term_both_keep_it(files):
    table, file = files
    [book] = records(table, mappings=decide(file, Xqzzy="schema:author", 著者="schema:author"))
    assert set(book["author"]) == {"夏目漱石", "hunter2"}


def test_a_decision_guides_another_spelling_but_no_sibling(files):
    file = decide(files[1], flood_L1="schema:genre")

    def is_genre(label):
        [mapping] = map_labels(label, mappings=file)
        return any(each.asserted and each.name == "schema:genre" for each in mapping.terms)

    assert (is_genre("Flood L1"), is_genre("flood_L2")) == (True, False)


@pytest.mark.parametrize("words", [["\t出版社\t"], ["\t出版社\t", "dcterms:publisher"]])
def test_a_deleted_guess_stays_deleted(cli, files, words):
    table, file = files
    cli("enrich", table, "-q", "--sssom", file)
    delete(file, *words)
    for _ in range(2):
        graph = enrich(table, mappings=file).graph
        assert (None, DCTERMS.publisher, None) not in graph
        assert (None, DCTERMS.creator, None) in graph
        cli("enrich", table, "-q", "--mappings", file, "--sssom", file)
    delete(file, "kakehashi_guesses")
    assert (None, DCTERMS.publisher, None) in enrich(table, mappings=file).graph


def test_a_deleted_guess_does_not_return_through_another_table(cli, files, tmp_path):
    table, file = files
    (other := tmp_path / "staff.csv").write_text(
        "氏名,生年月日,出版社\n山田花子,1980-01-02,青葉堂\n", "utf-8"
    )
    cli("enrich", table, "-q", "--sssom", file)
    delete(file, "\t出版社\t")
    query = "ASK { [] dcterms:publisher '岩波書店' }"
    assert "false" in cli("query", query, table, other, "--mappings", file, "-f", "json").stdout


def test_only_reviewed_asserts_nothing_else(files):
    table, file = files
    result = enrich(table, mappings=decide(file, 著者="schema:editor"), only_reviewed=True)
    readings = (r for m in result.mappings for r in (*m.terms, *m.synsets))
    assert [each.name for each in readings if each.link != "none"] == ["schema:editor"]
    assert (None, None, SDO.Book) not in result.graph
    with pytest.raises(UsageError, match="needs --mappings"):
        enrich(table, only_reviewed=True)


def test_a_file_holds_values_only_with_samples(cli, files):
    table, file = files
    cli("enrich", table, "-q", "--sssom", file, "--samples")
    assert "hunter2" in file.read_text("utf-8")
    cli("enrich", table, "-q", "--mappings", file, "--sssom", file)
    for text in (file.read_text("utf-8"), enrich(table).mappings.to_sssom()):
        assert not any(value in text for value in BOOKS.split()[1].split(","))


def test_two_runs_that_update_one_file_keep_each_others_rows(files):
    file = decide(files[1], Xqzzy="schema:genre")
    runs = [
        threading.Thread(
            target=write_sssom,
            args=(map(LabelUse, map_labels(each)), Mapper(Settings(mappings=file)).review, file),
        )
        for each in (["著者", "書名"], ["出版社", "書名"])
    ]
    with locked(file):
        for run in runs:
            run.start()
            run.join(0.2)
        assert len(read_decisions(file)) == 1
    for run in runs:
        run.join()
    said = [(each.label, each.iri) for each in read_decisions(file)]
    assert {label for label, _ in said} == {"Xqzzy", "著者", "出版社", "書名"}
    assert len(said) == len(set(said))
    assert sorted(file.parent.iterdir()) == sorted(files)


def test_a_layouts_field_is_named_as_it_is_typed(files, tmp_path):
    table, file = files
    (layout := tmp_path / "ours.json").write_text('{"fields": [{"name": "書架 番号"}]}', "utf-8")
    [book] = records(table, vocab=layout, mappings=decide(file, Xqzzy="layout:書架 番号"))
    assert book["書架 番号"] == "hunter2"
    with pytest.raises(InputError, match="did you mean layout:書架 番号"):
        records(table, vocab=layout, mappings=decide(file, Xqzzy="layout:書架番号"))
