import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kakehashi.data import knowledge


@pytest.mark.parametrize(
    ("term", "text", "clean"),
    [
        ("maximumAttendeeCapacity", "2,054人", 2054),
        ("numberOfEmployees", "１万２千名", 12000),
        ("numberOfPages", "426p", 426),
        ("numberOfPages", "1\u202f352.0", 1352),
        ("elevation", "1.299,5", 1299.5),
        ("latitude", "3.43312E+01", 34.3312),
        ("elevation", "▲3.5", -3.5),
        ("datePublished", "明治6年", "1873"),
        ("datePublished", "明6.2", "1873-02"),
        ("datePublished", "慶応3年", "1867"),
        ("datePublished", "[1875]", "1875"),
        ("datePublished", "1876.4", "1876-04"),
        ("datePublished", "20021225", "2002-12-25"),
        ("datePublished", "25/12/2002", "2002-12-25"),
        ("datePublished", "August 9, 1854", "1854-08-09"),
        ("startDate", "令和元年5月1日(水) 9:30", "2019-05-01T09:30:00"),
        ("dateModified", "2013-09-26、2020/10/9", ["2013-09-26", "2020-10-09"]),
        ("datePublished", "明治9-12年", "1876/1879"),
        ("dateCreated", "1640–80", "1640/1680"),
        ("author", "重野安繹, 渡辺脩斎", ["重野安繹", "渡辺脩斎"]),
        ("author", "武者小路, 実篤", "武者小路, 実篤"),
        ("datePublished", "1991（平成3）年2月25日", "1991-02-25"),
        ("copyrightYear", "©1999", 1999),
        ("opens", "9:00:00", "09:00"),
        ("opens", "午後３時半", "15:30"),
        ("closes", "7:30 PM", "19:30"),
        ("dayOfWeek", "土・日・祝", ["Saturday", "Sunday", "PublicHolidays"]),
        ("openingHours", "月～金 9時～17時", "Mo-Fr 09:00-17:00"),
        ("openingHours", "Fri-Mon 10am-4pm", "Fr,Sa,Su,Mo 10:00-16:00"),
        ("duration", "1時間30分", "PT1H30M"),
        ("telephone", "（０８７）８３９－２０１１", "087-839-2011"),
        ("telephone", "+81 87 839 2011", "+81-87-839-2011"),
        ("telephone", "+1 (415) 555-0100", "+1-415-555-0100"),
        ("telephone", "+44 (0)20 7946 0958", "+44-20-7946-0958"),
        ("postalCode", "〒７６０８５７１", "760-8571"),
        ("postalCode", "02134", "02134"),
        ("identifier", "00120", "00120"),
        ("identifier", "1200", "1200"),
        ("isbn", "ISBN 4-10-101013-7", "4101010137"),
        ("latitude", "34°20′24″N", 34.34),
        ("isAccessibleForFree", "○", True),
        ("publicAccess", "No", False),
        ("name", "1984", "1984"),
        ("name", "Unknown", "Unknown"),
        ("name", "罪、そして罰", "罪、そして罰"),
        ("description", "古い、赤い家; 2階", "古い、赤い家; 2階"),
        ("keywords", "歴史、地理(日本、アジア)", ["歴史", "地理(日本、アジア)"]),
        ("genre", "Action, Drama", ["Action", "Drama"]),
        ("about", "Moscow, Idaho; parks", ["Moscow, Idaho", "parks"]),
        ("alternateName", "A || B||A", ["A", "B"]),
        (
            "url",
            "http://a.example/x,y http://b.example",
            ["http://a.example/x,y", "http://b.example"],
        ),
        ("author", "Reed, Ann", "Reed, Ann"),
        ("author", "García Márquez, Gabriel José", "García Márquez, Gabriel José"),
        ("author", "夏目, 漱石, 1867-1916", "夏目, 漱石, 1867-1916"),
        ("author", "マーク・トウェイン", "マーク・トウェイン"),
        ("author", "幸田 文", "幸田 文"),
        ("author", "吉田栄作", "吉田栄作"),
        ("author", "Ann Reed and Bo Ek", ["Ann Reed", "Bo Ek"]),
        ("author", "山田太郎、鈴木花子 共著", ["山田太郎", "鈴木花子"]),
        ("creator", "中根淑 著", "中根淑"),
        ("publisher", "Farrar, Straus and Giroux", "Farrar, Straus and Giroux"),
        ("publisher", "Acme Books, Inc.", "Acme Books, Inc."),
        ("publisher", "Alder & Birch Ltd", "Alder & Birch Ltd"),
        ("publisher", "Harbour Press,", "Harbour Press"),
        ("name", "Lost piers /", "Lost piers"),
        ("name", "?", "?"),
        ("author", "Reed A.B., Holt T.", ["Reed A.B.", "Holt T."]),
        ("author", "Reed, A. B., & van der Berg, J.", ["Reed, A. B.", "van der Berg, J."]),
        ("author", "Lowe, Pat and Dunn, Jim", ["Lowe, Pat", "Dunn, Jim"]),
        ("author", "Ann Reed, Senior Editor", "Ann Reed, Senior Editor"),
        ("about", "World War, 1939-1945", "World War, 1939-1945"),
        ("about", "Cookery, French", "Cookery, French"),
        ("keywords", "Paris, France", "Paris, France"),
        ("postalCode", '="02138"', "02138"),
        ("datePublished", "1929-10-00", "1929-10"),
        ("datePublished", "大正15年12月", "1926-12"),
        ("startDate", "5 May 2020 at 3pm", "2020-05-05T15:00:00"),
        ("startDate", "2020-01-01 09:00:00+09", "2020-01-01T09:00:00+09:00"),
        ("startDate", "2012年7月4日 水曜日", "2012-07-04"),
        ("openingHours", "午後2時～6時", "14:00-18:00"),
        ("openingHours", "10-2am", "22:00-02:00"),
        ("openingHours", "11:00～翌2:00", "11:00-02:00"),
        ("duration", "1 week 2 days", "P9D"),
        ("elevation", "2,40,000", 240000),
    ],
)
def test_a_value_has_one_form(column, term, text, clean):
    found = column(term, text)
    assert (found.rows, found.warnings) == ([{term: clean}], [])


