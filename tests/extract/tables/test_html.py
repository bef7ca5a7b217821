"""A page's tables as a browser shows them, and those that mark no headings."""

import pytest

from kakehashi.extract import extract

HEADER = "<tr><th>A<th>B"


def rows(markup):
    return [list(row) for row in extract(f"<table>{markup}</table>".encode()).tables[0].rows]


@pytest.mark.parametrize(
    "markup",
    [
        f"<thead>{HEADER}<tbody hidden><tr><td>0<td>0<tbody><tr><td>1<td>2",
        f"{HEADER}<template><tr><td>{{a}}<td>{{b}}</tr></template><tr><td>1<td>2",
        f"<tbody><tr><td>1<td>2</tbody><thead>{HEADER}</thead>",
        f"{HEADER}<tr><td/>1<td class=a />2",
        f"{HEADER}<tr><td><b><i>1<td><font>2",
    ],
)
def test_the_rows_are_those_that_a_browser_draws(markup):
    assert rows(markup) == [["1", "2"]]


def test_an_end_tag_for_br_breaks_the_line_and_an_invisible_cell_keeps_its_slot():
    assert rows(f"{HEADER}<tr><td style='visibility:hidden'>0<td>1</BR>2") == [["", "1\n2"]]


def test_unclosed_inline_tags_do_not_pile_up():
    found = extract(f"<table>{HEADER}".encode() + b"\n<tr><td><font>x<td><font>1" * 1100)
    assert len(found.tables[0].rows) == 1100
    assert found.fields[0].values[-1].line == 1101


@pytest.mark.parametrize(
    "cell",
    [
        "<td><del>12</del><ins>9</ins>",
        "<td><s>12</s> 9",
        "<td><span style='text-decoration: line-through'>12</span>9",
        "<td><span class=old>12</span>9",
        "<td>9<tr class=old><td>1<td>2",
    ],
)
def test_struck_out_text_is_left_out_with_a_warning(cell):
    style = "<style>.old{text-decoration:line-through}</style>"
    found = extract(f"{style}<table>{HEADER}<tr><td>Pen{cell}</table>".encode())
    assert [list(row) for row in found.tables[0].rows] == [["Pen", "9"]]
    assert found.warnings == ["table 1: left out the struck-out text on line 1"]


@pytest.mark.parametrize(
    "markup",
    [
        "<tr><td>Home<td>About us<tr><td>Welcome to our site<td>Call 03-1111-2222",
        "<tr><td><a href=a>Title</a><td><a href=b>Author</a><tr><td>Hello<td>Please come in",
        "<tr><td>・<td>We sell many good things" * 3,
        "".join(f"<tr><td>2020.01.0{n}<td>We opened another new shop in town" for n in (1, 2, 3)),
        "<tr><td><img src=a.png><td>News<tr><td><img src=b.png><td>Shop"
        "<tr><td><img src=c.png><td>Help",
    ],
)
def test_a_layout_table_gives_nothing(markup):
    assert extract(f"<table>{markup}</table>".encode()).triples == []


def test_keys_beside_what_they_mean_are_names_with_comments():
    keys = "<tr><td>C-f<td>Moves forward<tr><td>C-b<td>Moves backward<tr><td>q<td>Quits at once"
    found = extract(f"<table>{keys}</table>".encode())
    assert {o.value for s, _, o in found.triples if s.value.endswith("row-3")} == {
        "q",
        "Quits at once",
    }


def test_an_infobox_keeps_its_banners_and_gives_its_coordinates_once():
    place = "<a href=/map>43°N 79°W</a>"
    table = extract(
        f"""<table class=infobox><tr><th colspan=2>Hamilton<tr><td colspan=2>Seen from the air
        <tr><td colspan=2><b>IATA: YHM - ICAO: CYHM</b>
        <tr><th>Place<td>{place}<span id=coordinates><a href=/c>Coordinates</a>: {place}</span>
        </table>""".encode()
    ).tables[0]
    assert (table.headings, table.rows[0]) == (
        ["IATA", "ICAO", "Place"],
        ["YHM", "CYHM", "43°N 79°W"],
    )
    assert [aside.cells for aside in table.asides] == [["Hamilton"], ["Seen from the air"]]


def test_the_last_record_keeps_its_note_where_the_others_have_theirs():
    episodes = "<tr><td>1<td>x<tr><td colspan=2>First<tr><td>2<td>y<tr><td colspan=2>Second"
    assert rows(HEADER + episodes) == [["1", "x", "First"], ["2", "y", "Second"]]


@pytest.mark.parametrize("wrapper", ["{}", "<li>{}</li>"])
def test_a_list_for_each_field_is_one_record(wrapper):
    lists = (wrapper.format(f"<dl><dt>{key}<dd>x</dl>") for key in ("会社名", "TEL", "設立"))
    found = extract(f"<title> Our\nfirm </title>{''.join(lists)}".encode(), only="lists")
    assert len({field.values[0].subject for field in found.fields}) == 1
    assert found.title == "Our firm"


def test_hidden_asks_for_what_a_page_hides_or_strikes_out():
    page = b"<table><tr><th>Name<th hidden>Born<tr><td><s>Al</s> Bo<td hidden>1970</table>"
    assert list(extract(page).tables[0].rows) == [["Bo"]]
    assert list(extract(page, hidden=True).tables[0].rows) == [["Al Bo", "1970"]]


@pytest.mark.parametrize(
    ("css", "columns", "warning"),
    [
        ("#t .own { display: none }", "", "1 hidden column"),
        ("@media screen { .list tr > :nth-child(2) { display: none } }", "", "1 hidden column"),
        ("", '<col><col style="display:none"><col>', "1 hidden column"),
        ("#t td.own { text-decoration: line-through }", "", "struck-out text"),
        ("@media print { #t .own { display: none } }", "", None),
        ("#t .own { display: none } @media (width > 9em) { .own { display: block } }", "", None),
        ("#t:hover .own, #t .own::after, #t .own:nth-child(?) { display: none }", "", None),
    ],
)  # fmt: skip
def test_a_column_that_the_page_hides_by_any_selector_is_left_out(css, columns, warning):
    page = f"""<style>{css}</style><table id=t class=list>{columns}
        <tr><th>Name<th class=own>Born<th>Town<tr><td>Al<td class=own>1970<td>Ayr</table>"""
    found = extract(page := page.encode())
    assert [*filter(None, found.tables[0].rows[0])] == ["Al", *["1970"] * (not warning), "Ayr"]
    assert [warning in each for each in found.warnings] == [True] * bool(warning)
    assert "1970" in extract(page, hidden=True).tables[0].rows[0]
