"""JSON and XML: whether they give the records that CSV gives, and their cost against pandas.

Run with `speed`, `growth` or `sameness`, or with nothing for all three. Times are the CPU time of
whole processes, the best of several rounds. Needs pandas and a POSIX system.
"""

import csv
import json
import logging
import re
import sys
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from records import SHARED, books, cost, ours

ROUNDS = 3
PANDAS = (
    "import pandas, sys; pandas.read_json(sys.argv[1], lines=True).to_csv(sys.argv[2], index=False)"
)


def element(heading: str, text: str) -> str:
    if re.fullmatch(r"[A-Za-z_ぁ-んァ-ヶ一-鿿][A-Za-z0-9_ぁ-んァ-ヶー一-鿿]*", heading):
        return f"<{heading}>{escape(text)}</{heading}>"
    return f"<field name={quoteattr(heading)}>{escape(text)}</field>"


def converted(rows, path: Path) -> Path:
    """Some rows as JSON Lines, JSON or XML, by the extension."""
    with path.open("w", encoding="utf-8") as stream:
        if path.suffix == ".json":
            json.dump(list(rows), stream, ensure_ascii=False, indent=1)
        elif path.suffix == ".jsonl":
            stream.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
        else:
            stream.write("<rows>\n")
            stream.writelines(f"<row>{''.join(map(element, r, r.values()))}</row>\n" for r in rows)
            stream.write("</rows>\n")
    return path


def workload(folder: str, rows: int, suffix: str) -> Path:
    table = books(Path(folder, "books.csv"), rows)
    with table.open(encoding="utf-8", newline="") as stream:
        return converted(csv.DictReader(stream), table.with_suffix(suffix))


def speed() -> None:
    with tempfile.TemporaryDirectory() as folder:
        lines, copy = workload(folder, 50_000, ".jsonl"), Path(folder, "copy.csv")
        rounds = [(ours(lines)[0], cost("-c", PANDAS, lines, copy)[0]) for _ in range(ROUNDS)]
    mine, theirs = map(min, zip(*rounds, strict=True))
    print(f"50,000 lines: records {mine:.2f} s, pandas {theirs:.2f} s, {mine / theirs:.2f} times")


def growth() -> None:
    for suffix in (".jsonl", ".xml"):
        for rows in (50_000, 500_000):
            with tempfile.TemporaryDirectory() as folder:
                source = workload(folder, rows, suffix)
                seconds, peak = ours(source)
                size = source.stat().st_size / 1e6
                print(f"{rows:,} as {suffix}, {size:.0f} MB: {seconds:.1f} s, peak {peak:,.0f} MB")


def sameness() -> None:
    """Each CSV file with one table under distinct headings, against its cells as JSON and XML."""
    import kakehashi
    from kakehashi.extract import extract

    def records(path: Path) -> list[dict[str, object]]:
        found = kakehashi.records(path, unmapped=True)
        return [{k: v for k, v in each.items() if k not in ("@id", "@source")} for each in found]

    logging.disable(logging.WARNING)
    tried, same = 0, dict.fromkeys((".json", ".xml"), 0)
    for path in sorted(SHARED.glob("tables/**/*.csv")):
        table, *others = extract(path).tables
        if others or table.kind != "records" or len({*table.headings} - {""}) < len(table.headings):
            continue
        tried += 1
        rows = [dict(zip(table.headings, row, strict=True)) for row in table.rows]
        with tempfile.TemporaryDirectory() as folder:
            wanted = records(path)
            for suffix in same:
                got = records(converted(rows, Path(folder, path.name).with_suffix(suffix)))
                same[suffix] += got == wanted
                if got != wanted:
                    pairs = zip(wanted, got, strict=False)
                    keys = {k for a, b in pairs for k in a | b if a.get(k) != b.get(k)}
                    print(f"  {path.name} as {suffix}: {len(got)} records, other {sorted(keys)}")
    print(f"{tried} tables: {same['.json']} give the same as JSON, and {same['.xml']} as XML")


if __name__ == "__main__":
    for part in (speed, growth, sameness):
        if part.__name__ in (sys.argv[1:] or [part.__name__]):
            part()