@pytest.mark.parametrize(
    ("term", "heading", "text", "record"),
    [
        ("weight", "Weight", "1.37kg", {"weight": 1.37, "weight.unitText": "kg"}),
        ("weight", "WEIGHT (KG)", "3", {"weight": 3, "weight.unitText": "kg"}),
        ("weight", "Weight (lb)", "3", {"weight": 3, "weight.unitText": "lb"}),
        ("height", "Height", "8,848 m (29,029 ft)", {"height": 8848, "height.unitText": "m"}),
        ("height", "Height / m", "3", {"height": 3, "height.unitText": "m"}),
        ("height", "Height", "6'9\"", {"height": 81, "height.unitText": "in"}),
        ("weight", "Weight", "457 lbs.", {"weight": 457, "weight.unitText": "lbs"}),
        ("height", "Feet", "3", {"height": 3, "height.unitText": "Feet"}),
        ("numberOfEmployees", "従業員(千人)", "1.5", {"numberOfEmployees": 1500}),
        ("price", "価格", "￥1,200", {"price": 1200, "priceCurrency": "JPY"}),
        ("price", "price_usd", "9.99", {"price": 9.99, "priceCurrency": "USD"}),
        ("price", "Price", "$1.5M", {"price": 1500000, "priceCurrency": "$"}),
        ("price", "料金", "無料", {"price": 0}),
        (
            *("price", "価格", "980円（税込）"),
            {"price": 980, "priceCurrency": "JPY", "valueAddedTaxIncluded": True},
        ),
        ("baseSalary", "給与", "25万円", {"baseSalary": 250000, "baseSalary.currency": "JPY"}),
        ("duration", "Runtime (min)", "142", {"duration": "PT142M"}),
        ("geo", "Where", "POINT (139.77 35.68)", {"latitude": 35.68, "longitude": 139.77}),
        ("openingHours", "Monday", "8:30-18:00", {"openingHours": "Mo 08:30-18:00"}),
        ("opens", "時間", "9:00～17:00", {"opens": "09:00", "closes": "17:00"}),
        (
            *("startDate", "期間", "2020/8/5～2020/8/16"),
            {"startDate": "2020-08-05", "endDate": "2020-08-16"},
        ),
        ("telephone", "電話", "0878392011", {"telephone": "087-839-2011"}),
        ("telephone", "電話", "312345678", {"telephone": "03-1234-5678"}),
        ("telephone", "Phone", "0878392011", {"telephone": "0878392011"}),
        ("price", "Price (£m)", "1.5", {"price": 1500000, "priceCurrency": "GBP"}),
        ("price", "Price (US$ '000)", "2", {"price": 2000, "priceCurrency": "USD"}),
        ("price", "Price (TEUR)", "2", {"price": 2000, "priceCurrency": "EUR"}),
        ("price", "Price (CAD)", "$2", {"price": 2, "priceCurrency": "CAD"}),
        ("price", "Price", "HK$2", {"price": 2, "priceCurrency": "HKD"}),
        ("price", "Price (millions of marks)", "2", {"price": "2"}),
        ("price", "Price ($000)", "$2", {"price": "$2"}),
        ("price", "price_cents", "200", {"price": "200"}),
        ("price", "Price per 1000", "2", {"price": 2}),
        ("ratingValue", "Score", "8.7/10", {"ratingValue": 8.7, "bestRating": 10}),
        ("ratingValue", "評価(5点満点)", "4", {"ratingValue": 4, "bestRating": 5}),
        ("geo", "Where", "51.5, -0.12", {"latitude": 51.5, "longitude": -0.12}),
        ("geo", "Lon/Lat", "-0.12, 51.5", {"latitude": 51.5, "longitude": -0.12}),
        ("telephone", "電話", "8085550123", {"telephone": "8085550123"}),
        (
            *("startDate", "When", "2025-11-13 22:00-02:00"),
            {"startDate": "2025-11-13T22:00:00", "endDate": "2025-11-14T02:00:00"},
        ),
        (None, "Firmware", "2.10", {"Firmware": "2.10"}),
        (None, "Region", "NA", {"Region": "NA"}),
        (None, "Ram", "8GB", {"Ram": "8GB"}),
        (None, "棚番号", "12", {"棚番号": "12"}),
    ],
)
def test_what_a_heading_or_a_unit_says_is_kept(column, term, heading, text, record):
    assert column(term, text, heading=heading).rows == [record]


