import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kakehashi.extract.values import KINDS, column_kind, kind_of

EXAMPLES = {
    "missing": ["", "NA", "n/a", "…", "－", "不明"],
    "flag": ["Yes", "有", "×", "false"],
    "integer": ["12", "1,200", "３万５千", "▲5", "12000"],
    "decimal": ["1299.99", "2002.12", "-0.5", "1,5", "35.6812"],
    "percent": ["12.5%", "３％"],
    "price": ["$1,299.99", "1,200円", "¥500", "EUR 12", "$1.5 million", "大人500円(税込)"],
    "quantity": ["2,054人", "12 kg", "350ml", "120㎡", "約30台", "8,848 m (29,029 ft)"],
    "duration": ["142 min", "1時間30分", "PT1H30M", "2h 10m", "100年"],
    "year": ["1914", "２００２年"],
    "date": [
        *("2002-12-25", "明治6年", "明5.2", "令和元年5月1日(水)", "H14.12.25", "25/12/2002"),
        *("Dec 25, 2002", "2002-12-25T09:30:00Z", "1868-1912", "c.1850", "4月1日", "2020年度"),
    ],
    "time": ["9:00", "09:00:00", "午後3時半", "7:30 PM"],
    "hours": ["9:00～17:00", "Mon-Fri 9am-5pm", "10時から18時まで", "24時間"],
    "weekday": ["月曜日", "月火水木金", "Mon-Fri", "Saturday", "土・日・祝"],
    "latitude": ["35°41′N", "北緯35度41分"],
    "longitude": ["139°46′E"],
    "coordinates": ["35.6812, 139.7671", "POINT (139.7671 35.6812)"],
    "postal code": ["760-8571", "〒7608571", "SW1A 1AA", "94103-1234"],
    "address": [
        *("香川県高松市番町一丁目8番15号", "高松市番町1-8-15", "番町一丁目8-15"),
        *("221B Baker Street", "1 Main St, Springfield, IL 62701"),
    ],
    "country": ["Japan", "フランス", "USA", "France, Italy"],
    "region": ["香川県", "東京", "California", "TX"],
    "telephone": [
        "087-839-2011",
        "（０３）１２３４－５６７８",
        "(415) 555-0100",
        "+81 3 1234 5678",
    ],
    "email": ["ann@example.org"],
    "url": ["https://example.org/a", "www.example.org"],
    "image": ["https://example.org/a.JPG", "cover.png"],
    "isbn": ["978-4-10-101013-7", "4101010137", "4-10-101013-7"],
    "issn": ["0028-0836"],
    "doi": ["10.1000/182", "https://doi.org/10.1000/182"],
    "code": ["007", "AB-123", "tt0111161", "1.2.3"],
    "language": ["English", "日本語", "ja", "en-US"],
    "gender": ["female", "男"],
    "person": [
        *("夏目漱石", "山田 太郎", "夏目, 漱石, 1867-1916", "福沢諭吉 訳", "Ann Reed", "Reed, Ann"),
        *("J. K. Rowling", "Ludwig van Beethoven", "Ann Reed, Bo Ek", "マーク・トウェイン"),
    ],
    "organization": ["株式会社あおぞら", "㈱山田", "Acme Inc.", "岩波書店", "University of Leeds"],
    "facility": ["栗林小学校", "中央図書館", "Central Park", "Museum of Modern Art"],
    "kana": ["なつめ そうせき", "ﾁｭｳｵｳﾄｼｮｶﾝ"],
    "text": ["駅から歩いて五分です。", "A man walks into a town that has no name."],
    "words": [
        "Abbey Road",
        "The Lion King",
        "12 Angry Men",
        "羅生門",
        "森の生活",
        "山田錦",
        "西国立志編",
        "Na",
    ],
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_known_in_english_and_japanese(kind):
    assert {text: kind_of(text) for text in EXAMPLES[kind]} == dict.fromkeys(EXAMPLES[kind], kind)


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("missing", ["", "-"]),
        ("year", ["1914", "NA", "1906", "1490"]),
        ("integer", ["1914", "2020", "86", "12000"]),
        ("decimal", ["12", "15", "1299.99"]),
        ("decimal", ["0.1234", "0.9876"]),
        ("date", ["1875", "明治6年", "1876-04-01"]),
        ("date", ["20021225", "20030101"]),
        ("latitude", ["34.3428", "34.35", "34.3501"]),
        ("longitude", ["134.0466", "134.0512"]),
        ("longitude", ["-87.6298", "-73.9857"]),
        ("telephone", ["0878392011", "09012345678"]),
        ("price", ["1,200円", "800", "500円"]),
        ("person", ["Ann Reed", "Chinua Achebe", "Mark Twain", "Wole Soyinka"]),
        ("words", ["Annie Hall", "Vertigo", "Jurassic Park", "1917", "Casablanca", "Alien"]),
    ],
)
def test_a_column_shows_what_its_values_alone_do_not(kind, texts):
    assert column_kind(texts) == kind


def test_a_column_that_starts_empty_is_judged_by_its_values():
    assert column_kind([""] * 500 + ["ann@example.org"]) == "email"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.text("0123456789²①٣-/.,: ()年月日元十万明円$%aTxé山田・\n", max_size=12)))
def test_any_text_has_a_kind(texts):
    assert {column_kind(texts), *map(kind_of, texts)} <= set(KINDS)
