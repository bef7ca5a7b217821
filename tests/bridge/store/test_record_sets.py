"""A store's records are those of the files that it was made from."""

import html
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import kakehashi

VALUES = {
    "書名": ["こころ", "門", "学問のすゝめ"],
    "著者": ["福沢諭吉 訳", "夏目漱石", "A||B"],
    "著者の生年": ["慶応3年", "1862"],
    "Artist": ["Ann Reed"],
    "Born": ["born 1938"],
    "URL": ["https://example.org/a"],
    "Price": ["1,200円", "$5"],
    "ぴよ": ["x", "y"],
}


@st.composite
def tables(draw):
    headings = draw(st.lists(st.sampled_from(list(VALUES)), min_size=2, max_size=5, unique=True))
    row = st.tuples(*(st.sampled_from([*VALUES[each], ""]) for each in headings))
    return headings, draw(st.lists(row, min_size=1, max_size=4)) * draw(st.sampled_from([1, 8]))


def cell(text):
    text = html.escape(text).replace("||", "<br>")
    return f'<a href="{text}">here</a>' if text.startswith("http") else text


def as_html(headings, rows, shape):
    if shape == "list":
        pairs = (pair for row in rows for pair in zip(headings, row, strict=True))
        return "<dl>" + "".join(f"<dt>{h}<dd>{cell(v)}" for h, v in pairs) + "</dl>"
    if shape == "card":
        pairs = zip(headings, rows[0], strict=True)
        return "<table>" + "".join(f"<tr><th>{h}<td>{cell(v)}" for h, v in pairs) + "</table>"
    body = "".join("<tr>" + "".join(f"<td>{cell(v)}" for v in row) for row in rows)
    return f"<table><tr><th>{'<th>'.join(headings)}{body}</table>"


def both(sources, folder):
    with kakehashi.Store(folder) as store:
        store.index(sources)
        stored = without_blank_names(kakehashi.records(store, unmapped=True))
    return stored, without_blank_names(kakehashi.records(sources, unmapped=True))


def without_blank_names(records):
    """In a store, a blank node has the name that the store's graphs give it."""
    return [each | {"@id": "_:"} if each["@id"].startswith("_:") else each for each in records]


@settings(max_examples=15)
@given(
    tables(), st.lists(st.tuples(tables(), st.sampled_from(["rows", "card", "list"])), max_size=4)
)
def test_any_tables_give_the_same_records_from_a_store(sheet, parts):
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name, "in")).mkdir()
        lines = (",".join(f'"{text}"' for text in row) for row in [sheet[0], *sheet[1]])
        (folder / "a.csv").write_text("\n".join(lines), "utf-8")
        page = "".join(as_html(*table, shape) for table, shape in parts)
        (folder / "b.html").write_text(f"<meta charset=utf-8><title>門</title>{page}", "utf-8")
        stored, read = both([folder], Path(name, "store"))
    assert stored == read
    assert read


def test_real_files_give_the_same_records_from_a_store(shared, tmp_path):
    files = [*shared.glob("pages/*/*.html"), *shared.glob("tables/*-schema/**/*.csv")]
    stored, read = both(sorted(map(str, files)), tmp_path / "store")
    assert len(read) > 5000
    assert stored == read
