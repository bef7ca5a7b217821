"""Sheets as people save them: which rows are records, and what becomes of the others."""

import html
import random

import pytest

from kakehashi.extract import extract
from kakehashi.extract.errors import InputError, UsageError


def read(text, **options):
    """A sheet, with "/" for its line ends, as CSV."""
    return extract(text.replace(" / ", "\n").encode(), input_format="csv", **options)


def as_page(text):
    rows = (line.split(",") for line in text.split(" / "))
    cells = ("<tr>" + "".join(f"<td>{html.escape(each)}" for each in row) for row in rows)
    return f"<table>{''.join(cells)}</table>".encode()


def outline(found):
    """For each table: its headings, the first cell of each record, and its other rows."""
    return [
        (
            "|".join(table.headings),
            " ".join(row[0] for row in table.rows),
            " ".join(f"{aside.role}@{aside.row}" for aside in table.asides),
        )
        for table in found.tables
    ]


PLAIN = {
    "a title with notes beside it": (
        "施設一覧,, / 令和6年3月31日現在,,（単位：人）"
        " / 施設名,所在地,定員 / 北館,青葉市,30 / 南館,若葉市,45",
        [("施設名|所在地|定員", "北館 南館", "title@1 note@2")],
    ),
    "keys before the header": (
        "Source,County survey / Updated,2024-03-01"
        " /  / Site,Town,Depth / Weir,Birch,7 / Pool,Ash,9",
        [("Site|Town|Depth", "Weir Pool", "note@1 note@2")],
    ),
    "a title to the left of the table": (
        "Stock,,, / ,,, / ,City,People, / ,,Men,Women / ,Ayr,1,2 / ,Oban,7,3",
        [("City|People / Men|People / Women", "Ayr Oban", "title@1")],
    ),
    "stacked": (
        "Name,Age / Ann,30 / Bo,40 /  / Pens / Product,Maker,Price / Pen,Acme,3 / Ink,Acme,5",
        [("Name|Age", "Ann Bo", ""), ("Product|Maker|Price", "Pen Ink", "title@5")],
    ),
    "stacked, with no figures": (
        "書名,著者 / 門,夏目漱石 / 雪国,川端康成"
        " /  / 分館 / 館名,所在地 / 北館,青葉市 / 南館,若葉市",
        [("書名|著者", "門 雪国", ""), ("館名|所在地", "北館 南館", "title@5")],
    ),
    "stacked, under the same headings": (
        "Loans,, / Hall,Q1,Q2 / N,10,20 / S,5,6 /  / Visits,, / Hall,Q1,Q2 / N,1,7 / S,5,9",
        [("Hall|Q1|Q2", "N S", "title@1"), ("Hall|Q1|Q2", "N S", "title@6")],
    ),
    "side by side": (
        "Books,,,Staff, / Title,Year,,Name,Age / Emma,1815,,Ann,30 / Kim,1901,,Bo,40",
        [("Title|Year", "Emma Kim", "title@1"), ("Name|Age", "Ann Bo", "title@1")],
    ),
    "an empty column among measures": (
        "Region,Q1,Q2,,Q3,Q4 / North,1,2,,3,9 / East,4,2,,3,7 / South,5,6,,,",
        [("Region|Q1|Q2|Q3|Q4", "North East South", "")],
    ),
    "three levels": (
        "Port,In,,,,Out,,, / ,Sea,,Air,,Sea,,Air, / ,Tons,Cost,Tons,Cost,Tons,Cost,Tons,Cost"
        " / Hull,1,2,3,4,5,6,7,8 / Ayr,9,1,7,3,5,5,2,8",
        [
            (
                "Port|"
                + "|".join(
                    f"{a} / {b} / {c}"
                    for a in ("In", "Out")
                    for b in ("Sea", "Air")
                    for c in ("Tons", "Cost")
                ),
                "Hull Ayr",
                "",
            )
        ],
    ),
    "a level that repeats its heading": (
        ",東京,東京 / 年月日,気温,降水量 / 2024/1/1,5.5,1.5 / 2024/1/2,4.5,2.5",
        [("年月日|東京 / 気温|東京 / 降水量", "2024/1/1 2024/1/2", "")],
    ),
    "a record that counts up": (
        "City,People,,Area / ,Men,Women, / Ayr,1,2,3 / Oban,4,9,6",
        [("City|People / Men|People / Women|Area", "Ayr Oban", "")],
    ),
    "months as headings": (
        "Month,1,2,3 / Rain,5,9,2 / Sun,7,3,8",
        [("Month|1|2|3", "Rain Sun", "")],
    ),
    "blank last headings": (
        "Title,Author,, / Emma,Austen,lent,good / Kim,Kipling,lost,poor",
        [("Title|Author|column 3|column 4", "Emma Kim", "")],
    ),
    "units": (
        "品目,数量,金額,順位 / ,（個）,（千円）,- / 鉛筆,2,100,1 / 定規,1,30,2",
        [("品目|数量|金額|順位", "鉛筆 定規", "unit@2")],
    ),
    "subtotals and a total": (
        "Area,Item,Sales / N,Pen,1 / N,Ink,2"
        " / Subtotal,,3 / S,Pen,4 / Subtotal,,4 / Grand Total,,7",
        [("Area|Item|Sales", "N N S", "total@4 total@6 total@7")],
    ),
    "a total on top": (
        "市町村,人口 / 総　数,70 / 甲市,30 / 乙町,40",
        [("市町村|人口", "甲市 乙町", "total@2")],
    ),
    "names that are not totals": (
        "Name,Revenue / Shell,300 / Total Recall,9 / 時計,309 / Total,200",
        [("Name|Revenue", "Shell Total Recall 時計 Total", "")],
    ),
    "titles that are not notes": (
        "書名,著者,年 / 門,漱石,1910 / 雪国,康成,1937"
        " / 注文の多い料理店,, /  / Notes from Underground,,",
        [("書名|著者|年", "門 雪国 注文の多い料理店 Notes from Underground", "")],
    ),
    "notes at the foot": (
        "Item,Qty,Price / Pen,1,2 / Ink,3,4 / 注）税込,, /  / Source:,Our shop, / Page 1 of 1,,",
        [("Item|Qty|Price", "Pen Ink", "note@4 note@6 note@7")],
    ),
    "a second page": (
        "Stock, / Item,Qty / Pen,1 / Ink,3 /  / Stock, / Item,Qty / Nib,5",
        [("Item|Qty", "Pen Ink Nib", "title@1 header@6 header@7")],
    ),
    "a word in place of a number, after a gap": (
        "Title,Author,Year / Emma,Austen,1815 /  / Beowulf,Anon,unknown / Kim,Kipling,1901",
        [("Title|Author|Year", "Emma Beowulf Kim", "")],
    ),
    "a station called Total": (
        "Name,Address,Price / North,1 High St,1.45 / West,3 High St,1.45 / Total,2 High St,2.90",
        [("Name|Address|Price", "North West Total", "")],
    ),
    "a name that has the figure of the row above": (
        "Name,Price / North,1.45 / Total,1.45 / West,1.47",
        [("Name|Price", "North Total West", "")],
    ),
    "a total over subtotals": (
        "Item,Qty / Pen,1 / Ink,2 / Subtotal,3 / Nib,4 / Subtotal,4 / Total,7",
        [("Item|Qty", "Pen Ink Nib", "total@4 total@6 total@7")],
    ),
    "a row of dashes for units": (
        "Title,Pages / -,- / Emma,474 / Kim,368",
        [("Title|Pages", "Emma Kim", "unit@2")],
    ),
    "headings on two lines": (
        "Title,Last,Top / ,week,place / Emma,4,2 / Kim,9,1",
        [("Title|Last / week|Top / place", "Emma Kim", "")],
    ),
    "a first record that counts up, under levels": (
        "Hall,Spring,,Autumn, / ,Men,Women,Men,Women / East,1,2,3,4 / West,7,2,9,4",
        [("Hall|Spring / Men|Spring / Women|Autumn / Men|Autumn / Women", "East West", "")],
    ),
    "two columns whose values repeat": (
        "項目名称,形式 / 予算,PDF / 定員,PDF",
        [("項目名称|形式", "予算 定員", "")],
    ),
    "keys and values": (
        "社名,株式会社例 / 所在地,東京都港区 / 設立,1990年",
        [("社名|所在地|設立", "株式会社例", "")],
    ),
}


