"""Whole tables with plain headings, whose misses cost a user's trust."""

from itertools import permutations

import pytest

from kakehashi import Question, map_labels
from kakehashi.mapping.mapper import mapper_for
from kakehashi.mapping.model import TableQuestion
from kakehashi.settings import Settings


def read(columns, name="input", to="schema"):
    asked = [Question(heading, values=values.split("|")) for heading, values in columns.items()]
    return mapper_for(Settings(to=to)).map_table(TableQuestion(asked, [name]))


def asserted(mapping):
    return next((each.name.partition(":")[2] for each in mapping.terms if each.asserted), None)


def terms(columns, *arguments, **settings):
    return [asserted(each) for each in read(columns, *arguments, **settings).columns]


CLINICS = {
    "name": "North Clinic|South Clinic",
    "address": "12 High St, Salem, OR 97301|3 Mill Rd, Bend, OR 97701",
    "city": "Salem|Bend",
    "phone": "503-555-0101|541-555-0102",
}
FUEL = {"Name": "North Fuel|East Fuel", "Address": "1 High St|5 High St", "Price": "1.45|1.41"}


def test_a_whole_address_is_no_street_address_even_beside_a_city():
    assert terms(CLINICS) == ["name", "address", "addressLocality", "telephone"]


@pytest.mark.parametrize(
    ("heading", "value", "term"),
    [
        (
            "所在地",
            "〒100-0001\n東京都千代田区千代田1-1\nTEL:03-1111-2222\n10:00 ~ 18:00",
            "address",
        ),
        ("所在地", "青葉ビル5階（駅から徒歩3分）。地図はこちら", "address"),
        ("電話番号", "本社 03-1111-2222 工場 048-111-3333（平日のみ）", "telephone"),
        ("電話番号", "222-1111", "telephone"),
    ],
)
def test_an_untidy_value_does_not_veto_a_plain_heading(heading, value, term):
    assert terms({"商号": "株式会社青葉", heading: value, "資本金": "1,000万円"})[1] == term


def test_a_heading_over_yes_and_no_is_not_tidied():
    assert terms({"名称": "中央公園|北公園", "電話": "有|無", "トイレ": "有|有"})[1] != "telephone"


@pytest.mark.parametrize("to", ["schema", "dc"])
def test_numbered_columns_get_one_term(to):
    columns = {"Title": "Lost piers|Locks", "Creator_1": "Sandy Holt|Nat Gray", "Creator_2": "Weir"}
    _, first, second = terms(columns, to=to)
    assert first == second in ("creator", "author")


def test_numbered_columns_of_unlike_values_are_read_apart():
    columns = {"氏名": "山田太郎", "連絡先1": "03-1111-2222", "連絡先2": "taro@example.jp"}
    assert terms(columns) == ["name", "telephone", "email"]


@pytest.mark.parametrize(
    "headings",
    [
        ("タイトル(日本語)", "タイトル(英語)"),
        ("タイトル", "タイトル（英語）"),
        ("タイトル", "英文タイトル"),
        ("title_ja", "title_en"),
    ],
)
def test_a_title_in_another_language_is_the_title(headings):
    columns = dict(zip(headings, ("膜の研究|孔の話", "On membranes|Pores"), strict=True))
    assert terms(columns | {"著者": "甲野一郎|乙川花子"}) == ["name", "name", "author"]


def test_a_name_in_another_language_is_a_second_name_only_beside_the_first():
    english = {"施設名_英語": "Central Library|City Hall", "住所": "青葉市本町1-1|青葉市中町2-2"}
    assert terms({"施設名": "中央図書館|市役所"} | english)[:2] == ["name", "alternateName"]
    assert terms(english)[0] == "name"


def test_information_about_the_publisher_is_the_publisher():
    columns = {"Title": "Lost Piers", "Author": "Sandy Holt", "Publisher Information": "Weir Press"}
    assert terms(columns)[2] == "publisher"
    assert terms({"SKU": "A-1", "Product information": "A mug that keeps tea warm."})[1] != "name"