@pytest.mark.parametrize(
    ("text", "record"),
    [
        ("福沢諭吉 訳", {"translator": "福沢諭吉"}),
        ("福沢諭吉訳", {"translator": "福沢諭吉"}),
        ("福沢諭吉 [編訳]", {"translator": "福沢諭吉", "editor": "福沢諭吉"}),
        ("スマイルス 著||中村正直 訳", {"author": "スマイルス", "translator": "中村正直"}),
        ("宮沢賢治 作, 司修 絵", {"author": "宮沢賢治", "illustrator": "司修"}),
        ("文部省 等編", {"editor": "文部省 等"}),
        ("Ann Reed; Bo Ek (translator)", {"author": "Ann Reed", "translator": "Bo Ek"}),
        ("edited by Ann Reed and Bo Ek", {"editor": ["Ann Reed", "Bo Ek"]}),
        ("Reed, Ann, ed.", {"editor": "Reed, Ann"}),
        ("甲野一郎／作　乙山花子／絵", {"author": "甲野一郎", "illustrator": "乙山花子"}),
        ("幸田 文 著 山田 太郎 訳", {"author": "幸田 文", "translator": "山田 太郎"}),
        ("Ann Reed, Bo Ek (translator)", {"author": "Ann Reed", "translator": "Bo Ek"}),
        ("Harris, Ed.", {"author": "Harris, Ed."}),
    ],
)
def test_a_role_word_moves_a_name_to_its_term(column, text, record):
    assert column("author", text).rows == [record]


@pytest.mark.parametrize("mark", ["NA", "n/a", "…", "...", "－", "不明", "NULL", "#N/A", "なし"])
def test_a_mark_for_no_value_is_empty(column, mark):
    found = column("numberOfPages", "12", mark)
    assert (found.rows, found.warnings) == ([{"numberOfPages": 12}, {}], [])


@pytest.mark.parametrize("mark", knowledge("values")["missing"].split())
def test_every_listed_mark_is_empty_in_text_too(column, mark):
    assert column("description", "x", mark.replace("_", " ")).rows[1] == {}


def test_na_among_country_codes_is_namibia(column):
    assert column("addressCountry", "ZA", "NA").rows[1] == {"addressCountry": "NA"}


@pytest.mark.parametrize(
    ("term", "text", "cause"),
    [
        ("datePublished", "01/02/2003", "the day or the month first"),
        ("datePublished", "7/1/62", "century"),
        ("datePublished", "c.1850", "not one whole date"),
        ("datePublished", "明治5年12月2日", "lunar calendar"),
        ("datePublished", "2023-02-30", "not one whole date"),
        ("price", "1.234", "may separate thousands"),
        ("maximumAttendeeCapacity", "約30人", "more than a number"),
        ("maximumAttendeeCapacity", "30人以上", "more than a number"),
        ("datePublished", "明治4年12月", "lunar calendar"),
        ("datePublished", "大正20年", "not one whole date"),
        ("datePublished", "平成14(2003)年", "not one whole date"),
        ("startDate", "2012年7月4日(木)", "not one whole date"),
        ("startDate", "2020/8/16~2020/8/5", "not one whole date"),
        ("openingHours", "Mon-Fri 9:00-5:00", "not clear opening hours"),
        ("closes", "5:00", "before or after noon"),
        ("price", "50p", "more than a number"),
        ("numberOfPages", "300 p. ; 20 cm", "more than a number"),
        ("weight", "2 kg (9 lb)", "more than a number"),
        ("isbn", "4101010137 (pbk.)", "not just an ISBN"),
        ("latitude", "3°W", "no latitude"),
        ("geo", "[-0.12, 51.5]", "the latitude or the longitude first"),
        ("telephone", "FAX 03-1234-5678", "more than a telephone number"),
        ("duration", "P1.5Y2M", "length of time"),
        ("duration", "3:45", "length of time"),
        ("latitude", "134.05", "no latitude"),
        ("telephone", "087-839-2011 内線12", "more than a telephone number"),
    ],
)
def test_what_is_ambiguous_stays_as_typed_with_a_warning(column, term, text, cause):
    found = column(term, text)
    [warning] = found.warnings
    assert found.rows == [{term: text}]
    assert cause in warning and text in warning and "Heading" in warning


