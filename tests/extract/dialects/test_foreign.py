import pytest

NAMESPACES = """xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns:ex="http://example.org/terms#" xmlns:o="urn:schemas-microsoft-com:office:office"
    xmlns:fb="http://ogp.me/ns/fb#" """


@pytest.mark.parametrize(
    "start", ['<html xmlns="http://www.w3.org/1999/xhtml" {}>', "<html {}><br>"]
)
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            '<p id="main">By <ex:madeBy>見本 <b>太郎</b></ex:madeBy></p>',
            '<> ex:madeBy "見本 太郎".',
        ),
        ('<p class="Concert" id="c"><ex:date>2001</ex:date></p>', '<#c> ex:date "2001".'),
        (
            '<p rdf:about="urn:isbn:1"><ex:name xml:lang="ja">本</ex:name></p>',
            '<urn:isbn:1> ex:name "本"@ja.',
        ),
        (
            '<ex:see><a href="x">X</a></ex:see><ex:see rdf:resource="y"></ex:see>',
            "<> ex:see <x>, <y>.",
        ),
        (
            "<ex:by><ex:Person>Mr <ex:name>B</ex:name></ex:Person></ex:by>",
            '<> ex:by [a ex:Person; ex:name "B"].',
        ),
        ('<ex:by rdf:parseType="Resource"><ex:name>B</ex:name></ex:by>', '<> ex:by [ex:name "B"].'),
        ('<rdf:Description rdf:about="" ex:name="N"></rdf:Description>', '<> ex:name "N".'),
        ('<p ex:date="1">.</p><p id="p" ex:date="2">.</p>', '<> ex:date "1". <#p> ex:date "2".'),
        ('<a href="x" ex:isPartOf="X">.</a>', '<x> ex:isPartOf "X".'),
        ('<o:p>Word</o:p><fb:like fb:x="1">Like</fb:like>', ""),
        ('<rdf:RDF><ex:Book rdf:about="#b"></ex:Book></rdf:RDF>', ""),
    ],
)
def test_foreign_markup_describes_the_nearest_subject(declares, start, body, expected):
    declares("foreign", f"{start.format(NAMESPACES)}<body>{body}</body></html>", expected)


def test_a_default_namespace_needs_no_prefix(declares):
    page = """<html xmlns="http://www.w3.org/1999/xhtml"><body>
        <creator xmlns="http://purl.org/dc/elements/1.1/">B</creator></body></html>"""
    declares("foreign", page, '<> dc:creator "B".')
