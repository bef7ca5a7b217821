"""What the report holds before its script runs."""

import pytest
from lxml import html

import kakehashi
from kakehashi.display.report import write_report


def parsed(path):
    return html.fromstring(path.read_text(encoding="utf-8"))


def texts(page, path):
    return [" ".join(each.text_content().split()) for each in page.xpath(path)]


def test_a_table_is_shown_as_it_was_read_with_a_term_under_each_heading(report, books):
    page = parsed(report(books))
    assert texts(page, "//th") == [
        "書名 dcterms:title",
        "著者 dcterms:creator",
        "出版社 dcterms:publisher",
        "Xqzzy",
    ]
    assert texts(page, "//td")[:4] == ["こころ", "夏目漱石", "岩波書店", "a"]


def test_a_long_and_wide_table_is_cut_and_says_so(report):
    head = "".join(f"<th>xq{number}" for number in range(41))
    page = parsed(report(f"<table><tr>{head}{('<tr>' + '<td>x' * 41) * 30}</table>"))
    assert len(page.xpath("//td")) == 8 * 40
    assert {"The first 8 of 30 rows.", "The first 40 of 41 columns."} <= {*texts(page, "//p")}
    assert len(page.xpath("//article[@class='card']")) == 41


def test_pairs_are_shown_as_pairs(report):
    page = parsed(report("<table><tr><th>書名<td>こころ<tr><th>著者<td>夏目漱石</table>"))
    assert [texts(row, "*/a | td") for row in page.xpath("//tr")] == [
        ["書名", "こころ"],
        ["著者", "夏目漱石"],
    ]


def test_a_skipped_table_has_its_reason(report):
    source = "<table role=presentation><tr><td>a<td>b</table>"
    [table] = kakehashi.enrich(source.encode()).extraction.tables
    page = parsed(report(source))
    assert f"Table 1: {table.reason}" in texts(page, "//*[@class='skipped']")[0]
    assert "No labels were found" in page.text_content()


def test_every_label_has_its_picture_evidence_and_alternatives(example, tmp_path):
    result = kakehashi.enrich(example)
    result.write_report(tmp_path / "report.html")
    page = parsed(tmp_path / "report.html")
    assert "conductor" in texts(page, "//section[not(.//table)]//h4")
    firsts = {mapping.label: mapping for mapping in reversed(result.mappings)}
    for label in ("Title", "著者", "出版年", "Concert", "conductor"):
        [card] = page.xpath(f"//article[.//h4 = '{label}']")
        assert card.xpath(".//svg/@aria-label")[0].startswith(label)
        for reading in firsts[label].terms + firsts[label].synsets:
            option = texts(card, f".//label[.//@title='{reading.iri}']")[0]
            assert reading.name in option
            assert all(reason in option for reason in reading.evidence)


def test_unmapped_labels_warnings_and_credits_are_listed(books, tmp_path):
    result = kakehashi.enrich(books.encode())
    result.extraction.warn("a row is too long")
    result.write_report(tmp_path / "report.html")
    page = parsed(tmp_path / "report.html")
    assert texts(page, "//*[@id='unmapped']//li") == ["Xqzzy"]
    assert "Warning: a row is too long" in texts(page, "//p")
    assert "https://www.edrdg.org/edrdg/licence.html" in page.xpath("//footer//@href")


def test_the_command_reports_on_several_kinds_of_document(cli, example, tmp_path):
    (tmp_path / "a.csv").write_text("書名,著者\nこころ,夏目漱石\n", encoding="utf-8")
    (tmp_path / "b.ttl").write_text("<urn:a> <https://example.org/writer> 'Natsume' .")
    inputs = [example, tmp_path / "a.csv", tmp_path / "b.ttl"]
    assert cli("enrich", *inputs, "--report", tmp_path / "report.html").exit_code == 0
    page = parsed(tmp_path / "report.html")
    assert texts(page, "//*[@class='document']/h2") == list(map(str, inputs))
    assert {"書名", "著者", "writer"} <= set(texts(page, "//h4"))
    ids = page.xpath("//@id")
    assert len(ids) == len(set(ids))
    assert {link[1:] for link in page.xpath("//@href") if link.startswith("#")} <= set(ids)


def test_equal_input_gives_equal_bytes(report, books):
    assert report(books).read_bytes() == report(books).read_bytes()


def test_no_documents_make_an_empty_report(tmp_path):
    write_report([], tmp_path / "report.html")
    assert texts(parsed(tmp_path / "report.html"), "//title") == ["0 documents · Kakehashi"]


def test_a_missing_folder_is_named(books, tmp_path):
    with pytest.raises(kakehashi.InputError, match=r"report\.html: cannot write"):
        kakehashi.enrich(books.encode()).write_report(tmp_path / "missing" / "report.html")


