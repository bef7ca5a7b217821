"""Seeded tasks of linking records, whose answers are known by construction.

    python -m benchmarks.linking_tasks FOLDER

Each task is a folder with left.csv, perhaps right.csv, and reference.tsv with the pairs of rows.
"""

import csv
import random
import sys
from collections.abc import Callable, Sequence
from itertools import accumulate, combinations, product
from pathlib import Path

Row = dict[str, str]

_SYLLABLES = [c + v + e for c in "bcdfghklmnprstvw" for v in "aeiou" for e in ("", "n", "r", "l")]
_KANJI = (
    "山川田中村上下本松林森野原島井高小大石岡藤木谷沢橋宮崎吉長清水北南東西新平和光栄泉若桜朝日"
)
_TRADES = ["Cafe", "Grill", "Bakery", "Pizza", "Kitchen", "Diner", "Sushi", "Bar"]


class World:
    """Invented words, some far commoner than others, and the slips that people make in them."""

    def __init__(self, seed: int, size: int) -> None:
        self.chance = chance = random.Random(seed)
        self._words = [
            "".join(chance.choices(_SYLLABLES, k=chance.choice((2, 2, 3))))
            for _ in range(min(30_000, 300 + size))
        ]
        self._weights = list(accumulate(1 / (rank + 8) for rank in range(len(self._words))))

    def words(self, count: int = 1, among: int | None = None) -> str:
        drawn = self.chance.choices(
            self._words[:among] if among else self._words,
            cum_weights=self._weights[:among] if among else self._weights,
            k=count,
        )
        return " ".join(drawn).title()

    def digits(self, count: int) -> str:
        return str(self.chance.randrange(10 ** (count - 1), 10**count))

    def kanji(self, count: int) -> str:
        return "".join(self.chance.choices(_KANJI, k=count))

    def mistyped(self, text: str) -> str:
        at = self.chance.randrange(max(1, len(text) - 1))
        letter = self.chance.choice("0123456789" if text[at : at + 1].isdigit() else "aeiourn")
        slips = (
            text[at + 1 : at + 2] + text[at : at + 1],
            text[at + 1 : at + 2],
            letter + text[at + 1 : at + 2],
        )
        return text[:at] + self.chance.choice(slips) + text[at + 2 :]

    def copied(self, row: Row, noise: float) -> Row:
        """A row as someone else would have it: with slips, gaps and dropped words."""
        copy = dict(row)
        for heading, text in row.items():
            draw = self.chance.random() / noise
            if draw < 0.5 and text.isascii() and heading != "ISBN":
                copy[heading] = self.mistyped(text)
            elif 0.5 <= draw < 0.8 and heading != next(iter(row)):
                copy[heading] = ""
            elif 0.8 <= draw < 1 and text.count(" ") > 1:
                copy[heading] = text.rpartition(" ")[0].upper()
        return copy


def person(world: World, last: Row | None) -> Row:
    """One in five lives with the last, and has the same surname."""
    year, month, day = (world.chance.randint(*each) for each in ((1930, 2010), (1, 12), (1, 28)))
    own = {"First name": world.words(among=250), "Date of birth": f"{year}-{month:02}-{day:02}"}
    if last and world.chance.random() < 0.2:
        return last | own
    home = {"Address": f"{world.digits(3)} {world.words()} Street", "City": world.words(among=90)}
    return own | {"Last name": world.words()} | home | {"Postcode": world.digits(5)}


def book(world: World, last: Row | None) -> Row:
    """One in six is the next volume of the last."""
    if last and world.chance.random() < 0.17:
        title, _, volume = last["Title"].partition(", Vol. ")
        last["Title"] = f"{title}, Vol. {volume or 1}"
        return last | {"Title": f"{title}, Vol. {int(volume or 1) + 1}"}
    return {
        "Title": world.words(world.chance.randint(2, 6)),
        "Author": last["Author"] if last and world.chance.random() < 0.3 else world.words(2),
        "Publisher": f"{world.words(among=20)} Press",
        "Year": str(world.chance.randint(1980, 2020)),
    }


def shop(world: World, last: Row | None) -> Row:
    """One in five is another branch of the last, and one in ten its neighbour in a building."""
    draw, trade = world.chance.random() if last else 1, world.chance.choice(_TRADES)
    row = {
        "Name": f"{world.words(world.chance.randint(1, 2))} {trade}",
        "Address": f"{world.digits(3)} {world.words(among=60)} Avenue",
        "City": world.words(among=4),
        "Phone": f"212-{world.digits(3)}-{world.digits(4)}",
        "Cuisine": trade,
    }
    kept = ("Name", "Cuisine") if draw < 0.2 else ("Address", "City") if draw < 0.3 else ()
    return row | {heading: last[heading] for heading in kept if last}


