"""Values that are written in many conventions come back equal or as typed, never different."""

import csv
import datetime
import io
import json
import random
from decimal import Decimal
from functools import reduce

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
        # In English and with commas between its cells, a file's 1,125 is a thousand and more.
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


def assert_whole_or_as_typed(column, term, pairs, heading="Heading"):
    """Each text alone in its file, with all that its record must have. Gives the share read."""
    rows = [column(term, typed, heading=heading).rows[0] for typed, _ in pairs]
    for row, (typed, record) in zip(rows, pairs, strict=True):
        assert row in (record, {term: typed}), typed
    return sum(row == record for row, (_, record) in zip(rows, pairs, strict=True)) / len(pairs)


def test_a_lone_price_in_its_countrys_notation(column):
    notations = [
        *(("£{}", ",.", 2, "GBP"), ("US${}", ",.", 2, "USD"), ("{}円", ",.", 0, "JPY")),
        *(("{} €", ".,", 2, "EUR"), ("{} €", ".,", 0, "EUR"), ("{} €", " ,", 3, "EUR")),
        *(("CHF {}", "’.", 2, "CHF"), ("R$ {}", ".,", 0, "BRL"), ("{} zł", " ,", 2, "PLN")),
        *(("Rp{}", ".,", 0, "IDR"), ("KWD {}", ",.", 3, "KWD"), ("{} KWD", ".,", 3, "KWD")),
    ]
    pick, pairs = random.Random(1), []
    for sign, marks, places, code in notations * 6:
        number = Decimal(pick.randrange(10 ** pick.randint(3, 7))).scaleb(-places)
        typed = sign.format(f"{number:,f}".translate(str.maketrans(",.", marks)))
        pairs.append((typed, {"price": float(number), "priceCurrency": code}))
    assert assert_whole_or_as_typed(column, "price", pairs) > 0.6


def test_a_scale_in_a_heading_is_applied_or_the_column_stays_as_typed(column):
    scales = {
        10**3: ["k", "000", "'000s", "thousands", "thous.", "Tsd.", "x1000", "10^3", "1k"],
        10**6: ["m", "mn", "MM", "millions", "mill.", "Mio.", "10⁶"],
        10**9: ["bn", "billion", "Mrd"],
    }
    forms = ["Price (€{})", "Price ({} EUR)", "Price [EUR {}]", "Price (in {} of EUR)"]
    read = 0
    for size, words in scales.items():
        for heading in (form.format(word) for word in words for form in forms):
            record = {"price": 7 * size, "priceCurrency": "EUR"}
            read += assert_whole_or_as_typed(column, "price", [("7", record)], heading)
    assert read > 40


def test_ranges_of_days(column):
    def kanji(day, year=True):
        return f"{day.year}年" * year + f"{day.month}月{day.day}日"

    spellings = [
        lambda a, b: f"{a:%Y/%m/%d}～{b:%m/%d}",
        lambda a, b: f"{kanji(a)}から{kanji(b, a.year != b.year)}まで",
        lambda a, b: f"{a:%d %b} – {b:%d %b %Y}",
        lambda a, b: f"{a:%B %d} to {b:%B %d, %Y}",
        lambda a, b: f"{a:%d.%m.%Y}-{b:%d.%m.%Y}",
        lambda a, b: f"{a:%m/%d/%Y} - {b:%m/%d/%Y}",
        lambda a, b: f"{a}/{b}",
    ]
    pick, pairs = random.Random(1), []
    for spell in spellings * 10:
        first = datetime.date.fromordinal(pick.randrange(730_000, 740_000))
        last = first + datetime.timedelta(pick.choice([1, 9, 40, 100]))
        pairs.append((spell(first, last), {"startDate": str(first), "endDate": str(last)}))
    assert assert_whole_or_as_typed(column, "startDate", pairs) > 0.85


def test_durations_keep_their_length(column):
    forms = [
        "{}時間{}分",
        "{}h {}m",
        "{} hr. {} min.",
        "{}h{:02}",
        "{} hours and {} minutes",
        "{}:{:02}",
    ]
    pick = random.Random(1)
    lengths = [(form, pick.randint(1, 30), pick.randint(1, 59)) for form in forms * 10]
    pairs = [(form.format(h, m), f"PT{h}H{m}M") for form, h, m in lengths]
    assert assert_equal_or_as_typed(column, "duration", pairs) == 50


def test_ratings_keep_their_scale(column):
    pick, pairs = random.Random(1), []
    for form in ["{}/{}", "{} out of {}", "{}点/{}点", "{} of {} stars", "{} ({})"] * 6:
        best = pick.choice([5, 10, 100])
        value = pick.randint(0, best * 10) / 10
        typed = form.format(str(value).replace(".", pick.choice(".,")), best)
        pairs.append((typed, {"ratingValue": value, "bestRating": best}))
    assert assert_whole_or_as_typed(column, "ratingValue", pairs) > 0.4


