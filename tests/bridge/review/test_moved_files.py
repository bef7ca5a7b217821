"""Decisions on records and values hold when the project is in another folder."""

from pathlib import Path

import pytest

from kakehashi import link, reconcile


@pytest.fixture
def move(tmp_path, monkeypatch):
    (tmp_path / "ann").mkdir()
    monkeypatch.chdir(tmp_path / "ann")
    return lambda: monkeypatch.chdir((tmp_path / "ann").rename(tmp_path / "bob"))


def edit(name, old, new):
    Path(name).write_text(Path(name).read_text().replace(old, new))


def test_two_records_stay_apart(move):
    for name in ("a.csv", "b.csv"):
        Path(name).write_text("title,author\nEmma,Austen\nKim,Kipling\n")
    link(["a.csv", "b.csv"]).write("links.tsv")
    edit("links.tsv", "Emma\towl:sameAs\t", "Emma\towl:sameAs\tNot")
    move()
    assert [c.records[0].name for c in link(["a.csv", "b.csv"], mappings="links.tsv")] == ["Kim"]


def test_a_value_keeps_its_concept_and_a_guess_stays_a_guess(move):
    Path("shelves.csv").write_text("code,label\n1,Novels\n2,Maps\n3,Music\n")
    reconcile("shelves.csv", ["novel", "map"]).write("values.tsv")
    edit("values.tsv", "shelves:1", "shelves:3")
    move()
    found = reconcile("shelves.csv", ["novel", "map"], mappings="values.tsv")
    assert [(each.match.label, bool(each.decided_by)) for each in found] == [
        ("Music", True),
        ("Maps", False),
    ]
