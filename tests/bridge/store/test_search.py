import csv
import json

import pytest

from kakehashi.extract.errors import UsageError
from kakehashi.store import Store


@pytest.fixture(scope="module", params=["", 'class="Book"'])
def yamazaki(request, tmp_path_factory, table):
    """山崎 the person, the place and the product, each on a page of its own."""
    folder = tmp_path_factory.mktemp("yamazaki")
    pages = {
        "book": table(["書名", "著者"], ["琥珀の本", "山崎"], attributes=request.param),
        "distillery": table(["蒸溜所", "所在地"], ["第一蒸溜所", "山崎"]),
        "whisky": table(["商品名", "価格"], ["山崎", "9000円"]),
    }
    for name, page in pages.items():
        (folder / f"{name}.html").write_text(page, "utf-8")
    with Store(folder / "store") as store:
        store.index([folder])
    with Store(folder / "store", read_only=True) as store:
        yield store


@pytest.mark.parametrize(
    ("concept", "page", "heading"),
    [
        ("person", "book", "著者"),
        ("場所", "distillery", "所在地"),
        ("product", "whisky", "商品名"),
        ("Place", "distillery", "所在地"),
        ("商品", "whisky", "商品名"),
        ("location.n.01", "distillery", "所在地"),
        ("10794014-n", "book", "著者"),
        ("pwn30:00007846-n", "book", "著者"),
        ("writer", "book", "著者"),
        ("著者", "book", "著者"),
    ],
)
def test_each_meaning_finds_its_own_page_alone(yamazaki, concept, page, heading):
    [hit] = yamazaki.search("山崎", concept)
    assert (hit.value, hit.heading) == ("山崎", heading)
    assert hit.page.endswith(f"{page}.html")


def test_without_a_concept_every_meaning_is_found(yamazaki):
    assert [hit.heading for hit in yamazaki.search("山崎")] == ["著者", "所在地", "商品名"]


@pytest.mark.parametrize("concept", ["qqzzxx", "location.n.99", "99999999-n"])
def test_an_unknown_concept_is_an_error_and_not_an_empty_answer(yamazaki, concept):
    with pytest.raises(UsageError, match=concept):
        yamazaki.search("山崎", concept)


def test_the_command_writes_a_table_csv_and_json(yamazaki, cli):
    def search(*more):
        return cli("search", "山崎", "--as", "person", "--store", yamazaki.path, *more).stdout

    assert search().splitlines()[2].split()[:2] == ["山崎", "著者"]
    [row] = csv.DictReader(search("-f", "csv").splitlines())
    assert (row["heading"], row["part"]) == ("著者", "table 1")
    [binding] = json.loads(search("-f", "json"))["results"]["bindings"]
    assert binding["page"]["value"].endswith("book.html")


def test_a_rows_type_counts_for_its_name_alone(store, write, table):
    row = ["山崎物語", "山崎", "山崎にて"]
    store.index([write("a.html", table(["書名", "著者", "備考"], row, attributes='class="Book"'))])
    assert [hit.value for hit in store.search("山崎", "product")] == ["山崎物語"]


def test_a_heading_x_name_denotes_an_x(store, write, table):
    store.index([write("a.html", table(["Product name", "City name"], ["Yamazaki", "Yamazaki"]))])
    assert [hit.heading for hit in store.search("yamazaki", "product")] == ["Product name"]
    assert [hit.heading for hit in store.search("yamazaki", "place")] == ["City name"]


def test_text_matches_as_people_type_it(store, write, table):
    names = ["山崎太郎", "山﨑　花子", "ﾔﾏｻﾞｷ", "Brander, Michael", '<a href="y">山崎</a>', "100%"]
    store.index([write("a.html", table(["著者", "年"], *([name, "2001"] for name in names)))])

    def found(text):
        return [hit.value for hit in store.search(text, "person")]

    assert found("山崎") == ["山崎", "山崎太郎", "山﨑　花子"]
    assert found("山崎 太郎") == ["山崎太郎"]
    assert found("山崎花子") == ["山﨑　花子"]
    assert found("やまざき") == found("ヤマザキ") == ["ﾔﾏｻﾞｷ"]
    assert found("ＭＩＣＨＡＥＬ brander") == ["Brander, Michael"]
    assert found("%") == ["100%"]
    assert found("太郎 花子") == []


def test_values_that_are_already_in_a_shared_vocabulary_are_found(store, write):
    graph = """@prefix s: <https://schema.org/> . @prefix dc: <http://purl.org/dc/elements/1.1/> .
        <#book> a s:Book ; dc:creator "山崎一" ; s:description "山崎の本" .
        <#town> a s:City ; s:name "山崎町" ."""
    store.index([write("a.ttl", graph)])
    assert [(h.value, h.heading) for h in store.search("山崎", "person")] == [
        ("山崎一", "dc:creator")
    ]
    assert [hit.value for hit in store.search("山崎", "place")] == ["山崎町"]
    assert store.search("山崎", "product") == []


def test_a_cell_with_a_heading_and_a_class_is_found_once(store, example):
    store.index([example])
    assert [(hit.heading, hit.part) for hit in store.search("橋口", "person")] == [
        ("著者", "table 2")
    ]


@pytest.mark.parametrize("header", [["氏名", "所属"], ["名前", "生年月日"]])
def test_a_list_of_people_needs_no_class(store, write, table, header):
    store.index([write("a.html", table(header, ["山崎", "1970-01-01"]))])
    assert [hit.heading for hit in store.search("山崎", "person")] == header[:1]


@pytest.mark.parametrize(
    ("header", "row", "text", "concept", "other"),
    [
        (
            ["名称", "所在地", "蔵書数"],
            ["中央図書館", "港区1-1", "9000"],
            "中央",
            "place",
            "person",
        ),
        (["Name", "Owner"], ["Birch House", "株式会社見本"], "見本", "organization", "person"),
        (["曲名", "作曲者"], ["春の歌", "川崎"], "川崎", "person", "place"),
    ],
)
def test_the_rows_type_and_the_value_itself_say_what_it_is(
    tmp_path, table, header, row, text, concept, other
):
    (tmp_path / "page.html").write_text(table(header, row), "utf-8")
    with Store(tmp_path / "store") as store:
        store.index([tmp_path / "page.html"])
        assert len(list(store.search(text, concept))) == 1
        assert not list(store.search(text, other))


def test_a_name_is_found_however_it_is_written(tmp_path, table):
    rows = ["羅生門", "芥川竜之介"], ["こころ", "夏目, 漱石"], ["Jane Eyre", "Charlotte Brontë"]
    (tmp_path / "books.html").write_text(table(["書名", "著者"], *rows), "utf-8")
    wanted = {
        **dict.fromkeys(["芥川龍之介", "Ryunosuke Akutagawa"], ("芥川竜之介",)),
        **dict.fromkeys(["夏目漱石", "なつめそうせき"], ("夏目, 漱石",)),
        **dict.fromkeys(["bronte", "Charlote Bronte"], ("Charlotte Brontë",)),
        **dict.fromkeys(["Emily Bronte", "夏目房之介"], ()),
    }
    with Store(tmp_path / "store") as store:
        store.index([tmp_path / "books.html"])
        assert {text: tuple(hit.value for hit in store.search(text)) for text in wanted} == wanted
