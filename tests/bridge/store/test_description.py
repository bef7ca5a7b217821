import json

import pytest

from kakehashi import Store, UsageError
from kakehashi.store import description
from kakehashi.store.description import describe

FILES = {
    "a.html": """<meta charset=utf-8><table class=Book><tr><th>書名<th>著者<th>Xqzzy
        <tr><td>こころ<td>夏目漱石<td>x<tr><td>舞姫<td><td>y</table>""",
    "b.html": "<table class=Book><tr><th>Title<th>Author<tr><td>Emma<td>Jane Austen</table>",
    "c.ttl": "<urn:e> a <https://schema.org/Event> ; <https://schema.org/name> 'Fair' .",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("described")
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")
    with Store(folder / "store") as store:
        store.index([folder / name for name in FILES])
    return folder


@pytest.fixture
def store(folder):
    with Store(folder / "store", read_only=True) as opened:
        yield opened


def test_a_class_gathers_its_sources_and_their_headings_under_one_term(store, folder):
    books, events = describe(store).as_json()["classes"]
    assert (books["class"], books["count"], events["class"]) == ("schema:Book", 3, "schema:Event")
    assert books["sources"] == {str(folder / "a.html"): 2, str(folder / "b.html"): 1}
    terms = {each.pop("term"): each for each in books["terms"]}
    assert terms["schema:name"]["count"] == 3
    assert terms["schema:author"] == {
        "count": 2,
        "headings": ["著者", "Author"],
        "samples": ["Jane Austen", "夏目漱石"],
    }
    assert [each["term"] for each in books["unmapped"]] == ["wn:xqzzy"]


@pytest.mark.parametrize(
    ("of", "counts"), [("Book", [3]), ("schema:CreativeWork", [3]), ("event", [1]), ("b.ht", [1])]
)
def test_of_keeps_to_a_class_or_to_a_source(store, of, counts):
    assert [each.count for each in describe(store, of).classes] == counts


def test_a_column_about_a_related_thing_is_a_path(tmp_path):
    (tmp_path / "books.csv").write_text("書名,生年\nこころ,1867\n", encoding="utf-8")
    (tmp_path / "ours.tsv").write_text(
        "subject_label\tpredicate_id\tobject_id\tvia\n"
        "生年\trdfs:subPropertyOf\tschema:birthDate\tschema:author\n",
        encoding="utf-8",
    )
    with Store(tmp_path / "store") as store:
        store.index([tmp_path / "books.csv"], mappings=tmp_path / "ours.tsv")
        [books] = describe(store).classes
        path = books.properties["schema:author/schema:birthDate"]
        assert (path.headings, books.commonest(mapped=False)) == (["生年"], [])
        assert [str(row.v) for row in store.query(f"SELECT ?v {{ [] {path.name} ?v }}")] == ["1867"]


def test_an_unknown_class_is_refused_with_the_nearest(store):
    with pytest.raises(UsageError, match="did you mean Book"):
        describe(store, "Boook")


def test_a_large_store_is_sampled_and_says_so(store, monkeypatch):
    monkeypatch.setattr(description, "MOST_DOCUMENTS", 2)
    found = describe(store)
    assert (found.documents, found.read) == (3, 2)
    assert sum(len(each.sources) for each in found.classes) == 2


def test_the_command_gives_the_same_as_a_table_or_as_json(cli, store, folder):
    as_json = cli("describe", "--store", folder / "store", "-f", "json").stdout
    assert json.loads(as_json) == describe(store).as_json()
    lines = [
        line.split() for line in cli("describe", "--store", folder / "store").stdout.split("\n")
    ]
    assert ["schema:Book:", "3", "in"] in [line[:3] for line in lines]
    assert ["Unmapped:", "wn:xqzzy"] in lines
