import pytest

GOOD = '{"@context": "https://schema.org", "@id": "#b", "name": "本"}'
BOOK = '<#b> schema:name "本".'


def page(*blocks):
    return "<html><head>" + "\n".join(
        f'<script type="application/ld+json">{b}</script>' for b in blocks
    )


def test_schema_orgs_context_works_offline(declares):
    block = """{"@context": ["https://schema.org/", {"n": "http://example.org/terms#n"}],
        "@graph": [{"id": "#b", "type": "Book",
        "url": "a b", "n": 1, "author": {"name": "B"}}]}"""
    expected = '<#b> a schema:Book; schema:url <a%20b>; ex:n 1; schema:author [schema:name "B"].'
    declares("jsonld", page(block), expected)


def test_the_pages_scheme_is_kept(declares):
    declares("jsonld", page(GOOD.replace("https", "http")), '<#b> <http://schema.org/name> "本".')


@pytest.mark.parametrize(
    "block",
    [
        f"<!-- {GOOD} -->",
        f"//<![CDATA[\n{GOOD}\n//]]>",
        f"/* <![CDATA[ */ {GOOD}; /* ]]> */",
        GOOD.replace("}", ",\n}"),
        GOOD.replace('"', "&quot;"),
    ],
)
def test_common_slips_are_forgiven(declares, block):
    declares("jsonld", page(block), BOOK)


@pytest.mark.parametrize(
    ("block", "cause"),
    [
        ("{broken", "not valid JSON"),
        ('{"@context": 1}', "context"),
        ('{"name": "no context"}', "may lack an @context"),
        ('{"@context": "https://example.org/c"}', "--fetch"),
        ('{"a":' * 200 + "1" + "}" * 200, "nested deeper"),
    ],
)
def test_a_broken_block_does_not_lose_the_others(declares, block, cause):
    found = declares("jsonld", page(block, GOOD), BOOK, warnings=1)
    assert cause in found.warnings[0]


def test_blocks_share_their_blank_nodes(declares):
    blocks = (GOOD.replace("#b", "_:a"), GOOD.replace("#b", "_:a").replace("name", "about"))
    declares("jsonld", page(*blocks), '[] schema:name "本"; schema:about "本".')


def test_remote_contexts_come_from_the_catalog_and_may_import(declares, tmp_path):
    (tmp_path / "a.json").write_text('{"@context": {"@version": 1.1, "@import": "b", "m": "e:m"}}')
    (tmp_path / "b.json").write_text('{"@context": {"e": "http://example.org/terms#"}}')
    catalog = tmp_path / "catalog.tsv"
    catalog.write_text("url\tfile\nhttp://example.com/a\ta.json\nhttp://example.com/b\tb.json\n")
    block = '{"@context": "http://example.com/a", "@id": "", "m": "x"}'
    declares("jsonld", page(block), '<> ex:m "x".', catalog=catalog)


def test_a_context_that_includes_itself_is_cut(declares, tmp_path):
    (tmp_path / "c.json").write_text('{"@context": "c.json"}')
    (path := tmp_path / "page.html").write_text(page('{"@context": "c.json"}', GOOD), "utf-8")
    assert "past the limit" in declares("jsonld", path, BOOK, warnings=1).warnings[0]
