import csv
import io
import json
import re
from itertools import combinations, product

import numpy as np
import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st

import kakehashi
from benchmarks.linking_tasks import TASKS, World
from kakehashi.linking.bags import Bags
from kakehashi.linking.clustering import Clustering
from kakehashi.linking.facets import Facet
from kakehashi.pipeline.linking import link


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(*texts):
        for name, text in zip("abc", texts, strict=False):
            (tmp_path / f"{name}.csv").write_text(text, "utf-8")
        return [f"{name}.csv" for name in "abc"[: len(texts)]]

    return write


def rows(links):
    """Each cluster as text such as "a1 b2"."""
    return [" ".join(r.source[0] + r.id.rpartition("-")[2] for r in each.records) for each in links]


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        (
            "書名,ISBN\nこころ,4-10-101013-7",
            "Title,ISBN\nKokoro (Shincho),9784101010137",
            ["a1 b1"],
        ),
        (
            "書名,著者,ISBN\nこころ,夏目漱石,4101010137",
            "書名,著者,ISBN\nこころ,夏目漱石,9784003101117",
            [],
        ),
        (
            "書名,著者\n明暗 上,夏目漱石",
            "書名,著者\n明暗 下,夏目漱石\n明暗(上),夏目 漱石",
            ["a1 b2"],
        ),
        ("Title,Author\nOptics 2nd ed.,Ann Reed", "Title,Author\nOptics 3rd ed.,Ann Reed", []),
        (
            "名称,所在地\n中央図書館,高松市昭和町一丁目2番20号\n北小学校,高松市北町5番地",
            "施設名,住所\n南小学校,香川県高松市南町8\n高松市中央図書館,香川県高松市昭和町1-2-20",
            ["a1 b2"],
        ),
        (
            "会社名\n三菱電機株式会社\n山田商店",
            "Company name\nMitsubishi Electric Corp.\nAcme Ltd",
            ["a1 b1"],
        ),
        ("Title,Year\nEmma,1815\nPersuasion,1817", "Title,Year\nWalden,1854\nMoby-Dick,1851", []),
    ],
    ids=["isbn", "other isbn", "volume", "edition", "address", "script", "nothing"],
)
def test_a_few_records_are_linked_as_a_person_would(files, ours, theirs, expected):
    assert rows(link(files(ours, theirs))) == expected


def test_several_sources_are_searched_within_only_if_asked(files):
    emma, walden = "Emma,Jane Austen\n", "Walden,Henry Thoreau\n"
    names = files(
        f"Title,Author\n{emma}{emma}{walden}", f"Title,Author\n{walden}", f"Title,Author\n{walden}"
    )
    assert rows(link(names)) == ["a3 b1 c1"]
    assert rows(link(names, within=True)) == ["a1 a2", "a3 b1 c1"]
    assert rows(link(names[0])) == ["a1 a2"]


def test_a_record_without_an_isbn_does_not_join_two_that_have_different_ones(files):
    book = "Kokoro,Natsume Soseki"
    [name] = files(f"Title,Author,ISBN\n{book},4101010137\n{book},\n{book},9784003101117\n")
    assert rows(link(name)) in (["a1 a2"], ["a2 a3"])


def test_two_groups_that_only_one_pair_joins_stay_apart():
    pairs = {(0, 1): 1, (2, 3): 1, (1, 2): 0.9, (0, 2): 0, (0, 3): 0, (1, 3): 0}
    clustering = Clustering(4, [], [])
    clustering.join_all(*np.array(list(pairs)).T, np.array(list(pairs.values())), [], within=True)
    assert clustering.homes[0] == clustering.homes[1] != clustering.homes[2] == clustering.homes[3]


@given(st.lists(st.sampled_from(["", "1", "2"]), min_size=5, max_size=5), st.data())
def test_no_cluster_ever_holds_two_keys_or_a_refused_pair(keys, data):
    pairs = list(combinations(range(5), 2))
    chances = np.array([data.draw(st.floats(0, 1)) for _ in pairs])
    apart = data.draw(st.lists(st.sampled_from(pairs), max_size=2))
    clustering = Clustering(5, [Facet.of("isbn", "key", keys)], apart)
    clustering.join_all(*np.array(pairs).T, chances, [], within=True)
    for a, b in pairs:
        if clustering.homes[a] == clustering.homes[b]:
            assert (a, b) not in apart and {keys[a], keys[b]} != {"1", "2"}


@given(st.lists(st.text("ab 山川", max_size=6), min_size=2, max_size=5))
def test_a_bag_is_wholly_in_another_just_when_its_words_are(texts):
    one, other = np.array(list(product(range(len(texts)), repeat=2))).T
    shares = Bags.of_words(texts).shares(one, other)[0]
    words = [set(text.split()) for text in texts]
    assert np.isclose(shares, 1).tolist() == [
        set() < words[a] <= words[b] for a, b in zip(one, other, strict=True)
    ]


