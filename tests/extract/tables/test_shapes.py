import io

import pytest

from kakehashi.extract import extract
from kakehashi.extract.errors import InputError, LimitError, UsageError


def records(source, **options):
    """Each record as "label=value; ...", with a resource's address in angle brackets."""
    data = source.encode() if isinstance(source, str) else source
    found = extract(data, base="http://e.org/p", only="tables", **options)
    assert all(" hidden " in each for each in found.warnings)
    subjects = {}
    for field in found.fields:
        for value in field.values:
            text = value.object.value.removeprefix("http://e.org/")
            shown = text if text == value.text else f"<{text}>"
            subjects.setdefault(value.subject, []).append(f"{field.label.text}={shown}")
    return ["; ".join(facts) for facts in subjects.values()]


TABLES = {
    "header column": ("<tr><th>A<td>1<td>2<tr><th>B<td>3<td>4", ["A=1; B=3", "A=2; B=4"]),
    "bold headings": ("<tr><td><b>A</b><td><b>B</b><tr><td>1<td>2", ["A=1; B=2"]),
    "bold keys": ("<tr><td><b>A</b><td>1<tr><td><b>B</b><td><b>2</b>", ["A=1; B=2"]),
    "shaded keys": ("<tr><td bgcolor=red>A<td>1<tr><td bgcolor=red>B<td>2", ["A=1; B=2"]),
    "thead of td": ("<thead><tr><td>A<td>B<tbody><tr><td>1<td>2", ["A=1; B=2"]),
    "bold first value": ("<tr><th>A<td><b>1</b><tr><th>B<td>2", ["A=1; B=2"]),
    "empty first value": ("<tr><th>A<td><tr><th>B<td>2", ["B=2"]),
    "generic header": ("<tr><th>項目<th>内容<tr><td>A<td>1<tr><td>B<td>2", ["A=1; B=2"]),
    "two-level keys": (
        "<tr><th rowspan=2>Size<th>W<td>1<tr><th>H<td>2<tr><th colspan=2>Mass<td>3",
        ["Size / W=1; Size / H=2; Mass=3"],
    ),
    "tfoot first": (
        "<thead><tr><th>A<th>B<tfoot><tr><td>3<td>4<tbody><tr><td>1<td>2",
        ["A=1; B=2", "A=3; B=4"],
    ),
    "rowspan 0": ("<tr><th>A<th>B<tr><td rowspan=0>x<td>1<tr><td>2", ["A=x; B=1", "A=x; B=2"]),
    "span stays in its group": (
        "<thead><tr><th rowspan=9>A<th>B</thead><tr><td>1<td>2",
        ["A=1; B=2"],
    ),
    "headers attribute": (
        "<tr><th id=a>A<th id=b>B<tr><td headers=b>2<td headers=a>1",
        ["B=2; A=1"],
    ),
    "section row": (
        "<tr><th>A<th>B<tr><th colspan=2>Novels<tr><td>1<td>2",
        ["A=1; B=2; section=Novels"],
    ),
    "side by side": ("<tr><th>A<th>B<th>A<th>B<tr><td>1<td>2<td>3<td>4", ["A=1; B=2", "A=3; B=4"]),
    "one value across": ("<tr><th>A<th>B<tr><td colspan=2>1", ["A=1; B=1"]),
    "unclosed div": ("<tr><th>A<th>B<tr><td><div>1<td>2<tr><td>3<td>4", ["A=1; B=2", "A=3; B=4"]),
    "cells after a row": ("<tr><th>A<th>B</tr><td>1<td>2", ["A=1; B=2"]),
    "hidden row": ("<tr><th>A<th>B<tr hidden><td>0<td>0<tr><td>1<td>2", ["A=1; B=2"]),
    "nested table": (
        "<tr><th>A<td><table><tr><th>B<th>C<tr><td>1<td>2</table>",
        ["A=<p#table-2-row-1>", "B=1; C=2"],
    ),
    "layout around data": ("<tr><td>Menu<td><table><tr><th>A<td>1</table>", ["A=1"]),
    "layout inside data": ("<tr><th>A<td><table><tr><td>1<td>kg</table>", ["A=1 kg"]),
    "only links": ("<tr><td><a href=a>Home</a><td><a href=b>Next</a>", []),
    "form": ("<tr><th>Sex<td><input type=radio>F<tr><th>Age<td><input>years", []),
}
CELLS = {
    "<ul><li>x<li>y</ul>": "A=x; A=y",
    "<a href=x>X</a>、<a href=y>Y</a>": "A=<x>; A=<y>",
    "<a href=x><img src=flag.png></a> <a href=y>Y</a><sup>[1]</sup>": "A=<y>",
    "<a href=x>X</a> (acting)": "A=X (acting)",
    "<a href=x>May 1</a>, <a href=y>2002</a>": "A=May 1, 2002",
    "<a href='javascript:go()'>X</a>": "A=X",
    "10<sup>3</sup><span class=sr-only>thousand</span>": "A=10³",
    "<style>.k{display:none}</style><i class=k>0</i>1<script>2</script><!-- 3 -->4": "A=14",
    "<img src=y.png alt=Yes>": "A=Yes",
}
SHEETS = {
    "semicolons": ("A;B\n60,00;x\n", ["A=60,00; B=x"]),
    "announced": ("sep=|\nA|B\n1|2\n", ["A=1; B=2"]),
    "title and note": (
        "Stock,,\n,,\nA,B,C\n1,2,3\n\n4,5,6\n※ note,,\n",
        ["A=1; B=2; C=3", "A=4; B=5; C=6"],
    ),
    "two levels": (
        "City,People,\n,Men,Women\nAyr,1,2\n",
        ["City=Ayr; People / Men=1; People / Women=2"],
    ),
    "quoted lines": ('A,B\r\n"x\r\ny", "1,2"\r\n', ["A=x\ny; B=1,2"]),
    "years as headings": ("City,2020,2021\nAyr,5,6\n", ["City=Ayr; 2020=5; 2021=6"]),
    "keys": ("A:,x\nB:,y\n", ["A:=x; B:=y"]),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_reads_as_a_person_reads_it(name):
    rows, expected = TABLES[name]
    assert records(f"<table>{rows}</table>") == expected


@pytest.mark.parametrize("cell", CELLS)
def test_a_cell_gives_what_a_reader_sees(cell):
    assert records(f"<table><tr><th>A<td>{cell}</table>") == [CELLS[cell]]


@pytest.mark.parametrize("name", SHEETS)
def test_a_csv_file_reads_as_a_spreadsheet_saved_it(name):
    text, expected = SHEETS[name]
    assert records(text.encode("cp932"), input_format="csv") == expected


def test_a_matrix_names_its_rows():
    found = extract(b"<table><tr><td><th>Men<th>Women<tr><th>Ayr<td>1<td>2</table>")
    assert found.tables[0].kind == "matrix"
    assert {o.value for s, _, o in found.triples if s.value.endswith("row-1")} == {"Ayr", "1", "2"}


def test_the_user_picks_a_table_and_its_shape():
    page = "<table><tr><th>X<td>0</table><table id=t><tr><td>A<td>1<tr><td>B<td>2</table>"
    assert extract(page.encode()).tables[1].reason == "it has no headings"
    assert records(page, tables=["t=pairs"]) == ["A=1; B=2"]
    assert records(page, tables=["2"]) == ["A=B; 1=2"]
    with pytest.raises(UsageError, match="no table '3'"):
        records(page, tables=["3"])


def test_a_label_knows_its_surroundings():
    rows = "<tr><th>A<th>B<tr><td>1<td>2</table>"
    page = (
        f"<h2>Staff</h2><table>{rows}<table><caption>Stock</caption>{rows}<table class=Book>{rows}"
    )
    labels = [field.label for field in extract(page.encode()).fields if field.label.text == "A"]
    assert [label.context for label in labels] == ["Staff", "Stock", "Book"]
    assert labels[0].siblings == ("B",)


@pytest.mark.parametrize("blank_lines", [1, 70_000])
def test_a_value_knows_where_it_stands(blank_lines):
    found = extract(b"<table><tr><th>A<th>B" + b"\n" * blank_lines + b"<tr><td>1<td>2</table>")
    place = f"input, table 1, row 2, column 2, line {blank_lines + 1}"
    assert str(found.origin(found.triples[1])) == place


def test_values_can_be_split_and_tagged():
    page = "<table lang=fr><tr><th>Author<th>Year<tr><td>Hugo, V.; Sand, G.<td>1850</table>"
    found = extract(page.encode(), split="author", lang="auto")
    values = [str(value.object) for field in found.fields for value in field.values]
    assert values == ['"Hugo, V."@fr', '"Sand, G."@fr', '"1850"']


def test_huge_spans_are_refused():
    with pytest.raises(LimitError, match="--max-cells"):
        extract(b"<table><tr>" + b"<td colspan=999999 rowspan=999999>x" * 9 + b"<tr>" * 5000)


def test_a_broken_csv_file_is_not_misread_in_silence():
    with pytest.raises(InputError, match="input:2: a quoted cell is never closed"):
        extract(b'A,B\n"x,1\ny,2\n', input_format="csv")
    assert "line 3" in extract(b"A,B\nx,1\ny,z,2\nw,3\n", input_format="csv").warnings[0]
    assert "numbered" in extract(b"x,1\ny,2\n", input_format="csv").warnings[0]


def test_a_workbook_has_merged_cells_dates_and_padded_codes():
    import datetime

    book = pytest.importorskip("openpyxl").Workbook()
    sheet = book.active
    day = datetime.date(2002, 4, 1)
    for row in (
        ["Stock"],
        [],
        ["Shelf", "Item"],
        [None, "Code", "Day"],
        ["a", 42, day],
        [None, 0.1 + 0.2],
    ):
        sheet.append(row)
    for area in ("A1:C1", "A3:A4", "B3:C3", "A5:A6"):
        sheet.merge_cells(area)
    sheet["B5"].number_format = "0000"
    book.save(stream := io.BytesIO())
    assert records(stream.getvalue()) == [
        "Shelf=a; Item / Code=0042; Item / Day=2002-04-01",
        "Shelf=a; Item / Code=0.3",
    ]
