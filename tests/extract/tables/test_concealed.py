"""One sheet in each format of workbook: what its author hid or struck out stays out."""

import io
import struct
import zipfile

import pytest

from kakehashi.extract import extract
from kakehashi.extract.errors import InputError

openpyxl = pytest.importorskip("openpyxl")
xlwt = pytest.importorskip("xlwt")

ROWS = [
    ["Name", "Town", "Born", "Room"],
    ["Al", "Ayr", "1970", "7|𠮷8"],
    ["Bo", "Oban", "1971", "9|"],
    ["Cy", "Ayr", "1972", "3"],
    ["Di", "Ayr", "1973", "?4"],
]
"""What stands before a bar is struck out, and a "?" marks the format ";;;". Column C is hidden, and
so are rows 3 and 4. A filter over all of it may let only Ayr through."""
HIDDEN = (2, 3)


def saved(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def cells():
    """Each cell's row and column, its struck-out text, the rest, and whether it is invisible."""
    for row, texts in enumerate(ROWS):
        for column, text in enumerate(texts):
            struck, _, rest = text.removeprefix("?").rpartition("|")
            yield row, column, struck, rest, text.startswith("?")


def as_xlsx(is_filtered):
    from openpyxl.cell.rich_text import CellRichText, InlineFont, TextBlock

    sheet = (book := openpyxl.Workbook()).active
    for row, column, struck, rest, is_invisible in cells():
        cell = sheet.cell(row + 1, column + 1, struck or rest)
        cell.font = openpyxl.styles.Font(strike=bool(struck))
        cell.number_format = ";;;" if is_invisible else "General"
        if struck and rest:
            cell.value = CellRichText(struck, TextBlock(InlineFont(b=True), rest))
        sheet.row_dimensions[row + 1].hidden = row in HIDDEN
    sheet.column_dimensions["C"].hidden = True
    sheet.auto_filter.ref = "A1:D5"
    if is_filtered:
        sheet.auto_filter.add_filter_column(1, ["Ayr"])
    return saved(book)


def as_xls(is_filtered, more=b"", strings=0):
    def record(kind, data=b""):
        return struct.pack("<HH", kind, len(data)) + data

    sheet = (book := xlwt.Workbook()).add_sheet("Staff")
    for number in range(strings):
        book.add_str(f"{'Aあ'[number % 2]}{number}" * 40)
    line = xlwt.easyxf("font: struck_out on")
    for row, column, struck, rest, is_invisible in cells():
        if struck and rest:
            sheet.write_rich_text(row, column, [(struck, line.font), (rest, xlwt.Font())])
        else:
            plain = xlwt.easyxf(num_format_str=";;;" if is_invisible else "General")
            sheet.write(row, column, struck or rest, line if struck else plain)
        sheet.row(row).hidden = row in HIDDEN
    sheet.col(2).hidden = True
    # xlwt writes no filters, so their records follow some that it does write.
    name = (
        struct.pack("<HBBHHH4x", 0x21, 0, 1, 11, 0, 1)
        + b"\0\r;"
        + struct.pack("<5H", 0, 0, 4, 0, 3)
    )
    condition = struct.pack("<HHBB4xB13x", 1, 4, 6, 2, 3) + b"\0Ayr"
    filter = record(0x9B) + record(0x9D, b"\4\0") + record(0x9E, condition)
    book._Workbook__country_rec = lambda: record(0x18, name) + more
    sheet._Worksheet__guts_rec = lambda: filter if is_filtered else record(0x9D, b"\4\0")
    return saved(book)


def as_xlsb(is_filtered):
    def record(kind, data=b""):
        return bytes([*([kind] if kind < 128 else [kind & 127 | 128, kind >> 7]), len(data)]) + data

    def string(text):
        return struct.pack("<I", len(data := text.encode("utf-16-le")) // 2) + data

    def related(*targets):
        each = (f'<Relationship Id="{k}" Type="a/{k}" Target="{to}"/>' for k, to in targets)
        return f"<Relationships>{''.join(each)}</Relationships>"

    whole = struct.pack("<4I", 0, 4, 0, 3)
    sheet = record(129) + record(148, whole) + record(390)
    sheet += record(60, struct.pack("<4IH", 2, 2, 999, 0, 1)) + record(391) + record(145)
    strings = []
    for row, column, struck, rest, is_invisible in cells():
        if not column:
            sheet += record(0, struct.pack("<IIHBBBI", row, 0, 300, 0, 16 * (row in HIDDEN), 0, 0))
        runs = struct.pack("<IHH", 1, len(struck), 0) if struck and rest else b""
        sheet += record(
            7, struct.pack("<3I", column, bool(struck) + 2 * is_invisible, len(strings))
        )
        strings.append(record(19, bytes([bool(runs)]) + string(struck + rest) + runs))
    condition = record(163, struct.pack("<IH", 1, 0)) + record(165, bytes(8))
    condition += record(167, string("Ayr")) + record(166) + record(164)
    sheet += record(146) + record(161, whole) + condition * is_filtered + record(162)
    sheet += record(494, struct.pack("<4I", 1, 1, 0, 0) + string("hyperlink") + string("") * 3)
    styles = record(615, struct.pack("<I", 1)) + record(44, b"\xa4\0" + string(";;;")) + record(616)
    styles += b"".join(record(43, struct.pack("<3H", 220, flags, 400)) for flags in (0, 8))
    styles += record(617, struct.pack("<I", 3))
    styles += b"".join(
        record(47, struct.pack("<3H10x", 0, *each)) for each in ((0, 0), (0, 1), (164, 0))
    )
    book = record(131) + record(143) + record(156, bytes(8) + string("worksheet") + string("Staff"))
    parts = {
        "xl/workbook.bin": book + record(144) + record(132),
        "xl/styles.bin": styles,
        "xl/sharedStrings.bin": record(159, struct.pack("<II", 20, 20)) + b"".join(strings),
        "xl/worksheets/sheet1.bin": sheet + record(130),
        "xl/worksheets/_rels/sheet1.bin.rels": related(("hyperlink", "https://example.org/al")),
        "xl/_rels/workbook.bin.rels": related(
            ("worksheet", "worksheets/sheet1.bin"),
            ("styles", "styles.bin"),
            ("sharedStrings", "sharedStrings.bin"),
        ),
    }
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return stream.getvalue()


def as_xml(is_filtered):
    rows = [f'<Row ss:Hidden="{int(row in HIDDEN)}">' for row in range(len(ROWS))]
    for row, _, struck, rest, is_invisible in cells():
        style = "none" if is_invisible else "child" if struck and not rest else "Default"
        text = (
            f'<S xmlns="http://www.w3.org/TR/REC-html40">{struck}</S>'
            if rest and struck
            else struck
        )
        rows[row] += f'<Cell ss:StyleID="{style}"><Data ss:Type="String">{text}{rest}</Data></Cell>'
    condition = """<x:AutoFilterColumn x:Index="2" x:Type="Custom">
        <x:AutoFilterCondition x:Operator="Equals" x:Value="Ayr"/></x:AutoFilterColumn>"""
    office = "urn:schemas-microsoft-com:office"
    return f"""<?xml version="1.0"?><Workbook xmlns="{office}:spreadsheet"
        xmlns:ss="{office}:spreadsheet" xmlns:x="{office}:excel"><Styles>
        <Style ss:ID="line"><Font ss:StrikeThrough="1"/></Style>
        <Style ss:ID="child" ss:Parent="line"/>
        <Style ss:ID="none"><NumberFormat ss:Format=";;;"/></Style></Styles>
        <Worksheet ss:Name="Staff"><Table><Column ss:Span="1"/><Column ss:Hidden="1"/>
        {"</Row>".join(rows)}</Row></Table>
        <x:AutoFilter x:Range="R1C1:R5C4">{condition * is_filtered}</x:AutoFilter>
        </Worksheet></Workbook>""".encode()


def as_ods(is_filtered):
    rows = ["<table:table-row>" for _ in ROWS]
    rows[2] = f'<table:table-row table:visibility="{"filter" if is_filtered else "collapse"}">'
    rows[3] = '<table:table-row table:visibility="collapse">'
    for row, _, struck, rest, is_invisible in cells():
        more = f'office:string-value="{rest}"' * is_invisible + 'table:style-name="ce1"' * (
            not rest
        )
        text = f'<text:span text:style-name="T1">{struck}</text:span>{rest}' if rest else struck
        rows[row] += f'<table:table-cell office:value-type="string" {more}>'
        rows[row] += f"<text:p>{'' if is_invisible else text}</text:p></table:table-cell>"
    prefixes = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    line = """<style:style style:name="{}">
        <style:text-properties style:text-line-through-{}/></style:style>"""
    named, span = line.format("Gone", 'style="solid"'), line.format("T1", 'type="single"')
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("styles.xml", f"<office:styles {prefixes}>{named}</office:styles>")
        archive.writestr(
            "content.xml",
            f"""<office:document-content {prefixes}><office:automatic-styles>{span}
            <style:style style:name="ce1" style:parent-style-name="Gone"/></office:automatic-styles>
            <office:body><office:spreadsheet><table:table table:name="Staff">
            <table:table-column table:number-columns-repeated="2"/>
            <table:table-column table:visibility="collapse"/>{"</table:table-row>".join(rows)}
            </table:table-row></table:table></office:spreadsheet></office:body>
            </office:document-content>""",
        )
    return stream.getvalue()


FORMATS = pytest.mark.parametrize("make", [as_xlsx, as_xls, as_xlsb, as_xml, as_ods])
SEEN = ["Name Town Room", "Al Ayr 𠮷8", "Di Ayr "]


def lines(data, **options):
    [table] = extract(data, **options).tables
    return [" ".join(row) for row in (table.headings, *table.rows)]


@FORMATS
def test_what_is_hidden_or_struck_out_is_left_out_and_named(make):
    assert lines(make(is_filtered=False)) == SEEN
    assert [each.split("left out ")[1].split(";")[0] for each in extract(make(False)).warnings] == [
        "the struck-out text of 2 cells (D2, D3)",
        "the invisible value of 1 cell (D5)",
        "1 hidden column (C)",
        "2 hidden rows (3-4)",
    ]


@FORMATS
def test_a_row_stays_if_a_filter_hides_it_and_not_if_the_filter_would_show_it(make):
    assert lines(make(is_filtered=True)) == [*SEEN[:2], "Bo Oban ", SEEN[2]]


@FORMATS
def test_the_user_may_ask_for_all_of_it(make):
    whole = [" ".join(row).replace("|", "").replace("?", "") for row in ROWS]
    assert lines(make(is_filtered=False), hidden=True) == whole


def test_an_xlsb_file_gives_its_links():
    assert extract(as_xlsb(False)).fields[0].values[0].object.value == "https://example.org/al"


def test_struck_text_is_found_among_strings_that_fill_many_records():
    assert lines(as_xls(False, strings=500)) == SEEN


@pytest.mark.parametrize("damaged", [b"\x5c\0\3\0\xff\xff\1", b"\x1c\0\1\0\0", b"\x93\2\0\0"])
def test_a_damaged_record_that_is_not_needed_hides_nothing_and_shows_nothing(damaged):
    assert lines(as_xls(False, damaged)) == SEEN


def test_an_xls_file_with_a_password_says_so():
    with pytest.raises(InputError, match="has a password"):
        extract(as_xls(False, b"\x2f\0\2\0\1\0"))


def test_a_hidden_sheet_leaves_nothing_for_a_report_to_show():
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("Pay")):
        for row in ([sheet.title], ["Name", "Sum"], ["Al", 1], ["Bo", 2], ["Total", 3]):
            sheet.append(row)
    sheet.sheet_state = "veryHidden"
    for options in ({}, {"tables": "1"}, {"tables": "all=records"}):
        table = extract(saved(book), **options).tables[1]
        assert (table.kind, table.caption, [*table.rows], [*table.asides]) == (
            "skipped",
            "",
            [],
            [],
        )
