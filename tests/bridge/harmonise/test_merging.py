import json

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


def test_a_layouts_single_field_keeps_the_first_sources_value_and_says_so(shops, tmp_path):
    fields = [{"name": name} for name in ("title", "author", "publisher")]
    (tmp_path / "layout.json").write_text(json.dumps({"fields": fields}))
    (tmp_path / "b.csv").write_text("Title,Author,Publisher\nEmma!,Jane Austen,Murray\n")
    found = kakehashi.records(shops, merge=True, vocab="layout.json")
    assert next(iter(found)) == {"title": "Emma", "author": "Jane Austen", "publisher": "Murray"}
    assert any("title holds one value, so 1 that differ" in each for each in found.warnings)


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
