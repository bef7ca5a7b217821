import pytest

from kakehashi.extract import extract

pandas = pytest.importorskip("pandas")


def table(frame):
    found = extract(frame)
    assert not found.warnings
    return [list(found.tables[0].headings), *map(list, found.tables[0].rows)]


def test_a_frames_values_are_as_a_person_would_write_them():
    frame = pandas.DataFrame(
        {
            "書名": ["門", "a;b;c"],
            "Year": [1910, None],
            "Day": pandas.to_datetime(["2002-04-01", None]),
            "Tags": [["x", "y"], None],
        }
    )
    assert table(frame)[1:] == [["門", "1910", "2002-04-01", "x; y"], ["a;b;c", "", "", ""]]


def test_nothing_about_a_frame_is_guessed():
    frame = pandas.DataFrame([["Name", 1], ["Date", 2], ["Total", 3]], columns=[2020, 5])
    assert table(frame) == [["2020", "5"], ["Name", "1"], ["Date", "2"], ["Total", "3"]]


def test_a_named_index_is_a_column_and_levels_are_joined():
    columns = pandas.MultiIndex.from_tuples([("People", "Men"), ("People", "Women")])
    frame = pandas.DataFrame([[1, 2]], pandas.Index(["Ayr"], name="City"), columns)
    assert table(frame) == [["City", "People / Men", "People / Women"], ["Ayr", "1", "2"]]
