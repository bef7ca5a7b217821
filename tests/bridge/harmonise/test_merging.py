import json
from pathlib import Path

import pytest
import rdflib

import kakehashi


@pytest.fixture
def shops(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text(
        "Title,Author,Price,Xq\nEmma,Jane Austen,£10,k1\nWalden,Henry Thoreau,£5,k2\n", "utf-8"
    )
    (tmp_path / "b.csv").write_text(
        "Title,Author,Price,Publisher\nIvanhoe,Walter Scott,€7,Dent\nEMMA,Jane Austen,€10,Murray\n",
        "utf-8",
    )
    return ["a.csv", "b.csv"]


def test_nothing_is_merged_unless_asked(shops):
    assert len(kakehashi.records(shops)) == 4


def test_a_merged_record_has_every_source_and_every_value_with_its_own_unit(shops):
    emma, walden, ivanhoe = found = kakehashi.records(shops, merge=True)
    assert emma == {
        "@id": "a.csv#table-1-row-1",
        "@type": "Book",
        "@source": ["a.csv", "b.csv"],
        "@merged": "b.csv#table-1-row-2",
        "name": "Emma",
        "author": "Jane Austen",
        "publisher": "Murray",
        "price": [10, 10],
        "priceCurrency": ["GBP", "EUR"],
    }
    assert (len(found), walden["@source"], ivanhoe["price"]) == (3, "a.csv", 7)


def test_the_merged_records_are_the_same_thing_in_rdf(shops, cli):
    text = cli("records", *shops, "--merge", "-f", "ttl", "--base", "https://x.example/").stdout
    [pair] = rdflib.Graph().parse(data=text).subject_objects(rdflib.OWL.sameAs)
    assert [each.removeprefix("https://x.example/") for each in pair] == [
        "a.csv#table-1-row-1",
        "b.csv#table-1-row-2",
    ]


def laid_out(ours, theirs, *fields):
    Path("a.csv").write_text(ours, "utf-8")
    Path("b.csv").write_text(theirs, "utf-8")
    Path("layout.json").write_text(json.dumps({"fields": [{"name": "title"}, *fields]}))
    return kakehashi.records(["a.csv", "b.csv"], merge=True, vocab="layout.json")


def test_a_value_that_a_layout_has_no_room_for_is_named_and_goes_to_the_rejects(shops, cli):
    ours = "title,author,publisher\nEmma,Jane Austen,Dent\n"
    theirs = "title,author,publisher\nKim,Kipling,Dent\nEMMA,Jane Austen,Murray\n"
    laid_out(ours, theirs, {"name": "author"}, {"name": "publisher"})
    run = cli("records", *shops, "--merge", "--vocab", "layout.json", "--rejects", "left.jsonl")
    assert (run.exit_code, "Murray" in run.stdout) == (0, False)
    assert "merging left out 1, such as 'Murray' of b.csv for 'Dent'" in run.stderr
    assert json.loads(Path("left.jsonl").read_text()) == {
        "@source": "b.csv",
        "@table": "table 1",
        "@row": 3,
        "@reason": "merged into a.csv, row 2; publisher: 'Murray' gave way to 'Dent'",
        "title": "EMMA",
        "author": "Jane Austen",
        "publisher": "Murray",
    }


def test_a_point_that_passes_the_checks_wins_whole(shops):
    head = "title,telephone,latitude,longitude\nCity Gym,0742-34-1111,"
    latitude = {"name": "latitude", "type": "number", "constraints": {"maximum": 90}}
    others = {"name": "longitude", "type": "number"}, {"name": "telephone"}
    found = laid_out(f"{head}135.8,34.6", f"{head}34.7,135.9", latitude, *others)
    assert [(each["latitude"], each["longitude"]) for each in found] == [(34.7, 135.9)]
    assert ([each["@source"] for each in found.rejects], found.faults) == (["a.csv"], [])


def test_a_price_never_takes_another_records_currency(shops):
    head = "title,author,price\nEmma,Jane Austen,"
    fields = {"name": "author"}, {"name": "price", "type": "number"}, {"name": "currency"}
    [book] = laid_out(f"{head}10", f"{head}€12", *fields)
    assert (book["price"], book["currency"]) == (12, "EUR")


def test_a_merged_record_that_fails_names_the_others(shops):
    table = "title,author\nEmma,Jane Austen"
    isbn = {"name": "isbn", "constraints": {"required": True}}
    [failed] = laid_out(table, table, {"name": "author"}, isbn).rejects
    assert failed["@reason"].endswith("it was merged with b.csv#table-1-row-1")


def test_one_value_in_two_spellings_is_one_and_keeps_what_either_says_of_it(tmp_path):
    (tmp_path / "a.csv").write_text(
        "書名,著者,出版年,ISBN\nこころ,夏目漱石,1952,4-10-101013-7\n", "utf-8"
    )
    theirs = "書名,著者,著者の生年,出版年,ISBN\nこころ,夏目 漱石,1867,1952-02,9784101010137\n"
    (tmp_path / "b.csv").write_text(theirs, "utf-8")
    [book] = kakehashi.records(tmp_path, merge=True)
    assert {key: book[key] for key in ("author", "author.birthDate", "datePublished", "isbn")} == {
        "author": "夏目漱石",
        "author.birthDate": "1867",
        "datePublished": "1952-02",
        "isbn": "4101010137",
    }
