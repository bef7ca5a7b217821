"""What only an alignment's cards have: relations, and several links for one term."""

from pathlib import Path

from kakehashi import align

FILES = [Path(__file__).parents[1] / "alignment" / f"library-{each}.ttl" for each in ("ja", "en")]


def opened(page, label):
    card = page.locator("article", has=page.get_by_role("heading", name=label, exact=True))
    card.locator("summary").click()
    return card


def test_the_picture_has_a_curve_for_each_link_and_keeps_labels_as_text():
    links = align(*FILES)
    assert links._repr_html_().count("</title></path>") == len(links) + len(links.withdrawn)
    text = '<urn:{}:1> a <http://www.w3.org/2002/07/owl#Class> ; <{}> "<b>museum</b>" .'
    label = "http://www.w3.org/2000/01/rdf-schema#label"
    picture = align(*(text.format(side, label).encode() for side in "ab"))._repr_html_()
    assert "&lt;b&gt;museum" in picture
    assert "<b>" not in picture


def test_a_relation_is_changed_a_link_added_and_a_property_refused_for_a_class(
    open_page, download, cli, tmp_path
):
    assert cli("align", *FILES, "--report", tmp_path / "links.html").exit_code == 0
    page = open_page((tmp_path / "links.html").as_uri())
    opened(page, "著者").get_by_label("Relation").first.select_option("<")
    card = opened(page, "雑誌")
    card.get_by_label("Another term").fill(
        next(x for x in align(*FILES).target.entities if x.is_property).iri
    )
    card.get_by_role("button", name="Use", exact=True).click()
    assert "is not a known class" in card.get_by_role("alert").inner_text()
    card.get_by_label("Another term").fill("manuscript")
    card.get_by_role("button", name="Add").click()
    card.get_by_label("Relation").last.select_option("related")
    links = align(*FILES, mappings=download(page))
    assert {(x.source.label, x.relation, x.target.label) for x in links if x.reviewed} == {
        ("著者", "<", "Writer"),
        ("雑誌", "=", "Magazine"),
        ("雑誌", "related", "Manuscript"),
    }


def test_two_relations_to_one_target_are_two_options(open_page, download, tmp_path):
    ends = "https://example.org/toshokan#絵本\t{}\thttps://example.org/library#Book\t{}\n"
    (earlier := tmp_path / "earlier.tsv").write_text(
        "subject_id\tpredicate_id\tobject_id\tpredicate_modifier\n"
        + ends.format("skos:exactMatch", "Not")
        + ends.format("skos:broadMatch", ""),
        encoding="utf-8",
    )
    align(*FILES, mappings=earlier).write_report(tmp_path / "links.html")
    page = open_page((tmp_path / "links.html").as_uri())
    card = opened(page, "絵本")
    narrower, same = card.locator("[type=radio][value$=':Book']").all()
    assert narrower.is_checked()
    same.check()
    assert card.locator(".reading").inner_text() == "Book"
    links = align(*FILES, mappings=download(page))
    assert [(x.relation, x.target.label) for x in links if x.source.label == "絵本"] == [
        ("=", "Book")
    ]