def test_a_lunar_month_gives_only_its_year_and_says_so(column):
    found = column("datePublished", "明5.2", "慶応3年10月")
    assert found.rows == [{"datePublished": "1872"}, {"datePublished": "1867"}]
    assert ["lunar" in each for each in found.warnings] == [True]


def test_pence_are_read_beside_pounds(column):
    assert column("price", "95p", "£2.40").rows[0] == {"price": 0.95, "priceCurrency": "GBP"}


def test_a_season_shows_that_its_neighbour_is_no_month(column):
    assert column("dateCreated", "2011-12", "2012-13").rows[0] == {"dateCreated": "2011/2012"}


def test_a_dollar_sign_is_not_taken_for_one_countrys(column):
    assert "'$' stays as typed" in column("price", "$5").warnings[0]
    assert column("price", "US$5", "€5").warnings == []


def test_one_date_shows_the_order_of_the_others(column):
    rows = column("startDate", "01/02/2003", "25/12/2002").rows
    assert rows[0] == {"startDate": "2003-02-01"}


def test_a_decimal_comma_counts_only_where_the_whole_column_agrees(column):
    assert column("price", "12,50", "1.200").rows == [{"price": 12.5}, {"price": 1200}]
    mixed = column("price", "12,50", "1.5")
    assert mixed.rows == [{"price": "12,50"}, {"price": 1.5}]
    assert "may be a decimal point" in mixed.warnings[0]


def test_of_two_columns_with_one_date_the_more_exact_is_kept(harmonised):
    terms = {"Date": "datePublished", "Year": "datePublished"}
    found = harmonised("Date,Year\n明6.12,1873\n1880,1873", terms)
    assert [each["datePublished"] for each in found] == ["1873-12", ["1880", "1873"]]


def test_as_typed_changes_nothing(column):
    texts = ["福沢諭吉 訳||中村正直", "NA"]
    assert column("author", *texts, as_typed=True).rows == [{"author": each} for each in texts]


def test_two_columns_with_one_term_make_one_cell(harmonised):
    terms = {"Title": "name", "First": "author", "Second": "author"}
    found = harmonised("Title,First,Second\nA,Ann,Bo\nB,,Cy\nC,Di,Di", terms)
    assert [each["author"] for each in found] == [["Ann", "Bo"], "Cy", "Di"]


@pytest.mark.parametrize(
    ("row", "address"),
    [
        ("香川県,高松市,番町1-8-15,市役所2階", "香川県高松市番町1-8-15 市役所2階"),
        ("香川県,高松市,高松市番町1-8-15,", "香川県高松市番町1-8-15"),
        ("愛媛県,松山市,東京都台東区上野公園13-9,", "東京都台東区上野公園13-9"),
        ("NY,New York,1 New York Plaza,Suite 2", "1 New York Plaza, Suite 2, New York, NY"),
    ],
)
def test_an_address_in_parts_is_given_whole_too(harmonised, row, address):
    parts = ("addressRegion", "addressLocality", "streetAddress", "streetAddress")
    terms = dict(zip(("State", "City", "Street", "More"), parts, strict=True))
    [record] = harmonised(f"State,City,Street,More\n{row}", terms)
    assert record["address"] == address


TERMS = (
    "ratingValue closes weight "
    "author keywords price startDate duration telephone geo openingHours dayOfWeek isbn latitude"
)


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(TERMS.split()),
    st.lists(
        st.sampled_from(
            [*"019²٣-/.,: ()年月時分万円明訳、~$eN°", "12", "2020", "pm", "||", "00", "="]
        ),
        max_size=9,
    ).map("".join),
)
def test_any_text_gives_a_record_and_its_markup(harmonised, term, text):
    found = harmonised(f'Title,Heading\nA,"{text}"\nB,', {"Title": "name", "Heading": term})
    assert [node["name"] for node in found.to_jsonld()["@graph"]] == ["A", "B"]