def school(world: World, last: Row | None) -> Row:
    """One in three is another school of the last one's district."""
    is_near = last and world.chance.random() < 0.33
    district = last["名称"][:2] if last and is_near else world.kanji(2)
    town = last["所在地"][:6] if last and is_near else f"{world.kanji(1)}川市{world.kanji(2)}町"
    kind = world.chance.choice(["小学校", "中学校", "保育園", "第二小学校", "幼稚園", "公民館"])
    number = "-".join(str(world.chance.randint(1, most)) for most in (6, 20, 30))
    return {"名称": district + kind, "所在地": town + number}


def retyped_school(world: World, row: Row) -> Row:
    town, (block, lot, house) = row["所在地"][:6], row["所在地"][6:].split("-")
    name = world.chance.choice(["", "", "市立", f"{town[:3]}立"]) + row["名称"]
    return {"施設名": name, "住所": f"北海道{town}{block}丁目{lot}番{house}号"}


def firm(world: World, _last: Row | None) -> Row:
    trade = world.chance.choice(["Industries", "Foods", "Systems", "Bank", "Motors", "Group"])
    return {"Company name": f"{world.words(world.chance.randint(1, 2))} {trade}"}


def things(world: World, make: Callable[[World, Row | None], Row], count: int) -> list[Row]:
    rows: list[Row] = []
    for _ in range(count):
        rows.append(make(world, rows[-1] if rows else None))
    return list({tuple(row.values()): row for row in rows}.values())


def write_task(folder: Path, world: World, *sides: list[tuple[int, Row]]) -> None:
    """Each side has its rows, with the number of the thing that each is of."""
    folder.mkdir(parents=True, exist_ok=True)
    places: list[dict[int, list[int]]] = []
    for name, rows in zip(("left", "right"), sides, strict=False):
        world.chance.shuffle(rows)
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0][1]))
            writer.writeheader()
            writer.writerows(row for _, row in rows)
        places.append({})
        for place, (thing, _) in enumerate(rows, 1):
            places[-1].setdefault(thing, []).append(place)
    pairs = (
        pair
        for thing, own in places[0].items()
        for pair in (product(own, places[1].get(thing, ())) if sides[1:] else combinations(own, 2))
    )
    lines = "".join(f"{left}\t{right}\n" for left, right in pairs)
    (folder / "reference.tsv").write_text(f"left\tright\n{lines}", "utf-8")


def duplicates(
    folder: Path, make: Callable[[World, Row | None], Row], size: int, copies: Sequence[int]
) -> None:
    """One source of about `size` rows, in which each thing stands one of `copies` times."""
    world = World(1, size)
    made = things(world, make, size * len(copies) // sum(copies))
    rows = [
        (n, world.copied(row, 0.15))
        for n, row in enumerate(made)
        for _ in range(world.chance.choice(copies))
    ]
    write_task(folder, world, rows)


def two_sources(
    folder: Path,
    make: Callable[[World, Row | None], Row],
    size: int,
    shared: float,
    copies: Sequence[int] = (1,),
    retype: Callable[[World, Row], Row] = lambda world, row: world.copied(row, 0.3),
) -> None:
    """Two sources that have a share of `size` things in common."""
    world = World(2, size)
    drawn = [(world.chance.random(), n, row) for n, row in enumerate(things(world, make, size))]
    left = [(n, row) for draw, n, row in drawn if draw < (1 + shared) / 2]
    right = [
        (n, retype(world, row))
        for draw, n, row in drawn
        if draw >= (1 - shared) / 2
        for _ in range(world.chance.choice(copies))
    ]
    write_task(folder, world, left, right)


TASKS: dict[str, Callable[[Path], None]] = {
    "people": lambda folder: duplicates(folder, person, 3000, (1, 1, 1, 2, 3)),
    "few-duplicates": lambda folder: duplicates(folder, shop, 900, (1,) * 9 + (2,)),
    "books": lambda folder: two_sources(folder, book, 2500, 0.5),
    "citations": lambda folder: two_sources(folder, book, 1500, 0.6, (1, 1, 2, 4)),
    "shops": lambda folder: two_sources(folder, shop, 900, 0.15),
    "schools": lambda folder: two_sources(folder, school, 1500, 0.4, retype=retyped_school),
    "firms": lambda folder: two_sources(folder, firm, 2000, 0.3),
    "thirty": lambda folder: two_sources(folder, person, 30, 0.5),
}

if __name__ == "__main__":
    for name, write in TASKS.items():
        write(Path(sys.argv[1], name))