@pytest.mark.parametrize("name", PLAIN)
def test_each_row_gets_its_role_without_a_warning(name):
    text, expected = PLAIN[name]
    found = read(text)
    assert outline(found) == expected
    assert not found.warnings


@pytest.mark.parametrize(
    "name",
    ["keys before the header", "three levels", "units", "subtotals and a total", "keys and values"],
)
def test_a_page_without_marked_headings_reads_like_the_sheet(name):
    text, expected = PLAIN[name]
    assert outline(extract(as_page(text))) == expected


@pytest.mark.parametrize(
    ("text", "expected", "warning"),
    [
        (
            "Title,By,Year / Fiction,, / Emma,A,1815"
            " / Kim,K,1901 / Verse,, / Odes,K,1819 / If,K,1910",
            [("Title|By|Year|section", "Emma Kim Odes If", "section@2 section@5")],
            "row 2 ('Fiction') is read as the name of a section",
        ),
        (
            "Name,Hours,Pay / Ann,10,100 / Bo,25,250 / ,35,350",
            [("Name|Hours|Pay", "Ann Bo", "total@4")],
            "row 4 ('35') is read as a total",
        ),
        (
            "Title,Author,,Branch,City / Salt,Ann,,North,Leeds / Tide,Bo,,,",
            [("Title|Author", "Salt Tide", ""), ("Branch|City", "North", "")],
            "another table is taken to begin at column D",
        ),
        (
            "Station,Alder / Gauge,YSI / Time,Depth,Flow / 10:00,1,2 / 11:00,3,4",
            [("Time|Depth|Flow", "10:00 11:00", "note@1 note@2")],
            "row 3 is read as the header",
        ),
        (
            "Ann Reed,Paris / Bob Lee,Rome / Cy Holt,Oslo",
            [("Ann Reed|Paris", "Bob Lee Cy Holt", "")],
            "--header-rows 0",
        ),
        (
            "Name,City / Ann,Paris /  / Fruit,Flavour / Lemon,Sour",
            [("Name|City", "Ann", ""), ("Fruit|Flavour", "Lemon", "")],
            "another table is taken to begin at row 4",
        ),
        (
            "Name,Revenue / Shell,300 / BP,200 / Total,400",
            [("Name|Revenue", "Shell BP Total", "")],
            "do not bear out a total",
        ),
        (
            "調査地点,川上 / 提出先,本庁 /  / 日付,水位,流量 / 2024/2/1,1.5,40",
            [("日付|水位|流量", "2024/2/1", "note@1 note@2")],
            "row 4 is read as the header",
        ),
        ("行事,開催日 / 花見,45383", [("行事|開催日", "花見", "")], "count of days"),
    ],
)
def test_a_guess_that_could_cost_data_warns(text, expected, warning):
    found = read(text)
    assert outline(found) == expected
    assert warning in found.warnings[0]


