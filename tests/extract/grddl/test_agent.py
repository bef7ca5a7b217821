import pytest

from kakehashi.extract import extract
from kakehashi.extract.errors import UsageError
from kakehashi.extract.grddl import agent

GRDDL = "http://www.w3.org/2003/g/data-view"
GLEAN = "http://www.w3.org/2003/g/glean-profile"
TITLE = '<rdf:Description rdf:about="" rdf:value="{//h:title}"/>'


def names(transformation):
    return f'<a rel="profileTransformation" href="{transformation}"/>'


def test_a_link_counts_only_under_the_profile(tmp_path, page, saying, values):
    saying(tmp_path / "s.xsl", "ran")
    assert values(extract(page(tmp_path / "page.xhtml", "s.xsl", profile=""))) == []


def test_sloppy_html_names_transformations_too(tmp_path, stylesheet, values):
    stylesheet(tmp_path / "s.xsl", TITLE)
    path = tmp_path / "page.html"
    path.write_bytes(
        f"<HTML><HEAD PROFILE={GRDDL}><META charset=shift_jis><TITLE>表\x0c題</TITLE>"
        '<LINK REL="Transformation" HREF=s.xsl><BODY @click=x><!-- a--b- --><o:p>&nbsp'.encode(
            "cp932"
        )
    )
    assert values(extract(path)) == ["表題"]


@pytest.mark.parametrize(
    ("instruction", "expected"),
    [
        ('<?xml-stylesheet href="s.xsl" type="text/xsl" media="meta"?>', ["ran"]),
        ("<?xml-stylesheet media='print, meta' alternate='yes' href='s.xsl'?>", ["ran"]),
        ('<?xml-stylesheet href="s.xsl" type="text/xsl"?>', []),
        ('<!-- <?xml-stylesheet href="s.xsl" media="meta"?> -->', []),
    ],
)
def test_the_articles_example_6(tmp_path, saying, values, instruction, expected):
    saying(tmp_path / "s.xsl", "ran")
    path = tmp_path / "page.xhtml"
    path.write_text(
        f'<?xml version="1.0"?>{instruction}<html xmlns="http://www.w3.org/1999/xhtml"/>'
    )
    assert values(extract(path)) == expected


def test_a_profile_may_itself_be_read_through_a_profile(tmp_path, page, saying, values):
    saying(tmp_path / "s.xsl", "ran")
    page(tmp_path / "outer.xhtml", GLEAN, body=names(GLEAN))
    page(tmp_path / "inner.xhtml", profile="outer.xhtml", body=names("s.xsl"))
    found = extract(page(tmp_path / "page.xhtml", profile="inner.xhtml"), only="grddl")
    assert (values(found), len(found.triples), found.warnings) == (["ran"], 1, [])


def test_profiles_in_a_loop_give_all_that_they_imply(tmp_path, page, saying, values):
    saying(tmp_path / "s.xsl", "ran")
    page(tmp_path / "b.xhtml", profile="a.xhtml", body=names("s.xsl"))
    a = page(tmp_path / "a.xhtml", GLEAN, profile=f"b.xhtml {GRDDL}", body=names(GLEAN))
    assert values(extract(a)) == ["ran"]


def test_a_chain_of_profiles_is_cut(tmp_path, page):
    for number in range(agent.MAX_DOCUMENTS + 5):
        page(tmp_path / f"{number}.xhtml", profile=f"{number + 1}.xhtml")
    [warning] = extract(tmp_path / "0.xhtml").warnings
    assert "past the limit" in warning


def test_an_unknown_profile_is_reported_and_a_common_one_is_not(tmp_path, page):
    profile = "http://gmpg.org/xfn/11 http://example.org/profile"
    [warning] = extract(page(tmp_path / "page.xhtml", profile=profile)).warnings
    assert warning.startswith("skipped the profile http://example.org/profile")


def test_blank_nodes_are_stable_and_differ_between_pages(tmp_path, page, stylesheet):
    stylesheet(tmp_path / "s.xsl", '<rdf:Description rdf:nodeID="a" rdf:value="1"/>')
    one, other = (page(tmp_path / name, "s.xsl") for name in ("a.xhtml", "b.xhtml"))
    first, again, second = (extract(path, only="grddl").triples for path in (one, one, other))
    assert first == again != second


def test_two_results_do_not_share_a_blank_node(tmp_path, page, stylesheet):
    for name in "ab":
        stylesheet(tmp_path / name, f'<rdf:Description rdf:nodeID="n" rdf:value="{name}"/>')
    found = extract(page(tmp_path / "page.xhtml", "a", "b"), only="grddl")
    assert len({subject for subject, _, _ in found.triples}) == 2


def test_the_base_element_is_the_base_of_the_result(tmp_path, page, saying):
    saying(tmp_path / "s.xsl", "ran")
    path = page(tmp_path / "page.xhtml", "s.xsl", body='<base href="http://example.org/x/"/>')
    [(subject, _, _)] = extract(path, only="grddl").triples
    assert subject.value == "http://example.org/x/"


def test_a_stylesheet_may_write_turtle(tmp_path, page, values):
    (tmp_path / "s.xsl").write_text(
        '<stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform">'
        '<output method="text"/><template match="/">'
        "&lt;> &lt;http://example.org/#value> 'turtle' .</template></stylesheet>"
    )
    assert values(extract(page(tmp_path / "page.xhtml", "s.xsl"))) == ["turtle"]


@pytest.mark.parametrize("title", ["//h:title", "//title"])
@pytest.mark.parametrize("start", ["<html>", '<html xmlns="http://www.w3.org/1999/xhtml">'])
def test_the_users_stylesheet_runs_on_html_and_xhtml(tmp_path, stylesheet, values, title, start):
    path = stylesheet(tmp_path / "s.xsl", TITLE.replace("//h:title", title))
    if "h:" not in title:
        path.write_text(path.read_text().replace('xmlns:h="http://www.w3.org/1999/xhtml"', ""))
    source = f"{start}<head><title>本</title></head></html>".encode()
    assert values(extract(source, xslt=path, only="tables")) == ["本"]


def test_the_users_stylesheet_imports_from_anywhere(tmp_path, stylesheet, saying, values):
    saying(tmp_path / "lib.xsl", "imported")
    top = '<xsl:import href="../lib.xsl"/>'
    path = stylesheet(tmp_path / "own" / "s.xsl", "<xsl:apply-imports/>", top)
    assert values(extract(b"<p>x</p>", xslt=path)) == ["imported"]


@pytest.mark.parametrize("content", [None, "<a>", "<a/>"])
def test_a_users_stylesheet_that_cannot_work_is_refused(tmp_path, content):
    if content:
        (tmp_path / "mine.xsl").write_text(content)
    with pytest.raises(UsageError, match=r"mine\.xsl"):
        extract(b"<p>x</p>", xslt=tmp_path / "mine.xsl")
