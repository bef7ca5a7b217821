HEAD = '<html><head profile="http://www.w3.org/2002/12/namespace"></head><body>'
DECLARATION = '<a rel="namespace:e" href="http://example.org/terms#">terms</a>'


def test_a_declared_prefix_makes_link_types_properties(declares):
    body = """<a rel="e:validation" type="http://relaxng.org/ns/structure/1.0"
        href="L.rng">schema</a>
        <link rev="e:renders" type="text/css" href="L.css">"""
    expected = """<> ex:validation <L.rng>. <L.css> ex:renders <>; dc:format "text/css".
        <L.rng> rdfs:label "schema"; <http://www.rddl.org/#nature> <http://relaxng.org/ns/structure/1.0>."""
    declares("rddl", HEAD + body + DECLARATION, expected)


def test_the_default_namespace_takes_the_plain_types(declares):
    body = '<link rel="namespace" href="http://example.org/terms#"><link rel="spec" href="s">'
    declares("rddl", HEAD + body, "<> ex:spec <s>.")


def test_an_undeclared_prefix_is_a_warning(declares):
    declares("rddl", HEAD + '<link rel="x:spec" href="s">', "", warnings=1)


def test_nothing_is_read_without_the_profile(declares):
    declares("rddl", f'<head profile="x"></head>{DECLARATION}<a rel="e:spec" href="s">s</a>', "")
