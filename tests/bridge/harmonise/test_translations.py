import pytest
from pyoxigraph import RdfFormat, parse

import kakehashi
from kakehashi.extract.values.languages import column_language

BOOKS = """\
タイトル,タイトル(英語),著者,著者(英語)
こころ,Kokoro,夏目漱石,Soseki Natsume
,The Book of Tea,岡倉天心,
舞姫,舞姫,森鴎外,Ogai Mori
"""
TERMS = {"タイトル": "name", "タイトル(英語)": "name", "著者": "author", "著者(英語)": "author"}


def english(text):
    return {"@value": text, "@language": "en"}


@pytest.mark.parametrize(
    ("heading", "text", "tag"),
    [
        ("タイトル（英語）", "Kokoro", "en"),
        ("Title (Japanese)", "七人の侍", "ja"),
        ("name_en", "Kettle", "en"),
        ("名称_英語", "Central Library", "en"),
        ("英名", "Japanese cedar", "en"),
        ("English name", "Central Library", "en"),
        ("dc.title[en_US]", "Lost piers", "en"),
        ("name:fr", "Bouilloire", "fr"),
        ("Title (Japanese)", "Shichinin no samurai", ""),
        ("英語対応", "Yes", ""),
        ("Speaks English", "yes", ""),
        ("Score (English)", "85", ""),
        ("URL(英語)", "https://example.org/en", ""),
        ("French teacher", "Ann Reed", ""),
        ("status_de", "available", ""),
        ("担当者(英語)", "山田太郎", ""),
    ],
)
def test_a_column_is_in_its_headings_language_if_its_values_bear_that_out(heading, text, tag):
    assert column_language(heading, [text]) == tag


def test_a_translation_has_its_own_column_and_fills_a_gap_in_the_plain_one(harmonised):
    names = [(each["name"], each["name@en"]) for each in harmonised(BOOKS, TERMS)]
    assert names == [("こころ", "Kokoro"), ("The Book of Tea",) * 2, ("舞姫", "舞姫")]


def test_json_ld_tags_translations_and_keeps_one_author(harmonised):
    first, second, third = harmonised(BOOKS, TERMS, "Book").to_jsonld()["@graph"]
    assert first["name"] == ["こころ", english("Kokoro")]
    assert first["author"] == {"@type": "Person", "name": ["夏目漱石", english("Soseki Natsume")]}
    assert (second["name"], third["name"]) == (english("The Book of Tea"), "舞姫")


def test_the_order_of_the_languages_does_not_choose_the_plain_value(harmonised):
    terms = {"name_en": "name", "name_ja": "name"}
    for text in ("name_en,name_ja\nPan,鍋", "name_ja,name_en\n鍋,Pan"):
        assert [each["name"] for each in harmonised(text, terms)] == ["鍋"]


def test_turtle_and_the_enriched_graph_have_the_same_tags(harmonised, tmp_path):
    harmonised(BOOKS, TERMS, "Book").write(tmp_path / "out.ttl")
    turtle = parse(path=tmp_path / "out.ttl", format=RdfFormat.TURTLE)
    written = {(t.object.value, t.object.language) for t in turtle if "/name" in t.predicate.value}
    graph = kakehashi.enrich(BOOKS.encode(), input_format="csv")
    asked = {(str(r.n), r.n.language) for r in graph.query("SELECT ?n { [] dc:title ?n }")}
    tagged = {("Kokoro", "en"), ("The Book of Tea", "en")}
    assert written == asked == {("こころ", None), ("舞姫", None), *tagged}


def test_a_translation_that_is_also_among_the_plain_values_is_written_once(harmonised):
    terms = {"Title": "name", "Other": "name", "Title (English)": "name"}
    found = harmonised("Title,Other,Title (English)\nこころ,Kokoro,Kokoro", terms, "Book")
    assert found.to_jsonld()["@graph"][0]["name"] == ["こころ", english("Kokoro")]
