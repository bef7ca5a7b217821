"""Values as people type them. Each line of typed_values.tsv stands for a kind."""

import json
from pathlib import Path

import pytest

LINES = Path(__file__).with_name("typed_values.tsv").read_text("utf-8").splitlines()[1:]


@pytest.mark.parametrize("line", LINES)
def test_a_value_is_clean_or_stays_as_typed_with_a_warning(column, line):
    term, heading, text, *clean = line.split("\t")
    found = column(term, text, heading=heading or "Heading")
    record = json.loads(clean[0]) if clean else text
    assert found.rows == [record if isinstance(record, dict) else {term: record}]
    assert clean or len(found.warnings) == 1


@pytest.mark.parametrize(
    ("term", "texts", "clean"),
    [
        ("price", ["€1.200,50", "$1,200.50", "€3.400", "$3,400"], [1200.5, 1200.5, 3400, 3400]),
        ("price", ["$9.99", "$1.50", "Rp 15.000"], [9.99, 1.5, "Rp 15.000"]),
        ("price", ["1,200", "2.500"], ["1,200", "2.500"]),
        ("price", ["100\n200"], [[100, 200]]),
        ("dateCreated", ["2003-04", "2004-05", "2005-06"], ["2003/2004", "2004/2005", "2005/2006"]),
        ("dateCreated", ["2004/05", "2004/09"], ["2004-05", "2004-09"]),
        ("keywords", ["oak, elm,\nash, yew"], [["oak", "elm", "ash", "yew"]]),
    ],
)
def test_a_column_is_read_as_a_whole(column, term, texts, clean):
    assert [row[term] for row in column(term, *texts).rows] == clean


def test_json_ld_has_no_price_whose_scale_is_in_doubt(harmonised):
    terms = {"Item": "name", "Price (US cents)": "price"}
    found = harmonised("Item,Price (US cents)\nPan,125", terms, "Product")
    assert found.to_jsonld()["@graph"] == [{"@type": "Product", "name": "Pan"}]
