"""Values that are written in many conventions come back equal or as typed, never different."""

import csv
import datetime
import io
import json
import random
from decimal import Decimal

import pytest

from kakehashi.harmonise.formats import text_of

SEEDS = range(25)


def table(*rows):
    lines = io.StringIO()
    csv.writer(lines, quoting=csv.QUOTE_ALL).writerows(rows)
    return lines.getvalue()


def assert_equal_or_as_typed(column, term, pairs):
    """Also that a column which keeps something as typed says so once. Gives how many were read."""
    found = column(term, *(typed for typed, _ in pairs))
    got = [row[term] for row in found.rows]
    assert all(each in pair for each, pair in zip(got, pairs, strict=True)), (got, pairs)
    read = sum(each == clean for each, (_, clean) in zip(got, pairs, strict=True))
    assert len(found.warnings) == (read < len(pairs)), pairs
    return read


@pytest.mark.parametrize("marks", [",.", " .", "'.", "’.", ".", ".,", " ,", "\u202f,", ","])
def test_numbers(column, marks):
    *group, point = marks
    read = 0
    for pick in map(random.Random, SEEDS):
        # With nothing else in a file, 1,125 is a thousand and more, as in English and Japanese.
        places = [pick.choice([0, 1, 2, 3]) for _ in range(pick.randint(1, 5))] + [2]
        numbers = [
            Decimal(pick.randrange(-99, 10 ** pick.randint(2, 8))).scaleb(-p) for p in places
        ]
        if point == ",":
            numbers.append(Decimal("0.25"))
        spelling = str.maketrans({",": "".join(group), ".": point})
        pairs = [(f"{each:,f}".translate(spelling), float(each)) for each in numbers]
        read += assert_equal_or_as_typed(column, "elevation", pairs) == len(pairs)
    assert read == len(SEEDS)


def japanese(day):
    starts = {"令和": (2019, 5, 1), "平成": (1989, 1, 8), "昭和": (1926, 12, 25)}
    era = next(name for name, start in starts.items() if day >= datetime.date(*start))
    year = day.year - starts[era][0] + 1
    weekday = "月火水木金土日"[day.weekday()]
    return f"{era}{'元' if year == 1 else year}年{day.month}月{day.day}日({weekday})"


@pytest.mark.parametrize(
    ("format", "least"),
    [
        *((each, 1) for each in ("%Y/%m/%d", "%Y%m%d", "%d %b %Y", "%A, %B %d, %Y", japanese)),
        *((each, 0.6) for each in ("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%m-%d-%Y")),
        *((each, 0) for each in ("%d/%m/%y", "%y/%m/%d")),
    ],
)
def test_dates(column, format, least):
    read = total = 0
    for pick in map(random.Random, SEEDS):
        ordinals = pick.sample(range(704_000, 740_000), pick.randint(1, 4))
        days = list(map(datetime.date.fromordinal, ordinals))
        pairs = [(format(d) if callable(format) else f"{d:{format}}", str(d)) for d in days]
        read += assert_equal_or_as_typed(column, "datePublished", pairs)
        total += len(pairs)
    assert read >= least * total


def clock(minutes, style):
    hour, minute = divmod(minutes, 60)
    twelve, half = (hour - 1) % 12 + 1, hour >= 12
    return {
        "24": f"{hour}:{minute:02}",
        "12": f"{twelve}:{minute:02}",
        "pm": f"{twelve}:{minute:02} {'pm' if half else 'am'}",
        "午後": f"{'午後' if half else '午前'}{hour % 12}時{minute}分",
        "時": f"{twelve}時{minute}分",
    }[style]


@pytest.mark.parametrize("styles", ["24 24", "pm pm", "12 pm", "午後 午後", "午後 時", "12 12"])
def test_opening_hours(column, styles):
    first, last = styles.split()
    pick, pairs = random.Random(styles), []
    for _ in range(200):
        opens = pick.randrange(7 * 60, 15 * 60, 30)
        closes = opens + pick.randrange(60, min(11 * 60, 19 * 60 - opens), 30)
        clean = "-".join(f"{each // 60:02}:{each % 60:02}" for each in (opens, closes))
        pairs.append((f"{clock(opens, first)}～{clock(closes, last)}", clean))
    read = assert_equal_or_as_typed(column, "openingHours", pairs)
    # "9:00～10:00 pm" may be an hour or thirteen, and "9:00～5:00" has no sure reading.
    assert read >= {"12 12": 10, "12 pm": 160}.get(styles, len(pairs))


@pytest.mark.parametrize("heading", ["Phone", "電話"])
def test_a_telephone_number_keeps_every_digit(column, heading):
    pick, texts = random.Random(1), []
    for _ in range(200):
        code = pick.choice(["", "", "+1", "+44", "+81", "+86", "1"])
        groups = [str(pick.randrange(200, 999)) for _ in range(2)] + [
            str(pick.randrange(1000, 9999))
        ]
        texts.append(pick.choice([" ", "-", ".", ""]).join(filter(None, [code, *groups])))
    found = column("telephone", *texts, heading=heading).rows
    bare = str.maketrans("", "", " -.")
    assert [row["telephone"].translate(bare) for row in found] == [t.translate(bare) for t in texts]


