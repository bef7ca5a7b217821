import pickle

import pytest

from kakehashi.extract import extract


def read(rows, format="csv", **options):
    lines = ["ID,Town,Name", *rows]
    page = "".join(f"<tr><td>{line.replace(',', '<td>')}" for line in lines[1:])
    text = "\n".join(lines) if format == "csv" else f"<table><tr><th>ID<th>Town<th>Name{page}"
    return extract(text.encode(), base="http://e.org/t", input_format=format, **options)


def names(found):
    return [subject.value.partition("#table-1-")[2] for subject in found.tables[0].subjects]


@pytest.mark.parametrize("format", ["csv", "html"])
def test_a_keyed_row_keeps_its_iri_when_another_comes_above_it(format):
    rows = ["A1,Ayr,x", "北 2/#,Oban,y"]
    before, after = read(rows, format, key="id"), read(["Z9,Hull,z", *rows], format, key="ＩＤ")
    assert names(before) == ["key-A1", "key-北%202%2F%23"]
    assert set(before.triples) < set(after.triples)
    assert not after.warnings


def test_several_columns_make_one_key():
    assert names(read(["a,Ayr,x", "a,Oban,y"], key=["ID", "Town"])) == ["key-a,Ayr", "key-a,Oban"]


def test_rows_with_a_repeated_or_empty_key_stay_apart_and_are_reported():
    found = read(["a,Ayr,x", ",Oban,y", "a,Hull,z", "b,Bath,w"], key="ID")
    assert names(found) == ["row-1", "row-2", "row-3", "key-b"]
    assert found.warnings == [
        "table 1: the key is empty in row 3; that row is named by position",
        "table 1: the key 'a' is repeated in row 2; 2 such rows are named by position",
    ]


def test_a_key_that_no_table_has_is_reported_with_the_headings():
    assert read(["a,Ayr,x"], key="Code").warnings[0].endswith("the headings are ID, Town, Name")


@pytest.mark.parametrize("options", [{}, {"typed": True}, {"lang": "en"}])
def test_a_column_held_as_text_gives_the_same_values_as_a_pages_cells(options):
    rows = ["a,12,x y", "b,,z", "c,7,x y"]
    for column, cells in zip(
        read(rows, **options).fields, read(rows, "html", **options).fields, strict=True
    ):
        values = pickle.loads(pickle.dumps(column.values))
        assert values.is_one_text_each
        assert [value[:5] for value in values] == [value[:5] for value in cells.values]
        assert (values[-1], values[::2]) == (list(values)[-1], list(values)[::2])


def test_a_value_knows_its_line_after_a_cell_of_several_lines():
    found = read(['a,"Ayr\r\nScotland",x', *(f"b{n},Oban,y" for n in range(5000))])
    assert found.fields[0].values[-1][3:] == (5002, 1, 5003)
