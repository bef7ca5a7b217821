HEAD = """<html><head id="rel" profile="http://www.w3.org/2000/07/hs78#">
    <link id="c" rel="rel:classes" href="http://www.w3.org/2000/07/hs78#">
    <link id="e" rel="rel:relations" href="http://example.org/terms"></head><body>"""
RULES = """@prefix h: <http://www.w3.org/2000/07/hs78#>.
    @prefix log: <http://www.w3.org/2000/10/swap/log#>."""


def test_a_prefixed_link_type_is_a_relation(declares):
    body = '<a rel="e:interest next" href="xml">XML</a><a rev="e:made" href="me"></a>'
    declares(
        "hyperrdf", HEAD + body, '<> ex:interest <xml>. <xml> rdfs:label "XML". <me> ex:made <>.'
    )


def test_nested_lists_are_a_class_tree(declares):
    body = """<div class="c:ClassTree"><ul><li><a href="terms#Drink">Drink</a>
        <ul><li><b id="Whisky">Whisky</b><p>Distilled.</p><ul><li id="Malt">Malt</li></ul></li></ul>
        </li></ul></div>"""
    expected = """<terms#Drink> a rdfs:Class; rdfs:label "Drink".
        <#Whisky> a rdfs:Class; rdfs:label "Whisky"; rdfs:comment "Distilled.";
            rdfs:subClassOf <terms#Drink>.
        <#Malt> a rdfs:Class; rdfs:label "Malt"; rdfs:subClassOf <#Whisky>."""
    declares("hyperrdf", HEAD + body, expected)


def test_a_propertys_links_are_its_domain_and_range(declares):
    body = """<ul><li class="Property"><b id="madeAt">made at</b>: <a href="#Whisky">Whisky</a> to
        <a href="#Place">Place</a><p>See <a href="x">this</a>.</p></li></ul>"""
    expected = """<#madeAt> a rdf:Property; rdfs:label "made at"; rdfs:comment "See this.";
        rdfs:domain <#Whisky>; rdfs:range <#Place>."""
    declares("hyperrdf", HEAD + body, expected)


def test_a_rules_terms_imply_its_definition(declares):
    body = (
        '<dl class="c:Rule" id="r"><dt>x is malt<dt>x is old<dd><a href="#dear">x is dear</a></dl>'
    )
    expected = r"""<#r> a h:Rule; rdf:subject _:if; rdf:predicate log:implies; rdf:object <#dear>.
        _:if log:implies <#dear>; rdf:value "x is malt\nx is old". <#dear> rdf:value "x is dear"."""
    declares("hyperrdf", HEAD + body, RULES + expected)


def test_the_class_names_mean_nothing_without_the_profile(declares):
    page = '<head profile="x"></head><dl class="Rule"><dt>a<dd>http://www.w3.org/2000/07/hs78</dl>'
    declares("hyperrdf", page, "")