@pytest.mark.parametrize("task", ["people", "citations"])
def test_made_up_tasks_are_linked_well(tmp_path, task):
    TASKS[task](tmp_path)
    sources = sorted(tmp_path.glob("*.csv"))
    wanted = {
        tuple(line.split()) for line in (tmp_path / "reference.tsv").read_text().splitlines()[1:]
    }
    found = {
        (a.id.rpartition("-")[2], b.id.rpartition("-")[2])
        for cluster in link(sources)
        for a, b in combinations(cluster.records, 2)
        if a.source != b.source or len(sources) == 1
    }
    assert 2 * len(found & wanted) / (len(found) + len(wanted)) > 0.93


BOOKS = "Title,Author\nEmma,Jane Austen\nWalden,Henry Thoreau\n=Cmd,Ann Reed\n"
OTHERS = "Title,Author\nWalden,Henry Thoreau\nEmma,Jane Austen\n=Cmd,Ann Reed\nWoods,Anon\n"


def test_the_formats_say_the_same(files, cli):
    names = [*files(BOOKS, OTHERS), "--base", "https://lib.example/"]
    lines = list(
        csv.DictReader(io.StringIO(cli("link", *names, "-f", "csv").stdout.lstrip("\ufeff")))
    )
    assert [(each["cluster"], each["name"]) for each in lines[::2]] == [
        ("1", "Emma"),
        ("2", "Walden"),
        ("3", "'=Cmd"),
    ]
    assert {each["evidence"] for each in lines} == {"same: name, author"}
    graph = rdflib.Graph().parse(data=cli("link", *names, "-f", "ttl").stdout)
    pairs = {(str(s), str(o)) for s, o in graph.subject_objects(rdflib.OWL.sameAs)}
    assert pairs == {(a["@id"], b["@id"]) for a, b in zip(lines[::2], lines[1::2], strict=True)}


def test_a_persons_rows_are_the_last_word_and_outlast_a_rerun(files, cli, tmp_path):
    names, file = files(BOOKS, OTHERS), tmp_path / "links.tsv"
    cli("link", *names, "-o", file)
    text = file.read_text("utf-8").replace("Emma\towl:sameAs\t", "Emma\towl:sameAs\tNot")
    file.write_text(text.replace("row-1\tWalden", "row-4\tWoods"), "utf-8")
    for _ in range(2):
        assert rows(link(names, mappings=file)) == ["a2 b1 b4", "a3 b3"]
        done = cli("link", *names, "--mappings", file, "-o", file)
        assert (done.exit_code, "warning" in done.stderr) == (0, False)


def test_the_judge_decides_the_doubtful_pairs_once(tmp_path):
    TASKS["firms"](tmp_path)
    sources, asked = sorted(tmp_path.glob("*.csv")), []

    def nobody(prompt):
        asked.extend(ids := re.findall(r'\{"id": "(\d+)"', prompt))
        return json.dumps(dict.fromkeys(ids))

    judged = link(sources, judge=nobody)
    assert len(judged.linkage.refusals) == len(asked) > 0
    assert len(judged) < len(link(sources))
    judged.write(tmp_path / "links.tsv")
    asked.clear()
    assert rows(link(sources, judge=nobody, mappings=tmp_path / "links.tsv")) == rows(judged)
    assert asked == []


def test_sources_with_nothing_in_common_say_so(files, caplog):
    assert (
        len(link(files("Width,Height\n1,2\n3,4", "Latitude,Longitude\n35.1,139.2\n34.5,135.2")))
        == 0
    )
    assert "no column in common" in caplog.text


def test_the_function_is_public():
    assert kakehashi.link is link


@pytest.mark.parametrize("heading", ["Name", "Xq"])
def test_like_things_are_no_duplicates_in_a_table_that_has_none(files, heading):
    world, kinds = World(3, 60), ["Public,7:30,18:00,yes,North", "Private,8:00,19:00,no,South"]
    lines = [f"{world.words(2)} Nursery,{kinds[n % 2]}\n" for n in range(60)]
    [name] = files(f"{heading},Type,Opens,Closes,Meals,Ward\n{''.join(lines)}{lines[0]}")
    assert rows(link(name)) == ["a1 a61"]


def test_points_a_few_metres_apart_support_a_shorter_name(files):
    ours = "名称,緯度,経度\n中央公園,34.3401,134.0466\n北公園,34.3601,134.0466"
    theirs = "施設名,緯度,経度\n高松中央公園,34.34012,134.04661\n南公園,34.30,134.04"
    assert rows(link(files(ours, theirs))) == ["a1 b1"]


def test_a_family_is_not_one_person(files):
    head, home = "First name,Last name,Address,Phone\n", "Hale,12 High Street,212-555-0187\n"
    others = "Cy,Dent,9 Mill Road,212-555-0111\nDi,Frost,3 Elm Lane,212-555-0122\n"
    assert rows(link(files(f"{head}Ann,{home}Robert,{home}Robert,{home}{others}"))) == ["a2 a3"]
