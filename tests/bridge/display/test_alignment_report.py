from pathlib import Path

from kakehashi import align

FILES = [Path(__file__).parents[1] / "alignment" / f"library-{each}.ttl" for each in ("ja", "en")]


def test_the_picture_has_a_curve_for_each_link_and_keeps_labels_as_text():
    links = align(*FILES)
    assert links._repr_html_().count("</title></path>") == len(links) + len(links.withdrawn)
    text = '<urn:{}:1> a <http://www.w3.org/2002/07/owl#Class> ; <{}> "<b>museum</b>" .'
    label = "http://www.w3.org/2000/01/rdf-schema#label"
    picture = align(*(text.format(side, label).encode() for side in "ab"))._repr_html_()
    assert "&lt;b&gt;museum" in picture
    assert "<b>" not in picture


def test_decisions_in_the_page_outlast_a_reload_and_apply_to_the_next_run(browser, cli, tmp_path):
    assert cli("align", *FILES, "--report", tmp_path / "links.html").exit_code == 0
    with browser.new_page() as page:
        page.goto((tmp_path / "links.html").as_uri())

        def card(label):
            return page.locator(f".entity:has(h2 :text-is('{label}'))")

        card("雑誌").get_by_role("button", name="Reject").first.click()
        card("著者").get_by_label("Relation").first.select_option("<")
        card("司書").locator("summary").click()
        card("司書").get_by_role("button", name="It has no match").click()
        card("地図").locator("summary").click()
        card("地図").get_by_label("Another term").fill("manuscript")
        card("地図").get_by_role("button", name="Use").click()
        page.reload()
        assert page.locator("#progress").inner_text() == "4 of 18 decided"
        with page.expect_download() as download:
            page.get_by_role("button", name="Download SSSOM").click()
        download.value.save_as(tmp_path / "reviewed.tsv")
    links = align(*FILES, mappings=tmp_path / "reviewed.tsv")
    found = {(link.source.label, link.relation, link.target.label) for link in links}
    assert {("著者", "<", "Writer"), ("地図", "=", "Manuscript")} <= found
    assert not {("雑誌", "=", "Magazine"), ("司書", "=", "Librarian")} & found
