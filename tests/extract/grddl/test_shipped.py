from importlib.resources import files
from pathlib import Path

import pytest

from kakehashi.extract import extract

SHIPPED = Path(str(files("kakehashi.data") / "stylesheets"))
OTHER_PAGE = """<html><head><title> A  page </title><meta name="viewport" content="x">
<link rel="schema.DC" href="http://purl.org/dc/elements/1.1/"><meta name="DC.Date" content="2002">
<meta name="Keywords" content="whisky"><link rel="stylesheet" href="a.css">
<link rel=prev href=1.html>
<body><div class="Concert"><span class="title">Ninth</span> <span>no class</span></div>
<table class="Book"><thead><tr><th>Release Date<th>2nd Author<th>著者（訳者）
<tbody><tr><td>1974<td><a href="/b">Brander</a><td>土屋<tr><td>1975<td><td>橋口</table>"""


@pytest.mark.parametrize("dialect", ["head", "classes", "tables"])
@pytest.mark.parametrize("other", [False, True])
def test_a_shipped_stylesheet_agrees_with_its_dialect(example, dialect, other):
    source = OTHER_PAGE.encode() if other else example
    built_in = extract(source, only=dialect)
    by_xslt = extract(source, only="grddl", xslt=SHIPPED / f"{dialect}.xsl")
    assert built_in.triples
    assert set(by_xslt.triples) == set(built_in.triples)


def test_a_page_that_links_all_three_needs_no_built_in_dialect(example, tmp_path):
    links = ""
    for stylesheet in SHIPPED.glob("*.xsl"):
        (tmp_path / stylesheet.name).write_bytes(stylesheet.read_bytes())
        links += f'<link rel="transformation" href="{stylesheet.name}"/>'
    head = f'<head profile="http://www.w3.org/2003/g/data-view">{links}'
    path = tmp_path / "page.xhtml"
    path.write_text(example.read_text("utf-8").replace("<head>", head), "utf-8")
    base = "http://example.org/page"
    assert set(extract(path, only="grddl", base=base).triples) == set(
        extract(example, base=base).triples
    )
