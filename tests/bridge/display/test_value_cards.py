"""The values of `--values` in the same page, and the same file, as the headings."""

import pytest

import kakehashi

BOOKS = "書名,分類\nぐりとぐら,絵本\nこころ,小説\n舞姫,小説\n日本地図,xqzzy\n"


@pytest.fixture
def inputs(tmp_path):
    (tmp_path / "books.csv").write_text(BOOKS, encoding="utf-8")
    (tmp_path / "shelves.csv").write_text("code,label\n1,Picture books\n2,Novels\n3,Maps\n")
    return tmp_path / "books.csv", f"分類={tmp_path / 'shelves.csv'}"


def concepts(result):
    [column] = result.document.record_sets[0].concepts
    return [link.label for [link] in column.links]


def test_one_download_decides_a_heading_and_its_values(inputs, open_page, download, tmp_path):
    books, values = inputs
    kakehashi.enrich(books, values=values).write_report(tmp_path / "report.html")
    page = open_page((tmp_path / "report.html").as_uri())
    page.get_by_role("button", name="Reject the reading of 書名").click()
    page.get_by_role("button", name="Reject the reading of 絵本").click()
    page.get_by_label("Details of xqzzy").click()
    page.locator("details[open]").get_by_label("Another concept").fill("3")
    result = kakehashi.enrich(books, values=values, mappings=download(page))
    assert concepts(result) == ["", "Novels", "Novels", "Maps"]
    assert not any(each.asserted for each in result.mappings[0].terms)

    result.write_report(tmp_path / "report.html")
    page.reload()
    page.get_by_role("button", name="Undo the decision on 絵本").click()
    result = kakehashi.enrich(books, values=values, mappings=download(page, "second.tsv"))
    assert concepts(result) == ["Picture books", "Novels", "Novels", "Maps"]


@pytest.mark.parametrize("command", ["enrich", "records"])
def test_a_mapping_file_gets_one_row_for_each_value_to_edit(command, inputs, cli, tmp_path):
    (books, values), file = inputs, tmp_path / "ours.tsv"
    cli(command, books, "--values", values, "--sssom", file)
    file.write_text(file.read_text("utf-8").replace(":2\tNovels", ":3\tNovels"), "utf-8")
    cli(command, books, "--values", values, "--mappings", file, "--sssom", file)
    assert file.read_text("utf-8").count("rdfs literal") == 3
    result = kakehashi.enrich(books, values=values, mappings=file)
    assert concepts(result) == ["Picture books", "Maps", "Maps", ""]
