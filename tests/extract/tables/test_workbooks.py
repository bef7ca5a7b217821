import datetime
import io
import zipfile

import pytest

from kakehashi.extract import extract
from kakehashi.extract.errors import InputError, LimitError
from kakehashi.extract.sources.source import Source

openpyxl = pytest.importorskip("openpyxl")

DAY = datetime.date(2002, 4, 1)
URL = "https://example.org/a"


def saved(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def rows_of(found):
    return [[list(table.headings), *map(list, table.rows)] for table in found.tables]


def stock_as_xlsx():
    book = workbook(["Shelf", "Code", "Day", "Site"], ["a", 42, DAY, "Home"], [None, 7, DAY, "x"])
    sheet = book.active
    sheet.title = "Stock"
    sheet.merge_cells("A2:A3")
    sheet["B2"].number_format = "0000"
    sheet["C2"].number_format = '[$-411]ggge"年"m"月"d"日"'
    sheet["D2"].hyperlink = URL
    sheet.row_dimensions[3].hidden = True
    return saved(book)


def stock_as_strict_xlsx():
    changes = {
        b"schemas.openxmlformats.org/spreadsheetml/2006": b"purl.oclc.org/ooxml/spreadsheetml",
        b"schemas.openxmlformats.org/officeDocument/2006": b"purl.oclc.org/ooxml/officeDocument",
    }
    source = zipfile.ZipFile(io.BytesIO(stock_as_xlsx()))
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name in source.namelist():
            data = source.read(name)
            for old, new in changes.items():
                data = data.replace(old, new)
            archive.writestr(name, data)
    return stream.getvalue()


def as_ods(rows, styles=""):
    prefixes = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {prefixes} xmlns:xlink="http://www.w3.org/1999/xlink">'
            f"<office:automatic-styles>{styles}</office:automatic-styles>"
            f'<office:body><office:spreadsheet><table:table table:name="Stock">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return stream.getvalue()


def ods_cell(text, kind="string", more=""):
    start = f'<table:table-cell office:value-type="{kind}" {more}>'
    return f"{start}<text:p>{text}</text:p></table:table-cell>"


def stock_as_ods():
    day = ods_cell("1 April", "date", f'office:date-value="{DAY}"')
    return as_ods(
        f"<table:table-row>{''.join(map(ods_cell, ['Shelf', 'Code', 'Day', 'Site']))}"
        "</table:table-row><table:table-row>"
        + ods_cell("a", more='table:number-rows-spanned="2"')
        + ods_cell("0042", "float", 'office:value="42"')
        + day
        + ods_cell(f'<text:a xlink:href="{URL}">Home</text:a>')
        + '</table:table-row><table:table-row table:visibility="collapse">'
        + "<table:covered-table-cell/>"
        + ods_cell("7", "float", 'office:value="7"')
        + f"{day}{ods_cell('x')}</table:table-row>"
    )


def stock_as_xml():
    def cell(text, kind="String", more=""):
        return f'<Cell {more}><Data ss:Type="{kind}">{text}</Data></Cell>'

    day, namespace = cell(f"{DAY}T00:00:00.000", "DateTime"), "urn:schemas-microsoft-com:office"
    return "".join(
        [
            f'<?xml version="1.0"?><Workbook xmlns="{namespace}:spreadsheet"',
            f' xmlns:ss="{namespace}:spreadsheet"><Styles><Style ss:ID="z">',
            '<NumberFormat ss:Format="0000"/></Style></Styles><Worksheet ss:Name="Stock"><Table>',
            *("<Row>", *map(cell, ["Shelf", "Code", "Day", "Site"]), "</Row><Row>"),
            cell("a", more='ss:MergeDown="1"'),
            *(cell(42, "Number", 'ss:StyleID="z"'), day, cell("Home", more=f'ss:HRef="{URL}"')),
            *('</Row><Row ss:Hidden="1">', cell(7, "Number", 'ss:Index="2"'), day, cell("x")),
            "</Row></Table></Worksheet></Workbook>",
        ]
    ).encode()


STOCK = [
    ["Shelf", "Code", "Day", "Site"],
    ["a", "0042", f"{DAY}", "Home"],
    ["a", "7", f"{DAY}", "x"],
]


@pytest.mark.parametrize("make", [stock_as_xlsx, stock_as_strict_xlsx, stock_as_ods, stock_as_xml])
def test_every_format_keeps_merges_zeros_dates_links_and_hidden_rows(make):
    assert rows_of(extract(make(), hidden=True)) == [STOCK]
    found = extract(make())
    assert rows_of(found) == [STOCK[:2]]
    assert found.fields[-1].values[0].object.value == URL
    assert found.warnings[0].startswith("sheet Stock: left out 1 hidden row (3); --hidden")
    assert (found.tables[0].sheet, found.tables[0].names) == ("Stock", ["1", "Stock"])


def test_an_xls_file_keeps_merges_zeros_dates_and_hidden_rows():
    xlwt = pytest.importorskip("xlwt")
    sheet = (book := xlwt.Workbook()).add_sheet("Stock")
    for column, text in enumerate(STOCK[0]):
        sheet.write(0, column, text)
    sheet.write_merge(1, 2, 0, 0, "a")
    for row, code, format, site in ((1, 42, "0000", "Home"), (2, 7, "General", "x")):
        sheet.write(row, 1, code, xlwt.easyxf(num_format_str=format))
        sheet.write(row, 2, DAY, xlwt.easyxf(num_format_str="yyyy/m/d"))
        sheet.write(row, 3, site)
    sheet.row(2).hidden = True
    found = extract(saved(book))
    assert rows_of(extract(saved(book), hidden=True)) == [STOCK]
    assert rows_of(found) == [STOCK[:2]]
    assert "hidden row" in found.warnings[0]


@pytest.mark.parametrize(
    "data",
    [
        "<meta charset=utf-8><table><tr><td>Title<td>Author<tr><td>Salt<td>Renée</table>".encode(),
        "Title\tAuthor\nSalt\tRenée\n".encode("utf-16"),
        b'MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary="B"\r\n\r\n--B\r\n'
        b"Content-Transfer-Encoding: quoted-printable\r\nContent-Type: text/html; charset=utf-8\r\n"
        b"\r\n<table><tr><th>Title<th>Author<tr><td>Salt<td>Ren=C3=A9e</table>\r\n--B--\r\n",
    ],
)
def test_what_is_only_named_xls_is_read_as_what_it_is(data):
    assert rows_of(extract(Source("a.xls", data))) == [[["Title", "Author"], ["Salt", "Renée"]]]


@pytest.mark.parametrize(
    ("value", "format", "text"),
    [
        (600001, "[<=999]000;[<=9999]000\\-00;000\\-0000", "060-0001"),
        (600001, '"〒"000\\-0000', "060-0001"),
        (0.125, "0.0%", "12.5%"),
        (1234.5, "#,##0.00", "1234.50"),
        (9784003101018, "General", "9784003101018"),
        (datetime.timedelta(hours=26, minutes=5), "[h]:mm", "26:05:00"),
        (DAY, "mmm-yy", "2002-04"),
        (DAY, '[$-411]ggge"年"m"月"', "2002-04"),
        (DAY.replace(month=1), "yyyy", "2002"),
        (DAY.replace(day=9), "mmm-yy", "2002-04-09"),
        (True, "General", "TRUE"),
    ],
)
def test_a_value_is_written_in_full(value, format, text):
    book = workbook(["Name", "Value"], ["a", value])
    book.active["B2"].number_format = format
    assert extract(saved(book)).tables[0].rows[0] == ["a", text]


def test_midnight_stays_a_moment_among_moments():
    moments = [datetime.datetime(2023, 10, 5), datetime.datetime(2023, 10, 5, 12, 18)]
    found = extract(saved(workbook(["Start"], *zip(moments))))
    assert [row[0] for row in found.tables[0].rows] == [each.isoformat() for each in moments]


def test_declared_tables_need_no_gaps_and_later_sheets_keep_their_numbers():
    book = workbook(
        ["Aa", "Bb", "Cc", "Dd"], ["a", "b", "c", "d"], ["Ee", "Ff"], ["e", "f"], ["g", "h"]
    )
    for name, area, totals in (("One", "A1:B2", 0), ("Two", "C1:D2", 0), ("Three", "A3:B5", 1)):
        table = openpyxl.worksheet.table.Table(displayName=name, ref=area, totalsRowCount=totals)
        book.active.add_table(table)
    other = book.create_sheet("Other")
    other.append(["Name"])
    other.append(["x"])
    found = extract(saved(book))
    assert [(table.part, table.names[-1], *table.rows[0]) for table in found.tables] == [
        ("table 1", "One", "a", "b"),
        ("table 3", "Two", "c", "d"),
        ("table 4", "Three", "e", "f"),
        ("table 2", "Other", "x"),
    ]
    assert [aside.role for aside in found.tables[2].asides] == ["total"]
    assert {field.part for field in extract(saved(book), tables="Two").fields} == {"table 3"}


def test_what_is_left_out_or_doubtful_gets_a_warning():
    book = workbook(["Name", "Size"], ["a", "#N/A"], ["b", "=1+1"], ["c", 3])
    book.active["A4"].font = openpyxl.styles.Font(strike=True)
    hidden = book.create_sheet("Old")
    hidden.sheet_state = "hidden"
    for row in (["Name"], ["x"]):
        hidden.append(row)
    warnings = " ".join(extract(saved(book)).warnings)
    for cause in ("struck-out text", "an error", "no stored value", "because it is hidden"):
        assert cause in warnings
    assert extract(saved(book), tables="Old").tables[1].rows[0] == ["x"]


def test_a_cover_sheet_is_notes():
    found = extract(saved(workbook(["Exported from Letilo"], ["Generated on 2024-01-02"])))
    assert (found.fields, found.warnings, len(found.tables[0].asides)) == ([], [], 2)


def test_cells_far_apart_are_refused_before_they_are_laid_out():
    book = workbook(["a"])
    book.active["XFD5000"] = "b"
    repeated = ods_cell("a", more='table:number-columns-repeated="16000"')
    ods = as_ods(f'<table:table-row table:number-rows-repeated="5000">{repeated}</table:table-row>')
    for data in (saved(book), ods):
        with pytest.raises(LimitError, match="--max-cells"):
            extract(data)


@pytest.mark.parametrize(
    "data", [stock_as_xlsx()[:900], b"\xd0\xcf\x11\xe0" + bytes(600), b"Dear sir"]
)
def test_a_damaged_workbook_is_refused_by_name(data):
    with pytest.raises(InputError, match=r"^a\.xls: not a (readable )?workbook"):
        extract(Source("a.xls", data))


def test_a_hidden_column_is_left_out_and_parts_no_table():
    book = workbook(["Title", "Year", "Born", "Name", "Age"], ["Emma", 1815, DAY, "Ann", 30])
    book.active.column_dimensions["C"].hidden = True
    found = extract(saved(book))
    assert rows_of(found) == [[["Title", "Year", "Name", "Age"], ["Emma", "1815", "Ann", "30"]]]
    [warning] = found.warnings
    assert "1 hidden column (C); --hidden" in warning
    assert "Born" in extract(saved(book), hidden=True).tables[0].headings


def test_an_ods_file_leaves_out_ruby_and_struck_text_and_keeps_filtered_rows():
    ruby = "<text:ruby-base>漱石</text:ruby-base><text:ruby-text>そうせき</text:ruby-text>"
    data = as_ods(
        f"<table:table-row>{ods_cell('著者')}{ods_cell('書名')}</table:table-row>"
        '<table:table-row table:visibility="filter">'
        + ods_cell(f"夏目<text:ruby>{ruby}</text:ruby>")
        + ods_cell('<text:span text:style-name="T1">道草</text:span>門')
        + "</table:table-row>",
        '<style:style style:name="T1">'
        '<style:text-properties style:text-line-through-style="solid"/></style:style>',
    )
    assert rows_of(extract(data)) == [[["著者", "書名"], ["夏目漱石", "門"]]]


def test_a_unit_that_was_typed_as_text_is_not_lost():
    book = workbook(["書名", "価格"], ["門", "980円"], ["道草", "1200円"])
    prices = extract(saved(book), typed=True).fields[1].values
    assert [each.object.value for each in prices] == ["980円", "1200円"]


@pytest.mark.parametrize(
    ("text", "merged", "hidden", "expected"),
    [
        ("Area,Hall,Seats/E,a,1/,b,2/,Total,3/W,c,5/,d,7/,Total,12", "A2:A4 A5:A7", 9, "E E W W"),
        ("Name,Hours/Al,10/Bo,20/Cy,5/Total,35", "", 3, "Al Cy"),
        ("Nom,Lieu,Long,/,,Vu,Lu/Al,Ayr,1,x/Bo,Oban,2,y", "A1:A2 B1:B2 C1:D1", 9, "Al Bo"),
        ("Who,,,Reach,/Name,Age,,Email,Town/Al,3,,a@x.org,Ayr", "A1:B1 D1:E1", 9, "Al"),
    ],
)  # fmt: skip
def test_merged_and_hidden_cells_show_the_roles_of_rows(text, merged, hidden, expected):
    book = workbook(*(row.split(",") for row in text.split("/")))
    for cells in merged.split():
        book.active.merge_cells(cells)
    book.active.row_dimensions[hidden].hidden = True
    [table] = extract(saved(book)).tables
    assert " ".join(row[0] for row in table.rows) == expected
