"""The report in Chromium: a reader decides and downloads, and `--mappings` obeys."""

from html import escape

import pytest

import kakehashi
from kakehashi.mapping.review.decisions import read_decisions

STAFF = "<table><caption>Staff</caption><tr><th>Name<th>Title<tr><td>Ann Lee<td>Manager</table>"
NOVELS = "<table><caption>Books</caption><tr><th>Title<th>Author<tr><td>Emma<td>Austen</table>"


@pytest.fixture
def visit(open_page, report):
    return lambda source, **settings: open_page(report(source, **settings).as_uri())


def card(page, label, place=0):
    heading = page.get_by_role("heading", name=label, exact=True)
    return page.locator("article", has=heading).nth(place)


def opened(page, label, place=0):
    card(page, label, place).locator("summary").click()
    return card(page, label, place)


def press(page, verb, label):
    card(page, label).get_by_role("button", name=verb).click()


def type_term(form, text):
    form.get_by_label("Another term").fill(text)
    form.get_by_label("Another term").press("Enter")


def links(source, file, place, **settings):
    mapping = kakehashi.enrich(source.encode(), mappings=file, **settings).mappings[place]
    return {each.name: each.link for each in mapping.terms if each.link != "none"}


def test_a_download_changes_what_enrich_gives(visit, download, books, cli, tmp_path):
    page = visit(books)
    press(page, "Accept", "書名")
    press(page, "Reject", "出版社")
    type_term(opened(page, "Xqzzy"), "dcterms:subject")
    assert page.get_by_role("status").inner_text().startswith("3 of ")
    file = download(page)

    (tmp_path / "books.html").write_text(books, encoding="utf-8")
    before = cli("enrich", tmp_path / "books.html", "-f", "nt").stdout
    after = cli("enrich", tmp_path / "books.html", "-f", "nt", "--mappings", file)
    for publisher in ("terms/publisher>", "schema.org/publisher>"):
        assert f'{publisher} "岩波書店"' in before
        assert publisher not in after.stdout
    assert 'terms/subject> "a"' not in before
    for fact in ('terms/subject> "a"', 'terms/title> "こころ"', 'terms/creator> "夏目漱石"'):
        assert fact in after.stdout
    assert "warning" not in after.stderr.lower()


def test_a_rejection_is_manual_covers_both_vocabularies_and_promotes_nothing(
    visit, download, books
):
    page = visit(books)
    press(page, "Reject", "著者")
    file = download(page)
    rows = read_decisions(file)
    assert {(row.label, row.scope, row.manual) for row in rows} == {("著者", "work", True)}
    assert {row.iri for row in rows if row.link == "none"} == {
        "http://purl.org/dc/terms/creator",
        "https://schema.org/author",
    }
    assert links(books, file, 1) == {}


def test_another_term_and_sense_can_be_picked_and_a_term_made_only_related(
    visit, download, tmp_path
):
    # A rejected term is always on offer, whichever runners-up the mapper has.
    (earlier := tmp_path / "earlier.tsv").write_text(
        "subject_label\tpredicate_id\tpredicate_modifier\tobject_id\n"
        "Title\trdfs:subPropertyOf\tNot\tschema:alternativeHeadline\n"
    )
    page = visit(NOVELS, mappings=earlier)
    form = opened(page, "Title")
    picked = {}
    for name in ("schema.org", "WordNet sense"):
        other = form.get_by_role("group", name=name).locator("label:not(:has(:checked))").first
        picked[name] = other.locator(".name").get_attribute("title")
        other.click()
    form.get_by_role("group", name="Dublin Core").get_by_label("Only related").check()
    title = kakehashi.enrich(NOVELS.encode(), mappings=download(page)).mappings[0]
    assert {each.iri: each.link for each in title.terms + title.synsets if each.link != "none"} == {
        "http://purl.org/dc/terms/title": "relation",
        picked["schema.org"]: "subPropertyOf",
        picked["WordNet sense"]: "relation",
    }


def test_a_typed_term_must_be_one_that_the_command_would_take(visit, download, books):
    page = visit(books)
    form = opened(page, "Xqzzy")
    for wrong in ("dcterms:subjet", "schema:Book", "https://schema.org/a/b", "http://a/b c", "x"):
        type_term(form, wrong)
        assert f"“{wrong}” is not a known property" in form.get_by_role("alert").inner_text()
    assert page.get_by_role("button", name="Download SSSOM").is_disabled()
    for right in (
        "ｄｃｔｅｒｍｓ：Subject ",
        "<http://schema.org/genre>",
        "https://example.org/棚",
    ):
        type_term(form, right)
    assert links(books, download(page), 3).keys() == {
        "dcterms:subject",
        "schema:genre",
        "https://example.org/棚",
    }