def test_a_heading_that_many_pages_share_has_one_card(books, tmp_path):
    write_report([kakehashi.enrich(books.encode()) for _ in range(3)], tmp_path / "report.html")
    page = parsed(tmp_path / "report.html")
    [card] = page.xpath("//article[.//h4 = '著者']")
    assert "3 places" in texts(card, ".//*[@class='tag']")
    assert page.xpath("//th/a[. = '著者']/@href") == [f"#{card.get('id')}"] * 3


def test_the_doubtful_assertions_that_make_most_facts_come_first(report, tmp_path):
    guesses = {"xqa": ("genre", 0.6), "xqb": ("color", 0.7), "xqc": ("size", 0.95)}
    (file := tmp_path / "guesses.tsv").write_text(
        "subject_label\tpredicate_id\tobject_id\tmapping_justification\tconfidence\n"
        + "".join(
            f"{label}\tskos:exactMatch\tschema:{term}\tsemapv:LexicalMatching\t{score}\n"
            for label, (term, score) in guesses.items()
        )
    )
    rows = "<tr><td>a<td>b<td>c" + "<tr><td><td>b<td>c" * 5
    page = parsed(report(f"<table><tr><th>xqa<th>xqb<th>xqc{rows}</table>", mappings=file))
    assert [x for x in texts(page, "//*[@id='first']//a") if x in guesses] == ["xqb", "xqa"]


def test_a_row_that_is_no_record_is_shown_as_what_it_is(report, with_total):
    page = parsed(report(with_total))
    assert texts(page, "//*[@class='asides']/summary") == ["1 row not made into records"]
    assert texts(page, "//*[@class='asides']//tr/*") == ["Row 4 total", "合計 │ 500"]


def test_what_was_left_out_is_counted_and_linked_at_the_top(with_total, tmp_path):
    skipped = "<table role=presentation><tr><td>a<td>b</table>"
    results = [kakehashi.enrich((with_total + each).encode()) for each in ("", skipped)]
    results[1].extraction.warn("a row is too long")
    write_report(results, tmp_path / "report.html")
    page = parsed(tmp_path / "report.html")
    top = page.xpath("//*[@id='everything']/*")[0]
    counts = ["2 rows not made into records", "1 table skipped", "1 warning"]
    assert texts(top, ".//summary") == counts
    reached = [page.get_element_by_id(link[1:]).text_content() for link in top.xpath(".//@href")]
    for text, words in zip(reached, ("合計", "合計", "Table 2", "too long"), strict=True):
        assert words in text


def test_a_label_to_check_first_names_the_file_and_the_score_of_its_card(tmp_path):
    scores = {"sure": 0.95, "unsure": 0.6}
    (file := tmp_path / "guesses.tsv").write_text(
        "subject_label\tsubject_category\tpredicate_id\tobject_id\tmapping_justification\tconfidence\n"
        + "".join(
            f"xqa\t{name}{n}\tskos:exactMatch\tschema:genre\tsemapv:LexicalMatching\t{score}\n"
            for name, score in scores.items()
            for n in "ab"
        )
    )
    paths = [tmp_path / f"{name}{n}.html" for name in scores for n in "ab"]
    for path in paths:
        path.write_text(f"<table><caption>{path.stem}</caption><tr><th>xqa<th>xqb<tr><td>a<td>b")
    write_report([kakehashi.enrich(each, mappings=file) for each in paths], tmp_path / "r.html")
    page = parsed(tmp_path / "r.html")
    [line] = page.xpath("//*[@id='first']//li[a = 'xqa']")
    assert texts(line, "span[@class='score']") == ["60%"]
    assert "unsurea.html and 3 other places" in texts(line, "small")[0]
    card = page.get_element_by_id(line.get("data-marks"))
    assert texts(card, ".//*[@class='proposed']/*") == ["schema:genre 60%"]


@pytest.mark.parametrize("command", ["link", "reconcile"])
def test_a_command_writes_its_report_and_never_over_its_input(command, cli, tmp_path):
    (table := tmp_path / "a.csv").write_text("code,name\n1,Novels\n2,Maps\n1,Novels\n")
    arguments = [command, table, *(["novels"] if command == "reconcile" else [])]
    assert cli(*arguments, "--report", table).exit_code == 2
    assert cli(*arguments, "--report", tmp_path / "r.html").exit_code == 0
    assert texts(parsed(tmp_path / "r.html"), "//*[@class='proposed']/*") == ["Novels 99%"]


def test_a_page_of_too_many_values_has_the_doubtful_ones_and_says_so(monkeypatch, tmp_path):
    monkeypatch.setattr("kakehashi.display.cards.MOST_CARDS", 1)
    found = kakehashi.reconcile(b"code,name\n1,Novels\n2,Maps\n", ["Maps", "novvels"])
    found.write_report(tmp_path / "r.html")
    page = parsed(tmp_path / "r.html")
    assert texts(page, "//h4") == ["novvels"]
    assert "The page has the 1 most doubtful of 2." in texts(page, "//p")