def test_degrees_minutes_and_seconds(column):
    pick, pairs = random.Random(1), []
    for form in [
        "{}°{}′{}″S",
        "S {}° {}' {}\"",
        "南緯{}度{}分{}秒",
        "-{}º{}'{}''",
        "{} {} {} S",
    ] * 10:
        parts = pick.randrange(90), pick.randrange(60), pick.randrange(60)
        degrees = round(-sum(each / 60**n for n, each in enumerate(parts)), 6)
        pairs.append((form.format(*parts), degrees))
    assert assert_equal_or_as_typed(column, "latitude", pairs) == 40


@pytest.mark.parametrize(
    ("term", "values", "separators"),
    [
        (
            "author",
            "Ann Reed|Tom van Holt|Ida B. Moss|Jean-Luc Petit",
            [", ", " and ", " & ", "; "],
        ),
        ("author", "Reed, A.|van Holt, T.|Moss, I. B.|O'Neil, P.", [", ", " and ", ", & ", "; "]),
        ("author", "Reed, Ann|Le Guin, Ursula K.|King, Tom, Jr.|Acme, Inc.", [", ", " and ", "; "]),
        ("author", "夏目漱石|森 鴎外|マーク・トウェイン|文化庁", ["、", "，", "・", "／", "；"]),
        ("keywords", "oak|World War, 1939-1945|2,4-D|maps (old, rare)", [", ", "; ", "|", "||"]),
    ],
)
def test_a_list_is_parted_between_its_values_or_not_at_all(column, term, values, separators):
    pick = random.Random(1)
    lists = [(pick.sample(values.split("|"), pick.randint(2, 3)), s) for s in separators * 6]
    pairs = [(separator.join(each), {term: each}) for each, separator in lists]
    assert assert_whole_or_as_typed(column, term, pairs) > 0.3


def test_every_kind_of_value_is_the_same_in_each_format(harmonised, tmp_path):
    def first(node, *path):
        return reduce(lambda each, step: each.get(step, {}), path, node)

    kinds = {
        "startDate": (["令和6年8月5日", "5 Aug 2024 7pm", "01/02/2003"], ["startDate"]),
        "duration": (["1時間30分", "90 min", "3:45"], ["duration"]),
        "maximumAttendeeCapacity": (["2,054人", "1万2千", "約30人"], ["maximumAttendeeCapacity"]),
        "isAccessibleForFree": (["○", "No", "maybe"], ["isAccessibleForFree"]),
        "keywords": (["a、b", "['c', 'd']", "e"], ["keywords"]),
        "price": (["1,200円", "無料", "1.200"], ["offers", "price"]),
        "ratingValue": (["4.5/5", "★★★☆☆", "A+"], ["aggregateRating", "ratingValue"]),
        "latitude": (["34°20′24″N", "-3.5"], ["location", "geo", "latitude"]),
        "telephone": (["(087)839-2011", "+44 20 7946 0958"], ["location", "telephone"]),
        "postalCode": (["〒７６０８５７１", "02138"], ["location", "address", "postalCode"]),
    }
    pick, doubtful = random.Random(1), ("01/02/2003", "3:45", "約30人", "maybe", "1.200", "A+")
    rows = [[f"n{n}", *(pick.choice(texts) for texts, _ in kinds.values())] for n in range(30)]
    terms = {each: each for each in ("name", *kinds)}
    found = harmonised(table(terms, *rows), terms, "Event")
    found.write(tmp_path / "out.csv")
    cells = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    for line, row, node in zip(found, cells, found.to_jsonld()["@graph"], strict=True):
        for term, (_, path) in kinds.items():
            value = line[term]
            assert row[term].lstrip("'") == text_of(tuple(value) if type(value) is list else value)
            named = {"@type": "QuantitativeValue", "name": value}
            assert first(node, *path) in ([{}, named] if value in doubtful else [value]), term


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ('Item,Weight\nPan,"1,125"', 1125),
        ("品名;Weight\n鍋;1,125", 1125),
        ("Item;Weight\nPan;1,125", "1,125"),
        ('Item,Weight,Größe\nPan,"1,125",S', "1,125"),
        ('Item,Weight,Made\nPan,"1,125",03.04.2021', "1,125"),
    ],
)
def test_a_lone_thousand_needs_a_file_with_no_hint_of_decimal_commas(harmonised, text, weight):
    assert [each["weight"] for each in harmonised(text, {"Weight": "weight"})] == [weight]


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