def test_the_terms_of_ones_own_vocabulary_are_offered(visit, download, books, tmp_path):
    vocab = tmp_path / "library.ttl"
    kind = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#Property>"
    vocab.write_text(f"<https://example.org/terms#棚> a {kind} .", encoding="utf-8")
    page = visit(books, vocab=vocab)
    assert page.locator("datalist option[value='example:棚']").count() == 1
    type_term(opened(page, "Xqzzy"), "example:棚")
    assert links(books, download(page), 3, vocab=vocab).keys() == {"https://example.org/terms#棚"}


def test_a_class_can_be_changed(visit, download):
    source = '<p class="Book" id="b"><span class="title">Emma</span></p>'
    page = visit(source)
    type_term(opened(page, "Book"), "schema:Thesis")
    assert links(source, download(page), 0) == {"schema:Thesis": "subClassOf"}


def test_a_dropped_term_that_another_implies_is_pointed_out(visit, download, books, caplog):
    page = visit(books)
    form = opened(page, "著者")
    form.get_by_role("group", name="Dublin Core").get_by_label("None of these").check()
    caution = "dcterms:creator will still hold, because schema:author implies it."
    assert form.get_by_role("alert").inner_text() == caution
    assert links(books, download(page), 1) == {"schema:author": "subPropertyOf"}
    assert caplog.messages == []


def test_a_decision_reaches_tables_of_the_same_kind_and_no_others(visit, download):
    source = NOVELS + NOVELS + STAFF
    page = visit(source)
    press(page, "Reject", "Title")
    verdicts = [card(page, "Title", place).get_attribute("data-verdict") for place in range(2)]
    assert verdicts == ["rejected", ""]
    assert "2 places" in card(page, "Title").inner_text()
    file = download(page)
    assert links(source, file, 0) == links(source, file, 2) == {}
    assert "schema:jobTitle" in links(source, file, 5)


def test_a_second_download_keeps_earlier_decisions_unless_they_are_changed(
    visit, download, books, tmp_path
):
    earlier = tmp_path / "earlier.tsv"
    earlier.write_text(
        "subject_label\tsubject_category\tpredicate_id\tpredicate_modifier\tobject_id\n"
        "Shelf\t\trdfs:subPropertyOf\t\tschema:location\n"
        "出版社\twork\trdfs:subPropertyOf\tNot\tdcterms:publisher\n"
        "著者\twork\trdfs:subPropertyOf\tNot\tdcterms:creator\n"
        "Xqzzy\tBooks|Films\trdfs:subPropertyOf\t\tschema:genre\n",
        encoding="utf-8",
    )
    page = visit(books, mappings=earlier)
    type_term(opened(page, "著者"), "dcterms:creator")
    type_term(opened(page, "Xqzzy"), "schema:keywords")
    file = download(page)
    assert links(books, file, 1)["dcterms:creator"] == "subPropertyOf"
    assert "dcterms:publisher" not in links(books, file, 2)
    assert links(books, file, 3).keys() == {"schema:keywords"}
    assert {(row.label, row.scope, row.iri) for row in read_decisions(file)} >= {
        ("Shelf", "", "https://schema.org/location"),
        ("Xqzzy", "Films", "https://schema.org/genre"),
    }


def test_decisions_outlast_a_reload_and_can_be_taken_back(visit, books):
    page = visit(books)
    press(page, "Accept", "書名")
    type_term(opened(page, "Xqzzy"), "foaf:nick")
    page.reload()
    assert card(page, "Xqzzy").locator(".reading").inner_text() == "foaf:nick"
    press(page, "Accept", "書名")
    opened(page, "Xqzzy").get_by_role("button", name="Undo").click()
    assert card(page, "Xqzzy").locator(".reading").inner_text() == "no term"
    assert page.get_by_role("status").inner_text().startswith("0 of ")


