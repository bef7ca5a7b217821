import multiprocessing
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from kakehashi.extract import extract
from kakehashi.extract.errors import UsageError

MANY = "<i/>" * 50


def looping(inner):
    return '<xsl:for-each select="//h:i">' * 8 + inner + "</xsl:for-each>" * 8


def value_of(expression):
    return f'<rdf:Description rdf:about="" rdf:value="{{{expression}}}"/>'


@pytest.fixture
def stopped(tmp_path, page, stylesheet, saying, values):
    """Run a stylesheet before a good one. Return its warning, once the rest has survived."""

    def run(body, top="", **options):
        stylesheet(tmp_path / "bad.xsl", body, top)
        saying(tmp_path / "good.xsl", "good")
        found = extract(page(tmp_path / "page.xhtml", "bad.xsl", "good.xsl", body=MANY), **options)
        assert values(found) == ["good"]
        assert "Title" in [term.value for _, _, term in found.triples]
        [warning] = found.warnings
        assert "bad.xsl" in warning
        assert "\n" not in warning
        return warning

    return run


def test_a_loop_is_stopped_at_the_time_limit(stopped, monkeypatch):
    monkeypatch.setenv("KAKEHASHI_XSLT_SECONDS", "1")
    assert "time limit of 1 seconds" in stopped(looping('<xsl:if test="false()">x</xsl:if>'))


def test_a_glutton_is_stopped_at_the_memory_limit(stopped, monkeypatch):
    monkeypatch.setenv("KAKEHASHI_XSLT_MEGABYTES", "100")
    assert "memory limit of 100 MB" in stopped(looping('<a b="c"/>'))


def test_endless_recursion_is_stopped(stopped):
    call = '<xsl:call-template name="again"/>'
    assert "calls itself" in stopped(call, f'<xsl:template name="again">{call}</xsl:template>')


@pytest.mark.parametrize("name", ["out.txt", "new/out.txt"])
def test_a_stylesheet_cannot_write(stopped, tmp_path, name):
    href = (tmp_path / name).as_posix()
    assert "tried to write" in stopped(f'<exsl:document href="{href}">x</exsl:document>')
    assert sorted(file.name for file in tmp_path.iterdir()) == ["bad.xsl", "good.xsl", "page.xhtml"]


def test_a_stylesheet_cannot_read_a_file(stopped, tmp_path):
    (tmp_path / "private.xml").write_text("<a>private</a>")
    assert "tried to read" in stopped(value_of("document('private.xml')"))


def test_a_stylesheet_cannot_read_relative_to_the_page(stopped, tmp_path):
    (tmp_path / "private.xml").write_text("<a>private</a>")
    assert "tried to read" in stopped(value_of(f"document('{tmp_path.as_uri()}/private.xml', /)"))


def test_a_stylesheet_cannot_reach_the_network_even_with_fetch(stopped, site):
    (site.folder / "a.xml").write_text("<a>remote</a>")
    assert "tried to read" in stopped(value_of(f"document('{site.url}a.xml')"), fetch=True)
    assert site.requests == []


@pytest.mark.parametrize("name", ["main.xsl", "imported.xsl"])
def test_an_external_entity_is_not_read(tmp_path, page, stylesheet, values, name):
    (tmp_path / "private.txt").write_text("private")
    leaky = stylesheet(
        tmp_path / name, "<rdf:Description><rdf:value>&x;</rdf:value></rdf:Description>"
    )
    leaky.write_text('<!DOCTYPE a [<!ENTITY x SYSTEM "private.txt">]>' + leaky.read_text())
    if name != "main.xsl":
        stylesheet(tmp_path / "main.xsl", "<xsl:apply-imports/>", f'<xsl:import href="{name}"/>')
    found = extract(page(tmp_path / "page.xhtml", "main.xsl"))
    assert values(found) == []
    assert "Entity 'x'" in found.warnings[0]


def test_a_stylesheet_may_read_its_own_tables(tmp_path, page, stylesheet, values):
    stylesheet(
        tmp_path / "表 1.xsl", value_of("document('')/*/dc:table"), "<dc:table>own</dc:table>"
    )
    assert values(extract(page(tmp_path / "page.xhtml", "表 1.xsl"))) == ["own"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('<xsl:message terminate="yes">not for me</xsl:message>', "not for me"),
        ("<unclosed>", "not well-formed"),
        ('<xsl:value-of select="(("/>', "not a valid XSLT 1.0"),
        ("<rdf:li/>", "its output is not RDF"),
    ],
)
def test_a_failure_says_its_cause(stopped, body, cause):
    assert cause in stopped(body)


def test_a_page_of_many_loops_is_given_up(tmp_path, page, stylesheet, monkeypatch):
    monkeypatch.setenv("KAKEHASHI_XSLT_SECONDS", "0.05")
    stylesheet(tmp_path / "loop.xsl", looping('<xsl:if test="false()">x</xsl:if>'))
    hrefs = [f"loop.xsl?{number}" for number in range(100)]
    found = extract(page(tmp_path / "page.xhtml", *hrefs, body=MANY))
    assert len(found.warnings) <= 7
    assert "skipped the remaining transformations" in found.warnings[-1]


def test_a_limit_that_is_no_number_is_refused(tmp_path, page, monkeypatch):
    monkeypatch.setenv("KAKEHASHI_XSLT_SECONDS", "soon")
    with pytest.raises(UsageError, match="KAKEHASHI_XSLT_SECONDS must be a positive number"):
        extract(page(tmp_path / "page.xhtml"))


def test_threads_get_their_own_results(tmp_path, page, saying, values):
    words = [f"w{number}" for number in range(12)]
    pages = [page(tmp_path / f"{w}.xhtml", saying(tmp_path / f"{w}.xsl", w).name) for w in words]
    with ThreadPoolExecutor(3) as pool:
        assert [values(found) for found in pool.map(extract, pages)] == [[w] for w in words]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_does_not_disturb_its_parents_worker(tmp_path, page, saying, values):
    path = page(tmp_path / "page.xhtml", saying(tmp_path / "a.xsl", "a").name)

    def check():
        assert values(extract(path)) == ["a"]

    check()
    child = multiprocessing.get_context("fork").Process(target=check, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
    check()
