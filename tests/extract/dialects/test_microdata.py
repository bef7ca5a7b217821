import pytest

BOOK = 'itemscope itemtype="https://schema.org/Book"'


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            '<b itemprop="name alternateName"> A\n<i>B</i><script>x</script></b>',
            'schema:name "A B"; schema:alternateName "A B"',
        ),
        (
            '<a itemprop="url" href="x">.</a><img itemprop="image" src="/i">',
            "schema:url <x>; schema:image </i>",
        ),
        (
            '<meta itemprop="isbn" content="1"><b itemprop="price" content="2">¥2</b>',
            'schema:isbn "1"; schema:price "2"',
        ),
        (
            '<time itemprop="d" datetime="2001-11-16">.</time><time itemprop="d">昨日</time>',
            'schema:d "2001-11-16"^^xsd:date, "昨日"',
        ),
        (
            '<data itemprop="n" value="3">.</data><meter itemprop="n" value="0.5"></meter>',
            'schema:n 3, "0.5"^^xsd:double',
        ),
        ('<p lang="ja"><b itemprop="http://example.org/terms#n">本</b>', 'ex:n "本"@ja'),
        (
            '<p itemprop="author" itemscope><b itemprop="name">B</b></p>',
            'schema:author [schema:name "B"]',
        ),
        ('<link itemprop="additionalType" href="T">', "schema:additionalType <T>; a <T>"),
        ('<a itemprop-reverse="hasPart" href="x">.</a>', ". <x> schema:hasPart <#b>"),
        (
            '<p itemscope itemtype="http://example.org/terms#T"><b itemprop="n">1</b>',
            '. [] a ex:T; ex:n "1"',
        ),
    ],
)
def test_a_property_takes_its_value_as_specified(declares, body, expected):
    declares(
        "microdata", f'<div {BOOK} itemid="#b">{body}</div>', f"<#b> a schema:Book; {expected}."
    )


def test_itemref_shares_an_item_and_may_loop(declares):
    page = f"""<p {BOOK} itemid="#1" itemref="a"></p><p {BOOK} itemid="#2" itemref="a gone"></p>
        <div id="a" itemprop="author" itemscope itemref="b"></div>
        <div id="b" itemprop="knows" itemscope itemref="a"></div>"""
    expected = """<#1> a schema:Book; schema:author _:a. <#2> a schema:Book; schema:author _:a.
        _:a schema:knows [schema:author _:a]."""
    declares("microdata", page, expected)


def test_an_item_that_no_other_claims_is_still_read(declares):
    page = (
        '<p itemprop="mainEntity" itemscope itemtype="http://schema.org/Book"><b itemprop="name">N'
    )
    declares("microdata", page, '[] a <http://schema.org/Book>; <http://schema.org/name> "N".')


def test_equal_items_stay_apart(declares):
    declares("microdata", f"<p {BOOK}></p>" * 2, "[] a schema:Book. [] a schema:Book.")