def test_a_filter_picks_cards_and_outlasts_a_reload(visit, books):
    page = visit(books)
    page.get_by_role("radio", name="Unmapped").check()
    page.reload()
    assert page.locator("h4:visible").all_inner_texts() == ["Xqzzy"]
    page.get_by_role("radio", name="Asserted").check()
    assert {"書名", "著者", "出版社"} <= set(shown := page.locator("h4:visible").all_inner_texts())
    assert "Xqzzy" not in shown
    page.get_by_role("radio", name="Undecided").check()
    press(page, "Accept", "著者")
    assert "著者" not in page.locator("h4:visible").all_inner_texts()
    page.get_by_role("radio", name="All").check()
    page.locator("th").get_by_role("link", name="著者").click()
    assert card(page, "著者").get_by_role("img").is_visible()


def test_the_keyboard_is_enough(visit, download, books):
    page = visit(books)

    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab does not reach {selector}")

    tab_to("[aria-label='Reject the reading of 書名']")
    page.keyboard.press("Space")
    tab_to("[aria-label='Details of 著者']")
    page.keyboard.press("Enter")
    tab_to("[value='schema:author']")
    page.keyboard.press("ArrowUp")  # Round to the last option, which is none.
    tab_to("[type=text]")
    page.keyboard.type("dcterms:contributor\n")
    tab_to(".skip")
    page.keyboard.press("Enter")
    assert page.evaluate("document.activeElement.id") == "download"
    file = download(page)
    assert links(books, file, 0) == {}
    assert links(books, file, 1) == {"dcterms:contributor": "subPropertyOf"}


def test_nothing_sticks_out_at_phone_width(visit, example):
    long = f"<table><tr><th>{'x' * 200}<th>{'著者' * 60}<tr><td>{'y' * 300}<td>z</table></body>"
    page = visit(example.read_text(encoding="utf-8").replace("</body>", long))
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_page_follows_the_colour_scheme(visit, books):
    page = visit(books)

    def brightness(scheme, name):
        page.emulate_media(color_scheme=scheme)
        colour = page.evaluate("name => getComputedStyle(document.body)[name]", name)
        return int(colour.removeprefix("rgb(").split(",")[0])

    assert brightness("light", "color") < 64 < 192 < brightness("light", "backgroundColor")
    assert brightness("dark", "backgroundColor") < 64 < 192 < brightness("dark", "color")


def test_markup_and_quotes_stay_text_on_the_page_and_in_the_file(visit, download, awkward):
    cell = escape(awkward)
    source = f"<table><caption>={cell}</caption><tr><th>{cell}<th>=xq<tr><td>{cell}<td>b</table>"
    page = visit(source)
    for selector in ("h3", "th", "td", "article:not(.rows) h4"):
        assert awkward in page.locator(selector).first.inner_text()
    assert page.locator("script").count() == 2
    type_term(opened(page, awkward), "dcterms:subject")
    press(page, "Accept", "=xq")
    file = download(page)
    assert {row.label for row in read_decisions(file)} == {awkward, "=xq"}
    assert "\t=" not in file.read_text(encoding="utf-8")
    assert "dcterms:subject" in links(source, file, 0)


def test_an_earlier_row_whose_label_a_spreadsheet_spoilt_is_carried_by_its_id(
    visit, download, books, tmp_path
):
    earlier = tmp_path / "earlier.tsv"
    earlier.write_text(
        "subject_id\tsubject_label\tpredicate_id\tobject_id\n"
        "jp:%E8%91%97%E8%80%85\t??\trdfs:subPropertyOf\tschema:editor\n"
    )
    file = download(visit(books, mappings=earlier))
    assert links(books, file, 1) == {"schema:editor": "subPropertyOf"}


def test_without_its_script_the_page_can_still_be_read(browser, report, books):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(report(books).as_uri())
        card(page, "著者").locator("summary").press("Enter")
        assert card(page, "著者").get_by_role("img").is_visible()
        assert "dcterms:creator" in card(page, "著者").locator(".reading").inner_text()
        assert page.get_by_role("button", name="Accept").count() == 0


def correct_by_typing(form):
    type_term(form, "schema:editor")
    return {"schema:editor": "subPropertyOf"}


def correct_by_typing_without_use(form):
    form.get_by_label("Another term").fill("schema:editor")
    return {"schema:editor": "subPropertyOf"}


def correct_by_picking(form):
    other = form.get_by_role("group", name="schema.org").locator("label:not(:has(:checked))").first
    name = other.locator(".name").inner_text()
    other.click()
    return {name.split()[-1]: "subPropertyOf"}


def correct_by_ticking(form):
    form.get_by_role("group", name="schema.org").get_by_label("Only related").check()
    return {"schema:author": "relation"}


