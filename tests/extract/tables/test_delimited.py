"""CSV files in each dialect, and the text that only looks like another."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakehashi.extract import extract
from kakehashi.extract.errors import InputError
from kakehashi.extract.tables.delimited import delimited_sheet
from kakehashi.extract.tables.grid import Allowance

MANY = 10_000
"""Rows enough to reach past the sample."""


def sheet_of(text, usual=","):
    return delimited_sheet(text, usual, Allowance("a", 10**6), "a")


def rows_of(text, usual=","):
    sheet = sheet_of(text, usual)
    return [sheet.texts(index) for index in range(sheet.height)]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ('A,B\n"The \\"Lost\\" Pier, II","C:\\dir"', ['The "Lost" Pier, II', "C:\\dir"]),
        ("A,B\nz,3\nx\\, y,2", ["x, y", "2"]),
        ("'A','B'\n'Piers','Reed, Ann'", ["Piers", "Reed, Ann"]),
        ("A;B\nTea;1,50\nJam;2,25", ["Jam", "2,25"]),
        ("Books, 2024\n\nA|B\nx|1\ny|2", ["y", "2"]),
        ("sep=;\nA;B\n1,2;3", ["1,2", "3"]),
        ('A, B\nAnn, "Ayr, UK"', ["Ann", "Ayr, UK"]),
        ("Films\nTitle,Year\nIt,1986\n'Emma',1996", ["'Emma'", "1996"]),
        ('A,B\nx,"C:\\dir\\"', ["x", "C:\\dir\\"]),
        ('A,B\nDisc,12"\n"a, b",7"', ["a, b", '7"']),
        ('A,B\nx,="007"', ["x", "007"]),
        ("A,B\nx,a;b;c;d\ny,e;f;g;h", ["y", "e;f;g;h"]),
        ("Title\nEmma\nKim\nDracula; or not", ["Dracula; or not"]),
        ('Name\n"Reed, Ann"\n"Dunn, Jim"', ["Dunn, Jim"]),
    ],
)
def test_a_dialect_is_told_from_text_that_only_has_its_marks(text, last):
    assert rows_of(text)[-1] == last
    assert not sheet_of(text).doubts


@pytest.mark.parametrize("before", [0, MANY])
@pytest.mark.parametrize("titles", [['"Hold on', "Thaw", 'The 12"'], ['"Hold on" Harriet', "Thaw"]])
def test_a_quote_in_a_tsv_file_may_be_text(titles, before):
    rows = [["Title", "Year"], *[["Weir", "1931"]] * before, *([each, "1940"] for each in titles)]
    assert rows_of("\n".join(map("\t".join, rows)), "\t") == rows


@pytest.mark.parametrize("cell", ['"say ""hi"", Ann"', '"say \\"hi\\", Ann"'])
def test_the_first_quote_may_come_after_the_sample(cell):
    assert rows_of("A,B\n" + '"Weir",1931\n' * MANY + f"{cell},2\n")[-1] == ['say "hi", Ann', "2"]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('"Hold on" Harriet', '"Hold on" Harriet'),
        ('"5" disk"', '5" disk'),
        ('"The "Lost" Pier, II"', 'The "Lost" Pier, II'),
    ],
)
def test_a_stray_quote_in_a_csv_file_is_text_and_spoils_no_other_cell(cell, text):
    lines = f'A,B\n"x, y",1\n{cell},"2"\nz,3'
    assert rows_of(lines)[1:] == [["x, y", "1"], [text, "2"], ["z", "3"]]
    assert "line 3 has a stray quote" in sheet_of(lines).doubts[0]


def test_a_stray_quote_that_may_end_its_cell_is_refused():
    with pytest.raises(InputError, match="a:3: a stray quote"):
        sheet_of('A,B\nx,1\n"He said "go", and went",2\n')


_WORDS = st.sampled_from(
    ["Ann", "図書館", "1,50", "a;b", "x|y", 'a "b"', "it's", "1\n2", "C:\\x", "7"]
)


@given(
    st.integers(2, 5).flatmap(
        lambda width: st.lists(st.lists(_WORDS, min_size=width, max_size=width), min_size=2)
    ),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_the_csv_module_writes_comes_back(rows, delimiter, quoting):
    rows = [list("ABCDE"[: len(rows[0])]), *rows]
    csv.writer(stream := io.StringIO(), delimiter=delimiter, quoting=quoting).writerows(rows)
    assert rows_of(stream.getvalue()) == rows


def test_a_surplus_cell_gets_a_warning_even_if_it_is_empty():
    found = extract(b"Title,Notes\nPiers,\nWeirs, a history,\nDocks,signed", input_format="csv")
    assert "line 3 has more cells" in found.warnings[0]


def test_accents_and_spaces_read_alike_however_they_are_stored():
    assert rows_of("A,B\nRene\u0301e\xa0Dunn,か\u3099\ufa19")[1] == ["Renée Dunn", "が\ufa19"]
