"""`records` with a layout and its checks, against pandas' `read_csv` and `to_csv`.

Run with `speed` or `memory`, or with nothing for both. Times are as in `records.py`.
"""

import csv
import json
import random
import sys
import tempfile
from pathlib import Path

from records import PANDAS, ROUNDS, books, cost

BOOKS = {
    "title": {"constraints": {"required": True, "maxLength": 200}},
    "author": {"constraints": {"required": True}},
    "publisher": {},
    "published": {"type": "date", "constraints": {"minimum": "1900-01-01"}},
    "isbn": {"constraints": {"pattern": "97[89][0-9]{10}", "unique": True}},
    "price": {"type": "number", "constraints": {"minimum": 0}},
    "language": {"constraints": {"enum": ["English", "Japanese"]}},
    "pages": {"type": "integer", "constraints": {"minimum": 1}},
    "subject": {},
    "description": {},
}
SHELTERS = {
    "NO": {"constraints": {"pattern": "[0-9]{10}", "unique": True}},
    "名称": {"constraints": {"required": True}},
    "住所": {},
    "緯度": {"type": "number", "constraints": {"minimum": 20, "maximum": 46}},
    "経度": {"type": "number", "constraints": {"minimum": 122, "maximum": 154}},
    "電話番号": {},
    "洪水": {"type": "boolean", "trueValues": ["1"], "falseValues": ["0"]},
    "収容人数": {"type": "integer", "constraints": {"minimum": 0}},
}


def shelters(path: Path, rows: int) -> Path:
    """Nearly every cell of six of the eight columns is different."""
    pick = random.Random(1)
    with path.open("w", encoding="utf-8", newline="") as file:
        out = csv.writer(file)
        out.writerow(SHELTERS)
        for n in range(rows):
            place = f"{pick.uniform(31, 44):.6f}", f"{pick.uniform(130, 145):.6f}"
            rest = f"087-{pick.randrange(200, 999)}-{n % 10_000:04}", pick.choice("○×"), n % 900
            out.writerow([f"{n:010}", f"第{n}小学校", f"高松市番町{n}-1", *place, *rest])
    return path


def ours(table: Path, fields: dict[str, dict] | None) -> tuple[float, float]:
    """Status 0, which `cost` demands, shows that every record passed."""
    layout, options = table.with_name("layout.json"), []
    if fields:
        layout.write_text(json.dumps({"fields": [{"name": k, **v} for k, v in fields.items()]}))
        options = ["--vocab", layout, "--rejects", table.with_name("rejects.csv")]
    output = table.with_name("out.csv")
    return cost("-m", "kakehashi", "records", table, "-q", "-o", output, *options)


def speed(folder: Path) -> None:
    for make, fields in ((books, BOOKS), (shelters, SHELTERS)):
        table, copy = make(folder / f"{make.__name__}.csv", 50_000), folder / "copy.csv"
        rounds = [
            (ours(table, fields)[0], cost("-c", PANDAS, table, copy)[0]) for _ in range(ROUNDS)
        ]
        mine, theirs = map(min, zip(*rounds, strict=True))
        print(
            f"50,000 {table.stem}: {mine:.2f} s, pandas {theirs:.2f} s, {mine / theirs:.2f} times"
        )


def memory(folder: Path) -> None:
    for rows in (50_000, 400_000):
        table = books(folder / "books.csv", rows)
        checked, plain = ours(table, BOOKS)[1], ours(table, None)[1]
        print(f"{rows:,} books: {checked:,.0f} MB with the layout, {plain:,.0f} MB without one")


if __name__ == "__main__":
    for part in (speed, memory):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            with tempfile.TemporaryDirectory() as name:
                part(Path(name))