@pytest.mark.parametrize(
    "correct",
    [correct_by_typing, correct_by_typing_without_use, correct_by_picking, correct_by_ticking],
)
def test_accept_keeps_a_correction(visit, download, books, correct):
    page = visit(books)
    expected = correct(opened(page, "著者"))
    press(page, "Accept", "著者")
    assert card(page, "著者").get_attribute("data-verdict") == "accepted"
    assert links(books, download(page), 1) == expected | {"dcterms:creator": "subPropertyOf"}
    press(page, "Accept", "著者")
    assert card(page, "著者").get_attribute("data-verdict") == "changed"


def test_a_download_takes_a_typed_term_and_waits_for_a_misspelt_one(visit, download, books):
    page = visit(books)
    opened(page, "著者").get_by_label("Another term").fill("schema:editor")
    opened(page, "Xqzzy").get_by_label("Another term").fill("dct:spatial")
    page.get_by_role("button", name="Download SSSOM").click()
    assert "Nothing was downloaded" in page.locator("#notice").inner_text()
    page.get_by_role("button", name="Use dcterms:spatial").click()
    file = download(page)
    assert "schema:editor" in links(books, file, 1)
    assert links(books, file, 3) == {"dcterms:spatial": "subPropertyOf"}


def test_the_enter_that_ends_japanese_input_does_not_submit(visit, books):
    page = visit(books)
    form = opened(page, "Xqzzy")
    form.get_by_label("Another term").focus()
    composing = {"text": "しょめい", "selectionStart": 4, "selectionEnd": 4}
    page.context.new_cdp_session(page).send("Input.imeSetComposition", composing)
    page.keyboard.press("Enter")
    assert form.locator(".problem").inner_text() == ""


def graph_of(source, **settings):
    result = kakehashi.enrich(source.encode(), **settings)
    return {triple for _, triples in result.graphs() for triple in triples}


def test_a_column_with_a_class_is_one_decision(visit, download, example):
    source = example.read_text(encoding="utf-8")
    page = visit(source)
    assert page.get_by_role("heading", name="publisher", exact=True).count() == 0
    press(page, "Reject", "出版社")
    press(page, "Reject", "著者")
    graph = graph_of(source, mappings=download(page))
    for value, labels in (("小学館", {"出版社", "publisher"}), ("土屋守", {"著者", "author"})):
        assert {p.value.rpartition("/")[2] for _, p, o in graph if o.value == value} == labels
    creator = "http://purl.org/dc/terms/creator"
    assert "Brander, Michael" in {o.value for _, p, o in graph if p.value == creator}


def test_accepting_everything_leaves_the_graph_as_it_was(visit, download, example):
    source = example.read_text(encoding="utf-8")
    page = visit(source)
    page.evaluate("document.querySelectorAll('[value=accepted]').forEach(each => each.click())")
    assert page.get_by_role("radio", name="Undecided 0").count() == 1
    assert graph_of(source, mappings=download(page)) == graph_of(source)


def test_a_download_keeps_an_earlier_files_comments_and_columns(visit, download, books, tmp_path):
    (earlier := tmp_path / "earlier.tsv").write_text(
        "# Ask Ann first\nsubject_label\tsubject_category\tpredicate_id\tobject_id\tChecked by\n"
        "Shelf\t\tskos:exactMatch\tschema:location\tAnn\n"
        "著者\twork\tskos:exactMatch\tschema:author\tBob\n",
        encoding="utf-8",
    )
    page = visit(books, mappings=earlier)
    press(page, "Accept", "著者")
    text = download(page).read_text(encoding="utf-8")
    assert "# Ask Ann first\n" in text
    last_cells = [line.rpartition("\t")[2] for line in text.split("\n") if "\t" in line]
    assert list(filter(None, last_cells)) == ["Checked by", "Ann", "Bob"]


def test_a_term_about_a_related_thing_can_be_typed(visit, download, books):
    page = visit(books)
    type_term(opened(page, "Xqzzy"), "schema:author > schema:birthDate")
    file = download(page)
    reading = kakehashi.enrich(books.encode(), mappings=file).mappings[3].terms[0]
    assert (reading.via, reading.name) == ("https://schema.org/author", "schema:birthDate")
    again = card(visit(books, mappings=file), "Xqzzy")
    assert "schema:author › schema:birthDate" in again.locator(".reading").inner_text()


