"""The sheets of `marked_sheets.txt`, whose every line says what its row is."""

import csv
import io
from pathlib import Path

import pytest

from kakehashi.extract import extract
from kakehashi.extract.errors import InputError, UsageError

_TEXT = Path(__file__).with_name("marked_sheets.txt").read_text("utf-8")
SHEETS = {
    name: lines for name, *lines in (e.rstrip("\n").split("\n") for e in _TEXT.split("\n## ")[1:])
}


def read(text, **options):
    return extract(text.replace(" / ", "\n").encode(), input_format="csv", **options)


@pytest.mark.parametrize("name", SHEETS)
def test_the_records_are_the_rows_that_are_marked_so(name):
    rows = list(csv.reader(line[2:] for line in SHEETS[name]))
    width = 0 if "[ragged]" in name else max(map(len, rows))
    csv.writer(stream := io.StringIO()).writerows(row + [""] * (width - len(row)) for row in rows)
    found = extract(stream.getvalue().encode(), input_format="csv")
    count = int(name.partition("[tables: ")[2][:1] or 1)
    records = {
        v.row for field in found.fields if field.label.text != "section" for v in field.values
    }
    asides = {aside.row for table in found.tables for aside in table.asides}
    marks = list(enumerate((line[:1] for line in SHEETS[name]), 1))
    assert records - asides == {number for number, mark in marks if mark == "R"}
    assert asides == {number for number, mark in marks if mark == "-"}
    assert len(found.tables) == count


@pytest.mark.parametrize(
    ("text", "one", "two"),
    [
        (
            "Name,Age,,Knot,Loops / Ann,30,,Bowline,1 / Bo,41,,Hitch,2",
            {"tables": ["A:E"]},
            {"tables": ["A:B", "D:E"]},
        ),
        (
            "Task,Tool / Sweep,Broom / Dig,Spade /  / Room,Keyholder / Attic,Cy / Cellar,Di",
            {"header_rows": ["1"]},
            {"header_rows": ["1", "5"]},
        ),
    ],
)
def test_a_sheet_that_reads_in_two_ways_is_refused_with_the_options_for_each(text, one, two):
    with pytest.raises(InputError, match="nothing shows whether") as refusal:
        read(text)
    for count, options in enumerate((one, two), 1):
        [(name, values)] = options.items()
        flag = {"tables": "--table", "header_rows": "--header-rows"}[name]
        assert " ".join(f"{flag} {each}" for each in values) in refusal.value.cause
        assert len(read(text, **options).tables) == count


def test_a_range_of_cells_is_read_alone():
    text = "x,x,x / ,Name,Age / y,Ann,30 / ,Bo,41 / z,z,z"
    assert [*read(text, tables="b2:C4").tables[0].rows] == [["Ann", "30"], ["Bo", "41"]]
    with pytest.raises(UsageError, match="no table 'X:Z'"):
        read(text, tables="X:Z")


def test_a_row_in_bold_heads_a_table_whatever_its_words():
    openpyxl = pytest.importorskip("openpyxl")
    sheet = (book := openpyxl.Workbook()).active
    for row in (["Zorb", "Grip"], ["ab", "cd"], ["ef", "gh"], [], ["Quux", "Blee"], ["ij", "kl"]):
        sheet.append(row)
    for cell in (*sheet[1], *sheet[5]):
        cell.font = openpyxl.styles.Font(bold=True)
    book.save(stream := io.BytesIO())
    assert [each.headings[0] for each in extract(stream.getvalue()).tables] == ["Zorb", "Quux"]
