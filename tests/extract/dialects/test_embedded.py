import pytest

NAMESPACES = """xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
    xmlns:ex="http://example.org/terms#" """
DESCRIPTION = '<ex:Book rdf:about="#b" ex:isPartOf="a &amp; b"><ex:name>本</ex:name></ex:Book>'
BLOCK = f"<rdf:RDF {NAMESPACES}>{DESCRIPTION}</rdf:RDF>"
BOOK = '<#b> a ex:Book; ex:isPartOf "a & b"; ex:name "本".'
XHTML = '<html xmlns="http://www.w3.org/1999/xhtml" {}><body>{}</body></html>'
HTML = "<html {}><body><br>{}"


@pytest.mark.parametrize("page", [XHTML, HTML])
@pytest.mark.parametrize(
    "wrapper", ["{}", "<!-- {} -->", '<script type="application/rdf+xml">{}</script>']
)
@pytest.mark.parametrize("inherited", [False, True])
def test_a_block_is_read_wherever_it_stands(declares, page, wrapper, inherited):
    block = f"<rdf:RDF>{DESCRIPTION}</rdf:RDF>" if inherited else BLOCK
    declares("embedded", page.format(NAMESPACES * inherited, wrapper.format(block)), BOOK)


@pytest.mark.parametrize("wrapper", ["<textarea>{}</textarea>", "<script>x = `{}`</script>"])
def test_a_block_that_is_only_shown_is_not_read(declares, wrapper):
    declares("embedded", HTML.format("", wrapper.format(BLOCK) + "<!-- see <rdf:RDF> -->"), "")


def test_a_trackback_comment_may_have_htmls_ampersands(declares):
    block = (
        f'<!--<rdf:RDF {NAMESPACES}><rdf:Description about="?a&b" ex:name="&eacute;"/></rdf:RDF>-->'
    )
    declares("embedded", HTML.format("", block), '<?a&b> ex:name "é".')


@pytest.mark.parametrize("page", [XHTML, HTML])
def test_a_broken_block_does_not_lose_the_others(declares, page):
    broken = f"<rdf:RDF {NAMESPACES}><rdf:li/></rdf:RDF>\n<!-- <rdf:RDF><a></rdf:RDF> -->\n"
    declares("embedded", page.format("", broken + BLOCK), BOOK, warnings=2)


def test_a_block_inherits_the_base_and_the_language(declares):
    block = f"""<div xml:base="../sub/" xml:lang="ja"><rdf:RDF {NAMESPACES}>
        <rdf:Description xml:base="x/" rdf:about="a b" ex:name="本"><ex:code xml:lang="">1</ex:code>
        </rdf:Description></rdf:RDF></div>"""
    declares("embedded", XHTML.format("", block), '</sub/x/a%20b> ex:name "本"@ja; ex:code "1".')


def test_svg_carries_blocks_too(declares):
    declares(
        "embedded",
        f'<svg xmlns="http://www.w3.org/2000/svg"><metadata>{BLOCK}</metadata></svg>',
        BOOK,
    )


def test_a_turtle_script_is_read(declares):
    script = '<script type="text/turtle"><#b> <http://example.org/terms#name> "本".</script>'
    declares("embedded", HTML.format("", script), '<#b> ex:name "本".')