def test_coordinates_with_their_sides_read_in_either_order(column):
    pick, texts, places = random.Random(1), [], []
    for _ in range(100):
        north, east = pick.randrange(-899, 899) / 10, pick.randrange(-1799, 1799) / 10
        axes = [f"{abs(north)}°{'NS'[north < 0]}", f"{abs(east)}°{'EW'[east < 0]}"]
        texts.append(pick.choice([" ", ", "]).join(pick.sample(axes, 2)))
        places.append({"latitude": north, "longitude": east})
    assert column("geo", *texts).rows == places


@pytest.mark.parametrize("seed", range(10))
def test_csv_json_lines_and_json_ld_agree(harmonised, tmp_path, seed):
    pick = random.Random(seed)
    signs = {"€{}": "EUR", "£{}": "GBP", "{}円": "JPY", "CHF {}": "CHF", "{} SEK": "SEK"}
    rows, offers = [("T", "P1", "P2", "W", "D")], []
    for number in range(8):
        prices = list(
            dict.fromkeys((pick.choice([5, 12.5, 1200]), pick.choice([*signs])) for _ in "ab")
        )
        texts = [sign.format(f"{price:,}") for price, sign in prices] + [""]
        weight = pick.choice(["2 kg", "2 kg||2 lb", "1.5 kg||3 kg"])
        rows.append((f"n{number}", *texts[:2], weight, f"{pick.randint(1, 28)} May 2020"))
        offers.append([(price, signs[sign]) for price, sign in prices])
    terms = {"T": "name", "P1": "price", "P2": "price", "W": "weight", "D": "releaseDate"}
    found = harmonised(table(*rows), terms, "Product")
    for name in ("out.csv", "out.jsonl", "out.jsonld"):
        found.write(tmp_path / name)
    lines = list(map(json.loads, (tmp_path / "out.jsonl").read_text().splitlines()))
    cells = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    nodes = json.loads((tmp_path / "out.jsonld").read_text())["@graph"]

    def listed(value):
        return value if isinstance(value, list) else [value]

    def paired(line, numbers, units):
        return list(zip(listed(line[numbers]), listed(line[units]) * 2, strict=False))

    for line, row, node, prices in zip(lines, cells, nodes, offers, strict=True):
        assert {key: text_of(tuple(listed(value))) for key, value in line.items()} == row
        assert paired(line, "price", "priceCurrency") == prices
        assert [(o["price"], o["priceCurrency"]) for o in listed(node["offers"])] == prices
        weights = [(each["value"], each["unitText"]) for each in listed(node["weight"])]
        assert paired(line, "weight", "weight.unitText") == weights
        assert line["releaseDate"] == node["releaseDate"]


@pytest.mark.parametrize(
    ("terms", "rows", "clean"),
    [
        ("weight price", ["2,500|12,50", "1,125|3,99"], [2.5, 1.125]),
        ("weight -", ["2,500|12,50", "1,125|3,99"], [2.5, 1.125]),
        ("weight -", ["2,500|1,2", "1,125|2,3"], [2500, 1125]),
        ("weight price", ["1.234|9.99"], [1.234]),
        ("weight price", ["1,125|12,50"], ["1,125"]),
        ("price -", ["1,200|a", "2,500|b", "12,50|c"], [1200, 2500, "12,50"]),
        ("startDate endDate", ["02/03/2024|02/15/2024"], ["2024-02-03"]),
        ("startDate -", ["02/03/2024|15/03/2024"], ["2024-03-02"]),
        (
            "startDate -",
            ["02/03/2024|15/03/2024", "02/04/2024|03/15/2024"],
            ["02/03/2024", "02/04/2024"],
        ),
        (
            "startDate endDate",
            ["02/03/2024|02/15/2024", "13/02/2024|02/16/2024"],
            ["2024-02-03", "13/02/2024"],
        ),
        ("closes opens", ["5:00|9:00", "17:00|9:00", "5:00|20:00"], ["5:00", "17:00", "05:00"]),
        ("priceCurrency price", ["CNY|¥20", "CAD|$5", "|¥3", "USD|€2"], ["CNY", "CAD", "¥", "EUR"]),
        ("telephone address", ["312345678|東京都港区芝1-1"], ["03-1234-5678"]),
        ("telephone address", ["312345678|1 Rue Haute, Lille"], ["312345678"]),
    ],
)
def test_the_whole_file_decides_and_one_stray_does_not(harmonised, terms, rows, clean):
    first, second = terms.split()
    text = table(("First", "Second"), *(row.split("|") for row in rows))
    found = harmonised(text, {"First": first, "Second": second.strip("-") or None})
    assert [each[first] for each in found] == clean


def test_a_convention_holds_for_every_table_of_a_page(harmonised):
    page = "".join(
        f"<table><tr><th>Event<th>Date<tr><td>A<td>{day}<tr><td>B<td>{day}</table>"
        for day in ("02/03/2024", "25/03/2024")
    )
    found = harmonised(page, {"Event": "name", "Date": "startDate"})
    assert next(iter(found))["startDate"] == "2024-03-02"