def test_comment_lines_are_notes_but_a_heading_may_begin_with_a_hash():
    assert outline(read("# a, b, c / name,city / Ann,Leeds")) == [("name|city", "Ann", "note@1")]
    assert outline(read("#id,name / 1,Ann / 2,Bo")) == [("#id|name", "1 2", "")]


@pytest.mark.parametrize("text", ["Title,By / A,B", "Category,Votes / Music,1 / Book,4 / Course,9"])
def test_two_columns_are_not_keys_and_values_for_one_usual_word(text):
    assert read(text).tables[0].kind == "records"


def test_a_ditto_mark_is_the_value_above_it():
    text = '書名,著者,印 / 門,漱石," / 道草,〃,a / 明暗,同上,b'.replace('"', '""""')
    assert [list(row) for row in read(text).tables[0].rows][1:] == [
        ["道草", "漱石", "a"],
        ["明暗", "漱石", "b"],
    ]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("行事,会場 / 朝市,港 / 夜市,同\u3000上", ["夜市", "港"]),
        ("Name,Town / Al,Ayr / Bo,Ditto / Cy,Ditto", ["Cy", "Ayr"]),
        ("Name,Year / Al,1901 / Bo,Ditto", ["Bo", "1901"]),
        ("Week,Song / 1,Tide / 2,Ditto / 3,Ditto", ["3", "Ditto"]),
        ("id,name / 131,lapras / 132,ditto", ["132", "ditto"]),
    ],
)
def test_a_ditto_word_is_a_mark_unless_it_may_be_a_name(text, last):
    assert read(text).tables[0].rows[-1] == last


def test_units_and_totals_are_kept():
    found = read("Site,Depth / ,m / Weir,7 / Pool,9 / Total,16")
    assert [(field.label.text, field.unit) for field in found.fields] == [
        ("Site", ""),
        ("Depth", "m"),
    ]
    assert [aside.cells for aside in found.tables[0].asides] == [["", "m"], ["Total", "16"]]
    assert "Depth: m" in [term.value for _, _, term in found.triples]


def test_r_leaves_its_row_names_without_a_heading():
    table = read('"Title","Pages" / "1","Salt",199 / "2","Tide",204').tables[0]
    assert (table.headings, table.rows[0]) == (["", "Title", "Pages"], ["1", "Salt", "199"])


@pytest.mark.parametrize("as_markup", [False, True])
@pytest.mark.parametrize(
    ("stated", "expected"),
    [
        ("2", [("c|d", "e g", "note@1")]),
        ("1=2-3", [("c / e|d / f", "g", "note@1")]),
        (0, [("column 1|column 2", "a c e g", "")]),
        (["1", "3"], [("a|b", "c", ""), ("e|f", "g", "")]),
    ],
)
def test_the_user_says_which_rows_are_the_header(stated, expected, as_markup):
    text = "a,b / c,d / e,f / g,h"
    found = (
        extract(as_page(text), header_rows=stated) if as_markup else read(text, header_rows=stated)
    )
    assert outline(found) == expected


