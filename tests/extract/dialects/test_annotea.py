from kakehashi.extract import extract

BODY = '<p id="Main">モルトウイスキー<b>大全</b></p>'
QUOTES = """PREFIX oa: <http://www.w3.org/ns/oa#> PREFIX a: <http://www.w3.org/2000/10/annotation-ns#>
    SELECT ?text { [] a:context []; oa:hasTarget/oa:hasSelector/oa:exact ?text } ORDER BY ?text"""


def annotations(page, *contexts):
    each = '<a:Annotation><a:annotates r:resource="{}"/>{}</a:Annotation>'
    return f"""<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
        xmlns:a="http://www.w3.org/2000/10/annotation-ns#">
        {"".join(each.format(page, context) for context in contexts)}</r:RDF>"""


def quotes(found):
    return [str(row.text) for row in found.graph.query(QUOTES)]


def test_annotations_quote_the_page_beside_them(tmp_path):
    (tmp_path / "page.html").write_text(f"<html><body>{BODY}", "utf-8")
    contexts = (
        """<a:context r:resource='page.html#xpointer(id("Main")/b[1])'/>""",
        '<a:context>#xpointer(string-range(/html/body/p[1],"",4,5))</a:context>',
        "<a:context>#gone</a:context>",
    )
    (path := tmp_path / "notes.xml").write_text(annotations("page.html", *contexts), "utf-8")
    for options in ({}, {"only": "annotea"}):
        found = extract(path, **options)
        assert quotes(found) == ["ウイスキー", "大全"]
        assert found.warnings == [
            "could not resolve the XPointer #gone: it selects nothing in the page"
        ]


def test_a_page_may_carry_its_own_annotations():
    page = f"<html><body>{BODY}<!-- {annotations('', '<a:context>#Main</a:context>')} -->"
    assert quotes(extract(page.encode())) == ["モルトウイスキー大全"]


def test_a_remote_page_needs_fetch_and_the_annotations_survive():
    notes = annotations("http://example.org/page", *["<a:context>#Main</a:context>"] * 2)
    found = extract(notes.encode())
    assert (len(found.triples), len(found.warnings)) == (6, 1)
    assert "--fetch" in found.warnings[0]
