from html import escape

from lxml import html

import kakehashi
from kakehashi.mapping import Mappings


def shown(result):
    return html.fromstring(result._repr_html_())


def lines(view):
    return [" ".join(each.text_content().split()) for each in view.xpath("details[.//svg]/summary")]


def test_a_result_lists_its_labels_with_their_terms(books):
    title, author, _, unknown = lines(shown(kakehashi.enrich(books.encode())))
    assert title.startswith("書名 dcterms:title")
    assert author.startswith("著者 dcterms:creator")
    assert unknown == "Xqzzy unmapped"


def test_one_picture_is_open_at_first(example):
    [picture] = shown(kakehashi.enrich(example)).xpath("details[@open]//svg")
    assert "is glossed as" in picture.get("aria-label")


def test_one_mapping_shows_its_evidence_and_the_dictionaries():
    [mapping] = kakehashi.map_labels("著者")
    text = shown(mapping).text_content()
    assert mapping.terms[0].evidence[0] in text
    assert "Electronic Dictionary Research and Development Group" in text


def test_nothing_runs_or_reaches_the_rest_of_the_notebook(example):
    view = shown(kakehashi.enrich(example))
    assert view.xpath("//script | //style | //link | //@id | //@src") == []


def test_markup_and_quotes_stay_text(awkward):
    cell = escape(awkward)
    page = f"<table><caption>{cell}</caption><tr><th>{cell}<th>著者<tr><td>a<td>{cell}</table>"
    result = kakehashi.enrich(page.encode())
    result.extraction.warnings.append(awkward)
    for view in map(shown, (result, result.mappings, result.mappings[0])):
        assert view.xpath("//script | //comment()") == []
        assert lines(view)[0].startswith(awkward)
        assert view.xpath("//svg/@aria-label")[0].startswith(awkward)
    assert f"Warning: {awkward}" in shown(result).text_content()


def test_a_label_that_is_read_alike_twice_is_listed_once(books):
    assert len(lines(shown(kakehashi.enrich((books * 2).encode())))) == 4


def test_a_long_list_is_cut_and_says_so():
    view = shown(kakehashi.map_labels(f"xq{number}" for number in range(53)))
    assert len(lines(view)) == 50
    assert "And 3 more labels" in view.text_content()


def test_no_mappings_say_so():
    assert shown(Mappings()).text_content().strip() == "No labels."


def test_a_result_says_what_its_rows_are_and_which_are_no_records(with_total):
    text = " ".join(shown(kakehashi.enrich(with_total.encode())).text_content().split())
    assert "Table 1 each row is schema:Book" in text
    assert "Row 4, total: 合計 │ 500" in text