def test_a_stated_header_applies_to_the_table_that_it_names():
    text = "Name,Age / Ann,30 /  / Product,Price / new,net / Pen,3 / Ink,5"
    assert outline(read(text, header_rows="2=4-5")) == [
        ("Name|Age", "Ann", ""),
        ("Product / new|Price / net", "Pen Ink", ""),
    ]
    assert [table.kind for table in read(text, tables="2").tables] == ["skipped", "records"]


@pytest.mark.parametrize(
    ("stated", "message"),
    [
        ("9", "past its end"),
        ("2", "is empty"),
        ("4", "no records"),
        ("3-1", "not a range"),
        ("5=1", "no table"),
    ],
)
def test_header_rows_that_cannot_be_are_refused(stated, message):
    with pytest.raises(UsageError, match=message):
        read("a,b /  / c,d / e,f", header_rows=stated)


NAMES = [
    "注文の多い料理店",
    "Notes from Underground",
    "Total Recall",
    "資料館",
    "Source Code",
    "時計",
    "Date",
]
HEADINGS = ["Title", "著者", "Colour", "Wingspan", "Grip", "定員", "Remarks", "Zorb", "施設名"]
TITLES = ["Stock list", "第1表 蔵書", "Survey of 2024"]
NOTES = [
    "※ 速報値",
    "Source: our survey",
    "(単位：人)",
    "令和6年3月31日現在",
    "Figures may not add up to the totals.",
]


def generated_sheet(pick):
    """Some lines of CSV, and for each record its row's number and its cells."""
    lines, records = [], []
    for _ in range(pick.choice([1, 1, 2])):
        width = pick.randint(2, 5)
        is_numeric = [False, *(pick.random() < 0.5 for _ in range(width - 1))]
        lines += [[pick.choice(TITLES)]] * (pick.random() < 0.5)
        lines += [[pick.choice(NOTES)]] * (pick.random() < 0.3) + [[]] * (pick.random() < 0.3)
        lines.append(pick.sample(HEADINGS, width))
        own = []
        for _ in range(pick.randint(1, 8)):
            lines += [[]] * (bool(own) and pick.random() < 0.15)
            fill = pick.choice([1, 1, 1, 0.5, 0])
            cells = [
                str(pick.randint(1, 3000))
                if numeric
                else f"{pick.choice(NAMES)}{pick.choice(['', ' II'])}"
                for numeric in is_numeric
            ]
            kept = pick.choice([0, 0, 0, pick.randrange(width)])
            cells = [c if n == kept or pick.random() < fill else "" for n, c in enumerate(cells)]
            own.append(cells)
            lines.append(cells)
            records.append((len(lines), cells))
        if any(is_numeric) and pick.random() < 0.4:
            sums = [
                sum(int(row[n] or 0) for row in own) if is_numeric[n] else "" for n in range(width)
            ]
            lines.append([pick.choice(["Total", "合計"]), *map(str, sums[1:])])
        lines += (
            [[]] * (pick.random() < 0.3) + [[pick.choice(NOTES)]] * (pick.random() < 0.4) + [[]]
        )
    return " / ".join(map(",".join, lines)), records


def test_a_generated_sheet_never_loses_a_records_cell_without_a_warning():
    quiet = 0
    for seed in range(400):
        text, records = generated_sheet(random.Random(seed))
        try:
            found = read(text)
        except InputError as error:
            assert "nothing shows whether" in error.cause
            continue
        kept = {(v.row, v.column, v.text) for field in found.fields for v in field.values}
        cells = {
            (row, n, cell) for row, cells in records for n, cell in enumerate(cells, 1) if cell
        }
        assert cells <= kept or found.warnings, (seed, text, cells - kept)
        quiet += not found.warnings
    assert quiet > 280  # Warning of everything would pass the test above.


def test_linkdata_org_s_rows_name_their_own_roles():
    rows = "#LINK / #lang,ja / #property,名称,http://e.org/#lat / #object_type_xsd,string,int"
    found = extract(
        f"{rows} / 1,北館,35.1 / 2,南館,35.2".replace(" / ", "\n").replace(",", "\t").encode()
    )
    assert outline(found) == [("#property|名称|lat", "1 2", "note@1 note@2 note@4")]
    assert "https://schema.org/identifier" in found.fields[0].label.meaning.terms
    assert read("#property,住所 / 北館,本町1 / 南館,緑町2").tables[0].kind == "matrix"
