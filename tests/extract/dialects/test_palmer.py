from kakehashi.extract import extract

PAGE = """<html><head><link rel="alternate" href="en" hreflang="en"></head><body>
    <a href="a" title="About A">A</a> <a href="b"><img src="b.png" alt="B"></a>
    <a href="#top">top</a> <a href="javascript:go()">go</a> <a name="here">here</a>"""


def test_links_and_anchors_to_other_resources_are_related(declares):
    expected = """<> dc:relation <en>; dcterms:references <a>, <b>. <en> dc:language "en".
        <a> rdfs:label "A"; dc:title "About A". <b> rdfs:label "B"."""
    declares("palmer", PAGE, expected)


def test_it_runs_only_when_asked_for():
    def references(**options):
        triples = extract(PAGE.encode(), **options).triples
        return sum(p.value.endswith("references") for _, p, _ in triples)

    assert (references(), references(also="palmer")) == (0, 2)
