import json

import kakehashi

TERMS = {
    "書名": "name",
    "著者": "author",
    "出版社": "publisher",
    "ISBN": "isbn",
    "URL": "url",
    "備考": "description",
}


def card(caption="", **values):
    rows = "".join(f"<tr><th>{key}<td>{value}" for key, value in values.items())
    return f"<table><caption>{caption}</caption>{rows}</table>"


def values(records):
    return [{k: v for k, v in each.items() if k[0] != "@"} for each in records]


def test_the_parts_of_a_card_make_one_record(harmonised):
    page = (
        card("書誌情報", 書名="こころ", 著者="夏目漱石", 備考="初版")
        + card("出版情報", 出版社="岩波書店", 判型="菊判", 備考="函入")
        + "<dl><dt>ISBN<dd>4101010137<dt>棚<dd>A</dl>"
    )
    [record] = values(harmonised(page, TERMS))
    assert record == {
        "name": "こころ",
        "author": "夏目漱石",
        "publisher": "岩波書店",
        "description": ["初版", "函入"],
        "isbn": "4101010137",
    }


def test_a_card_about_the_author_joins_as_a_related_thing(harmonised):
    page = card(書名="こころ", 著者="夏目漱石") + card(作家名="夏目漱石", 生年="1867年")
    [record] = values(harmonised(page, TERMS | {"作家名": "name", "生年": "birthDate"}))
    assert record == {"name": "こころ", "author": "夏目漱石", "author.birthDate": "1867"}


def test_the_parts_of_a_spec_sheet_may_share_a_heading(harmonised):
    page = card(Name="X5", Brand="Acme") + card(Type="OLED", Size="6") + card(Type="Li", Hours="9")
    assert len(harmonised(page, {"Name": "name"})) == 1


def test_the_cards_of_two_things_stay_apart(harmonised):
    page = "".join(
        card(書名=title, 著者="夏目漱石") + card(出版社=publisher, 判型="菊判")
        for title, publisher in (("こころ", "岩波書店"), ("門", "春陽堂"))
    )
    found = [(each["name"], each["publisher"]) for each in harmonised(page, TERMS)]
    assert found == [("こころ", "岩波書店"), ("門", "春陽堂")]


def test_cards_with_the_same_headings_and_no_names_stay_apart(harmonised):
    page = card(著者="夏目漱石", 出版社="岩波書店") + card(著者="森鷗外", 出版社="春陽堂")
    assert len(harmonised(page, TERMS)) == 2


def test_a_caption_is_a_name_only_where_it_names_the_thing(harmonised):
    def name(caption):
        page = f"<title>{caption} - 蔵書</title>" + card(
            caption, 著者="夏目漱石", 出版社="岩波書店"
        )
        [record] = harmonised(page, TERMS)
        return record.get("name")

    assert (name("こころ"), name("書誌情報")) == ("こころ", None)


def test_a_link_gives_its_text_unless_the_term_takes_urls(harmonised):
    link = '<a href="https://example.org/a">夏目漱石</a>'
    [record] = values(harmonised(card(著者=link, URL=link), TERMS))
    assert record == {"author": "夏目漱石", "url": "https://example.org/a"}


def test_a_page_is_a_record_only_if_it_has_no_others(harmonised):
    title = "<title>蔵書</title><p>Text"
    assert values(harmonised(title, TERMS)) == [{"name": "蔵書"}]
    table = "<table><tr><th>書名<th>棚<tr><td>門<td>A<tr><td><td>B</table>"
    assert values(harmonised(title + table, TERMS)) == [{"name": "門"}, {}]


def test_markup_in_a_page_is_flattened_to_the_same_columns():
    library = {
        "@context": "https://schema.org",
        "@type": "Library",
        "name": "Central",
        "address": {"@type": "PostalAddress", "postalCode": "7600014"},
        "geo": {"@type": "GeoCoordinates", "latitude": "34.34"},
        "founder": {"@type": "Person", "name": "Ann Reed", "birthDate": "May 1, 1950"},
    }
    page = f'<title>x</title><script type="application/ld+json">{json.dumps(library)}</script>'
    [record] = kakehashi.records(page.encode())
    assert record["@type"] == "Library"
    assert values([record])[0] == {
        "name": "Central",
        "postalCode": "7600014",
        "latitude": 34.34,
        "founder": "Ann Reed",
        "founder.birthDate": "1950-05-01",
    }


def test_a_graph_in_dublin_core_is_a_source():
    graph = """<urn:a> <http://purl.org/dc/elements/1.1/title> "門" ;
        <http://purl.org/dc/terms/issued> "明治44年" ."""
    found = kakehashi.records(graph.encode(), input_format="ttl")
    assert values(found) == [{"name": "門", "datePublished": "1911"}]


def test_another_tools_graph_is_mapped_with_its_inner_nodes():
    graph = """@prefix ex: <http://example.org/> .
        ex:mon a ex:Book ; ex:title "Mon" ; ex:isbn "4101010137" ;
            ex:author [ a ex:Person ; ex:name "Ann Reed" ; ex:birthDate "May 1, 1950" ] ."""
    [record] = kakehashi.records(graph.encode(), input_format="ttl")
    assert (record["author"], record["author.birthDate"]) == ("Ann Reed", "1950-05-01")


def test_a_row_of_units_is_kept_and_is_no_record(harmonised):
    table = "Name,Height,Staff\n,m,千人\nA,12,1.5\nB,15,2\nC,18,3\n"
    found = harmonised(table, {"Name": "name", "Height": "height", "Staff": "numberOfEmployees"})
    assert len(found) == 3
    assert values(found)[0] == {
        "name": "A",
        "height": 12,
        "height.unitText": "m",
        "numberOfEmployees": 1500,
    }
