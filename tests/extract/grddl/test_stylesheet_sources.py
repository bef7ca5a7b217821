import pytest

from kakehashi.extract import extract
from kakehashi.extract.errors import UsageError
from kakehashi.extract.sources.source import Source

REMOTE = "http://example.org/s.xsl"


@pytest.mark.parametrize("href", ["s.xsl", "sub/s.xsl", "書式 1.xsl"])
@pytest.mark.parametrize("base", [None, "https://example.org/books/page?a=b/c"])
def test_a_stylesheet_beside_or_below_the_page_runs(tmp_path, page, saying, values, href, base):
    saying(tmp_path / href, "near")
    assert values(extract(page(tmp_path / "page.xhtml", href), base=base)) == ["near"]


@pytest.mark.parametrize("href", ["../s.xsl", "%2e%2e/s.xsl", "..%2fs.xsl", "{uri}", "link.xsl"])
def test_a_stylesheet_above_the_page_is_refused(tmp_path, page, saying, values, href):
    above = saying(tmp_path / "s.xsl", "above")
    path = page(tmp_path / "pages" / "page.xhtml", href.format(uri=above.as_uri()))
    if href == "link.xsl":
        path.with_name(href).symlink_to(above)
    found = extract(path)
    assert values(found) == []
    assert "beside or below" in found.warnings[0]


def test_imports_follow_the_same_rule(tmp_path, page, stylesheet, saying, values):
    saying(tmp_path / "above.xsl", "above")
    saying(tmp_path / "pages" / "lib" / "below.xsl", "below")
    for name, href in (("a.xsl", "../above.xsl"), ("b.xsl", "lib/below.xsl")):
        stylesheet(
            tmp_path / "pages" / name, "<xsl:apply-imports/>", f'<xsl:import href="{href}"/>'
        )
    found = extract(page(tmp_path / "pages" / "page.xhtml", "a.xsl", "b.xsl"))
    assert values(found) == ["below"]
    assert "it imports" in found.warnings[0]


def test_a_remote_stylesheet_needs_fetch(site, page, saying, values):
    saying(site.folder / "s.xsl", "remote")
    page(site.folder / "page.xhtml", "s.xsl")
    found = extract(site.url + "page.xhtml")
    assert (values(found), site.requests) == ([], ["/page.xhtml"])
    assert all(word in found.warnings[0] for word in (site.url + "s.xsl", "--fetch", "--catalog"))
    assert values(extract(site.url + "page.xhtml", fetch=True)) == ["remote"]


def test_a_sites_stylesheet_is_fetched_once(site, page, saying):
    saying(site.folder / "s.xsl", "remote")
    for name in ("a.xhtml", "b.xhtml"):
        extract(site.url + page(site.folder / name, "s.xsl").name, fetch=True)
    assert site.requests.count("/s.xsl") == 1


def test_a_missing_remote_stylesheet_is_a_warning(site, page):
    page(site.folder / "page.xhtml", "gone.xsl")
    assert "404" in extract(site.url + "page.xhtml", fetch=True).warnings[0]


def test_a_page_cannot_name_a_private_address_that_the_user_did_not(tmp_path, site, page, saying):
    saying(site.folder / "s.xsl", "remote")
    found = extract(page(tmp_path / "page.xhtml", site.url + "s.xsl"), fetch=True)
    assert (len(found.warnings), site.requests) == (1, [])


def test_a_fetched_page_reads_no_local_file(tmp_path, site, page, saying, values):
    page(site.folder / "page.xhtml", saying(tmp_path / "s.xsl", "local").as_uri())
    found = extract(site.url + "page.xhtml", fetch=True, base=(tmp_path / "page.xhtml").as_uri())
    assert values(found) == []
    assert "only a local page" in found.warnings[0]


def test_a_fetched_stylesheet_imports_no_local_file(
    tmp_path, site, page, stylesheet, saying, values
):
    local = saying(tmp_path / "local.xsl", "local").as_uri()
    stylesheet(site.folder / "s.xsl", "<xsl:apply-imports/>", f'<xsl:import href="{local}"/>')
    found = extract(page(tmp_path / "page.xhtml", "s.xsl"), base=site.url + "page", fetch=True)
    assert (values(found), site.requests) == ([], ["/s.xsl"])
    assert "only a local page" in found.warnings[0]


@pytest.mark.parametrize(
    "content",
    [
        f"url\tfile\n{REMOTE}\t書式.xsl\n".encode(),
        f'\ufeffFile\tnote\tURL\r\n\r\n# ours\r\n"書式.xsl"\t\t {REMOTE} \r\n'.encode(),
        f"url\tfile\r\n{REMOTE}\t書式.xsl".encode("utf-16"),
        f"url\tfile\r\n{REMOTE}\t書式.xsl".encode("cp932"),
    ],
)
def test_the_catalog_supplies_a_remote_stylesheet(tmp_path, page, saying, values, content):
    saying(tmp_path / "copies" / "書式.xsl", "copy")
    (catalog := tmp_path / "copies" / "catalog.tsv").write_bytes(content)
    source = page(tmp_path / "page.xhtml", REMOTE).read_bytes()
    assert values(extract(source, catalog=catalog)) == ["copy"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read the catalog"),
        ("url,file\n", "tab-separated headings"),
        (f"url\tfile\n{REMOTE} s.xsl\n", "catalog.tsv:2: a row needs"),
    ],
)
def test_a_bad_catalog_is_refused(tmp_path, content, cause):
    if content:
        (tmp_path / "catalog.tsv").write_text(content)
    with pytest.raises(UsageError, match=cause):
        extract(b"<p>plain</p>", catalog=tmp_path / "catalog.tsv")


def test_a_json_ld_context_follows_fetch(site, values):
    (site.folder / "c.json").write_text('{"@context": {"v": "http://example.org/#value"}}')
    script = '<script type="application/ld+json">{"@context": "c.json", "v": "remote"}</script>'
    (site.folder / "page.html").write_text(script)
    assert (values(extract(site.url + "page.html")), site.requests) == ([], ["/page.html"])
    assert values(extract(site.url + "page.html", fetch=True)) == ["remote"]


def test_an_archived_page_cannot_reach_its_own_private_address(
    tmp_path, site, page, saying, values
):
    saying(site.folder / "s.xsl", "remote")
    address = f"{site.url.rstrip('/')}/page.xhtml"
    archived = Source(address, page(tmp_path / "page.xhtml", "s.xsl").read_bytes(), address)
    found = extract(archived, fetch=True)
    assert values(found) == []
    assert "private" in found.warnings[0]