def test_the_packed_part_of_a_long_report_works_like_the_rest(visit, download):
    table = "<table><tr><th>xq{0}a<th>xq{0}b<th>xq{0}c<tr><td>one<td>two<td>cell{0}</table>"
    source = "".join(map(table.format, range(15)))
    page = visit(source)
    page.locator("th").get_by_role("link", name="xq14c").click()
    type_term(card(page, "xq14c"), "dcterms:subject")
    assert page.locator("th", has_text="xq14c").inner_text().endswith("dcterms:subject")
    assert links(source, download(page), 44)["dcterms:subject"] == "subPropertyOf"


def test_the_page_speaks_japanese_to_a_japanese_browser(browser, report, books):
    with browser.new_context(locale="ja-JP") as context:
        page = context.new_page()
        page.goto(report(books).as_uri())
        page.get_by_role("button", name="「著者」の読み取りを却下").click()
        assert page.locator("html").get_attribute("lang") == "ja"
        assert page.get_by_role("status").inner_text().endswith("件中 1 件を判断済み")
        assert page.locator("h3").inner_text().startswith("表 1: Books")


def test_the_rows_class_comes_first_and_can_be_changed(visit, download, books):
    page = visit(books)
    assert page.locator("h4").first.inner_text() == "Each row"
    assert "schema:Book" in card(page, "Each row").locator(".reading").inner_text()
    type_term(opened(page, "Each row"), "schema:Event")
    type_term(opened(page, "Xqzzy"), "schema:keywords")
    file = download(page)
    [rows] = kakehashi.enrich(books.encode(), mappings=file).row_types
    assert [each.name for each in rows.mapping.terms if each.asserted] == ["schema:Event"]
    # The column was decided while the rows were works, and they no longer are.
    assert links(books, file, 3) == {"schema:keywords": "subPropertyOf"}


def test_one_decision_settles_a_heading_under_many_captions(visit, download):
    table = "<table><caption>xq{}</caption><tr><th>Xqzzy<th>Zzyqx<tr><td>1<td>2</table>"
    source = "".join(map(table.format, "abc"))
    page = visit(source)
    assert page.get_by_role("heading", name="Xqzzy").count() == 1
    type_term(opened(page, "Xqzzy"), "dcterms:subject")
    file = download(page)
    assert [list(links(source, file, place)) for place in (0, 2, 4)] == [["dcterms:subject"]] * 3


def test_each_round_keeps_the_columns_of_the_last_and_undo_leaves_no_half(visit, download, books):
    page = visit(books)
    press(page, "Reject", "出版社")
    type_term(opened(page, "Xqzzy"), "schema:keywords")
    page = visit(books, mappings=download(page, "first.tsv"))
    type_term(opened(page, "Each row"), "schema:Product")
    second = download(page, "second.tsv")
    [rows] = kakehashi.enrich(books.encode(), mappings=second).row_types
    assert [each.name for each in rows.mapping.terms if each.asserted] == ["schema:Product"]
    assert links(books, second, 2) == {}
    assert links(books, second, 3) == {"schema:keywords": "subPropertyOf"}

    page = visit(books, mappings=second)
    press(page, "Undo", "出版社")
    press(page, "Accept", "書名")
    press(page, "Undo", "Each row")
    third = download(page, "third.tsv")
    assert {row.label for row in read_decisions(third)} == {"書名", "Xqzzy"}
    assert "dcterms:publisher" in links(books, third, 2)
    title = kakehashi.enrich(books.encode(), mappings=third).mappings[0]
    assert all(each.reviewed for each in title.terms if each.asserted)


def test_undo_leaves_a_shared_row_in_force_on_the_other_card(visit, download, tmp_path):
    (earlier := tmp_path / "earlier.tsv").write_text(
        "subject_label\tpredicate_id\tobject_id\nTitle\trdfs:subPropertyOf\tschema:keywords\n"
    )
    page = visit(NOVELS + STAFF, mappings=earlier)
    press(page, "Undo", "Title")
    file = download(page)
    assert "schema:keywords" not in links(NOVELS + STAFF, file, 0)
    assert links(NOVELS + STAFF, file, 3) == {"schema:keywords": "subPropertyOf"}


def test_check_these_first_marks_what_is_decided(visit, books, tmp_path):
    (guess := tmp_path / "guess.tsv").write_text(
        "subject_label\tpredicate_id\tobject_id\tmapping_justification\tconfidence\n"
        "Xqzzy\tskos:exactMatch\tschema:genre\tsemapv:LexicalMatching\t0.5\n"
    )
    page = visit(books, mappings=guess)
    press(page, "Reject", "Xqzzy")
    assert "rejected" in page.locator("#first li", has_text="Xqzzy").inner_text()