def test_a_number_has_only_its_own_precedents():
    questions = [Question(each, "Books", values=["Lost Piers"]) for each in ("245", "7", "2019")]
    assert list(map(asserted, map_labels(questions, to="schema"))) == ["name", None, None]


def test_the_place_of_a_book_is_where_it_was_made():
    columns = {"Title": "Weirs|Piers", "Author": "Holt, S.|Holt, S.", "Place": "Leeds|London"}
    assert terms(columns | {"Year": "1974|1975"})[2] == "locationCreated"


def test_the_name_of_a_file_does_not_beat_a_title():
    columns = {
        "FileName": "17_a.json|18_a.json",
        "タイトル": "海の本|山の本",
        "著者": "甲野一郎 著",
    }
    assert terms(columns) == [None, "name", "author"]


@pytest.mark.parametrize(
    "name", ["Book1", "book2 (1)", "ブック1", "Untitled spreadsheet", "Image1"]
)
def test_a_name_that_a_program_gave_says_nothing_of_the_rows(name):
    assert read(FUEL, name).rows.terms == read(FUEL, "").rows.terms


def test_a_name_that_a_person_gave_does():
    assert asserted(read({"Name": "Thaw|Chalk", "Price": "9.99|12.50"}, "books").rows) == "Book"


@pytest.mark.parametrize(
    ("more", "kind"),
    [
        ({"Author": "Holt, S.|Reed, A.", "Publisher": "Tern Press|Tern Press"}, "Book"),
        ({"Author": "Holt, S.|Reed, A.", "Journal": "Rivers|Rivers"}, "ScholarlyArticle"),
        ({"Director": "Holt, S.|Reed, A."}, "Movie"),
        ({}, "CreativeWork"),
    ],
)
def test_titles_are_of_books_only_where_the_other_columns_show_it(more, kind):
    assert asserted(read({"Title": "Weirs|Piers", "Year": "1974|1975"} | more).rows) == kind


@pytest.mark.parametrize(
    "headings",
    [
        "タイトル 著者 出版社 備考",
        "タイトル 著者 出版社 状態",
        "Title Author Publisher Notes",
        "Title Author Publisher Status",
    ],
)
def test_a_column_that_any_table_may_have_leaves_books_books(headings):
    values = ("Weirs|Piers", "Sandy Holt|Ann Reed", "Tern|Alder", "new|old")
    assert asserted(read(dict(zip(headings.split(), values, strict=True))).rows) == "Book"


@pytest.mark.parametrize("more", [{}, {"Remarks": "new|old|new"}, {"蔵書数": "2510.0|840.0|980.0"}])
def test_names_that_all_end_in_a_word_for_a_class_settle_it(more):
    columns = {
        "名称": "中央図書館|北図書館|西図書館",
        "電話番号": "03-1111-2222",
        "蔵書数": "84000",
    }
    assert asserted(read(columns | more, "shisetsu").rows) == "Library"


def test_departments_are_no_persons():
    columns = {
        "部": "総務部|総務部|建設部",
        "課名": "人事課|税務課|道路課",
        "電話番号": "0123-45-6789",
    }
    assert asserted(read(columns).rows) in ("GovernmentOrganization", "Organization")


@pytest.mark.parametrize(
    "columns",
    [
        CLINICS,
        {"Director": "Ann Reed|Ida Moss", "Film": "The Weir|Thaw", "Country": "France|Japan"},
        {"会場": "市民会館|中央公園", "主催": "観光協会|商工会", "催し": "音楽祭|朝市"},
    ],
)
def test_the_order_of_the_columns_does_not_change_the_class(columns):
    first, *others = (read(dict(each)).rows.terms for each in permutations(columns.items()))
    for each in others:
        assert [(r.iri, r.link) for r in each[:1]] == [(r.iri, r.link) for r in first[:1]]
        assert each[0].score == pytest.approx(first[0].score, abs=0.002)
