"""Every request here goes to a loopback server that the test itself starts."""

import gzip
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from kakehashi.extract.sources.fetch import Fetcher
from kakehashi.store import robot
from kakehashi.store.arrivals import Failure, Page


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The robot's pauses, on a clock that moves only when it sleeps."""
    slept = []
    monkeypatch.setattr(robot, "sleep", lambda seconds: seconds and slept.append(seconds))
    monkeypatch.setattr(robot, "monotonic", lambda: sum(slept))
    return slept


def links(*targets, head=""):
    anchors = "".join(f'<a href="{target}">link</a>' for target in targets)
    return f"<html><head><title>Page</title>{head}</head><body>{anchors}</body></html>"


def crawl(server, depth=9, delay=0, start="/"):
    """The paths of the pages found, and the failures."""
    starts = [server.url + start]
    fetcher = Fetcher(named=starts)
    found = list(
        robot.Robot(starts, depth=depth, delay=delay, fetcher=fetcher, recall=lambda _: None)
    )
    return (
        [page.address.removeprefix(server.url) for page in found if isinstance(page, Page)],
        [failure.message for failure in found if isinstance(failure, Failure)],
    )


def asked(server):
    return [path for path, _ in server.log]


@pytest.mark.parametrize("depth", [0, 1, 2])
def test_the_crawl_goes_as_deep_as_asked_and_fetches_each_page_once(site, depth):
    pages = {"/": links("a", "a#top", "/"), "/a": links("/", "本"), "/%E6%9C%AC": links("z")}
    server = site(pages)
    assert crawl(server, depth) == (list(pages)[: depth + 1], [])
    assert asked(server) == ["/robots.txt", *list(pages)[: depth + 1]]


def test_neither_a_link_nor_a_redirect_leads_off_the_site(site, tmp_path):
    other = site({"/": links()})
    (tmp_path / "mine.html").write_text(links())
    start = links(other.url, "away", (tmp_path / "mine.html").as_uri(), "mailto:a@example.org")
    server = site({"/": start, "/away": (302, {"Location": other.url}, "")})
    assert crawl(server) == (["/"], [])
    assert other.log == []


@pytest.mark.parametrize("path", ["/", "/robots.txt"])
def test_a_site_cannot_send_the_robot_to_a_private_address_that_was_not_named(site, path):
    other = site({"/": links()})
    pages, [failure] = crawl(site({path: (302, {"Location": other.url}, "")}))
    assert "private address that you did not name" in failure
    assert (pages, other.log) == ([], [])


def test_robots_txt_is_obeyed_for_links_redirects_and_the_start(site):
    rules = "User-agent: *\nDisallow: /\n\nUser-agent: kakehashi\nDisallow: /private\n"
    server = site(
        {
            "/robots.txt": rules,
            "/": links("private/a", "door", "open"),
            "/door": (302, {"Location": "/private/b"}, ""),
            "/open": links(),
        }
    )
    assert crawl(server) == (["/", "/open"], [])
    assert "robots.txt" in crawl(server, start="/private/c")[1][0]
    assert not [path for path in asked(server) if "private" in path]


def test_rules_that_cannot_be_reached_forbid_everything(site):
    server = site({"/robots.txt": (500, {}, ""), "/": links()})
    pages, [failure] = crawl(server)
    assert (pages, asked(server)) == ([], ["/robots.txt"])
    assert "500" in failure


def test_a_page_can_ask_not_to_be_indexed_or_followed(site):
    server = site(
        {
            "/": links("a", "b", "c") + '<a rel="nofollow" href="x">x</a>',
            "/a": links("d", head='<meta name="ROBOTS" content="NOINDEX">'),
            "/b": (200, {"X-Robots-Tag": "nofollow"}, links("y")),
            "/c": (200, {"X-Robots-Tag": "otherbot: noarchive, noindex"}, links()),
            "/d": links(),
        }
    )
    assert crawl(server) == (["/", "/b", "/c", "/d"], [])


def test_tables_and_graphs_are_collected_and_other_files_are_not(site):
    server = site(
        {
            "/": links("photo.jpg", "report", "data.csv"),
            "/report": (200, {"Content-Type": "application/pdf"}, "%PDF-"),
            "/data.csv": (200, {"Content-Type": "application/octet-stream"}, "a,b\n1,2"),
        }
    )
    assert crawl(server) == (["/", "/data.csv"], [])
    assert "/photo.jpg" not in asked(server)


@pytest.mark.parametrize(
    ("rules", "pause"), [("", 2), ("Crawl-delay: 1", 2), ("Crawl-delay: 7", 7)]
)
def test_requests_keep_to_the_slower_of_our_pace_and_the_sites(site, waits, rules, pause):
    crawl(site({"/robots.txt": f"User-agent: *\n{rules}", "/": links("a"), "/a": links()}), delay=2)
    assert waits == [pause, pause]


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_server_is_asked_again_ever_more_slowly(site, waits, status):
    assert crawl(site({"/": [(status, {}, "")] * 3 + [links()]})) == (["/"], [])
    assert waits == [1, 2, 4]


def test_retry_after_is_obeyed_as_seconds_and_as_a_date(site, waits):
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=200), usegmt=True)
    crawl(
        site({"/": [(429, {"Retry-After": "30"}, ""), (503, {"Retry-After": date}, ""), links()]})
    )
    assert waits == [30, pytest.approx(200, abs=60)]


def test_a_site_that_stays_busy_is_left_alone(site):
    busy = (429, {"Retry-After": "86400"}, "")
    server = site({"/": links("a", "b"), "/a": busy, "/b": links()})
    pages, failures = crawl(server)
    assert (pages, len(failures), asked(server)) == (["/"], 2, ["/robots.txt", "/", "/a"])


def test_a_redirect_loop_and_a_broken_link_are_reported_and_the_rest_go_on(site):
    loop = (302, {"Location": "/loop"}, "")
    pages, failures = crawl(site({"/": links("loop", "gone", "a"), "/loop": loop, "/a": links()}))
    assert pages == ["/", "/a"]
    assert "redirects" in failures[0]
    assert "404" in failures[1]


def test_a_second_crawl_is_conditional_and_goes_on_through_unchanged_pages(site, store, table):
    server = site({"/": links("a"), "/a": table(["著者", "年"], ["山崎", "2001"])})
    store.index([server.url], depth=1, delay=0)
    server.pages["/a"] = table(["著者", "年"], ["土屋", "2001"])
    server.log.clear()
    report = store.index([server.url], depth=1, delay=0)
    assert server.log == [("/robots.txt", 404), ("/", 304), ("/a", 200)]
    assert (report.indexed, report.unchanged) == (1, 1)
    assert [hit.page for hit in store.search("土屋")] == [server.url + "/a"]
    assert store.search("山崎") == []


def test_last_modified_is_sent_back(site, store):
    date = "Mon, 05 Jan 2004 00:00:00 GMT"
    server = site({"/": (200, {"Last-Modified": date}, links())})
    store.index([server.url], delay=0)
    assert store.index([server.url], delay=0).unchanged == 1
    assert server.headers[-1]["If-Modified-Since"] == date


def test_other_options_fetch_a_page_again_in_full(site, store):
    server = site({"/": links()})
    store.index([server.url], delay=0)
    assert store.index([server.url], delay=0, lang="ja").indexed == 1


@pytest.mark.parametrize(("status", "kept"), [(410, 0), (500, 1)])
def test_a_page_leaves_the_store_when_it_is_gone_but_not_when_its_server_fails(
    site, store, status, kept
):
    server = site({"/": [links(), (status, {}, "")]})
    store.index([server.url], delay=0)
    assert len(store.index([server.url], delay=0, prune=True).failures) == 1
    assert len(store) == kept


@pytest.mark.parametrize("start", [(404, {}, ""), (410, {}, ""), (200, {}, "")])
def test_a_start_page_that_fails_prunes_nothing(site, store, start):
    server = site({"/": [links("a", "b"), start], "/a": links(), "/b": links()})
    store.index([server.url], depth=1, delay=0)
    report = store.index([server.url], depth=1, delay=0, prune=True)
    assert (len(report.failures), len(store)) == (1, 3)


@pytest.mark.parametrize(
    "tags",
    [
        ["googlebot: nofollow", "noindex"],
        ["unavailable_after: Fri, 25 Jun 2100 15:00:00 GMT, noindex"],
    ],
)
def test_what_is_said_to_another_robot_does_not_hide_what_is_said_to_all(site, tags):
    server = site({"/": (200, {"X-Robots-Tag": tags}, links("a")), "/a": links()})
    assert crawl(server) == (["/a"], [])


@pytest.mark.parametrize(
    ("charset", "sent"),
    [
        ("shift_jis", "%95%5C%87%40%FB%FC%26%23134071%3B"),
        ("euc-jp", "%C9%BD%AD%A1%FC%E2%26%23134071%3B"),
        ("utf-8", "%E8%A1%A8%E2%91%A0%E9%AB%99%F0%A0%AE%B7"),
    ],
)
def test_a_links_query_is_sent_in_the_encoding_of_its_page(site, charset, sent):
    page = links("本?q=表①髙𠮷&amp;p=%41#節").encode("ascii", "xmlcharrefreplace")
    server = site({"/": (200, {"Content-Type": f"text/html; charset={charset}"}, page)})
    crawl(server)
    assert asked(server)[-1] == f"/%E6%9C%AC?q={sent}&p=%41"


def test_a_repeated_content_type_is_still_a_page(site):
    types = {"Content-Type": ["text/html; charset=euc-jp", "text/html"]}
    server = site({"/": (200, types, links("本").encode("euc-jp")), "/%E6%9C%AC": links()})
    assert crawl(server) == (["/", "/%E6%9C%AC"], [])


@pytest.mark.parametrize(
    ("agent", "is_ours"),
    [("Kake", False), ("hashi", False), ("Kakehashi-x", False), ("KAKEHASHI/0.1 # us", True)],
)
def test_a_group_of_rules_is_ours_only_by_our_whole_name(site, agent, is_ours):
    server = site(
        {"/robots.txt": f"User-agent: {agent}\rDisallow: /a", "/": links("a"), "/a": links()}
    )
    assert ("/a" in crawl(server)[0]) != is_ours


def sitemap(server, *paths, root="urlset", item="url"):
    items = "".join(f"<{item}><loc> {server.url}{path} </loc></{item}>" for path in paths)
    return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{items}</{root}>'


@pytest.fixture
def mapped(site):
    """A site with pages that only its sitemaps lead to."""
    server = site({path: links() for path in ("/", "/books/", "/books/a", "/books/b", "/c")})
    index = sitemap(server, "/1.xml.gz", "/2.txt", "/map", root="sitemapindex", item="sitemap")
    server.pages |= {
        "/robots.txt": f"Sitemap: {server.url}/map\nUser-agent: *\nDisallow: /private",
        "/map": (200, {"Content-Type": "application/xml"}, index),
        "/1.xml.gz": (200, {}, gzip.compress(sitemap(server, "/books/a", "/private").encode())),
        "/2.txt": (200, {}, f"{server.url}/books/b\n{server.url}/c\n"),
    }
    return server


@pytest.mark.parametrize(
    ("start", "depth", "pages"),
    [
        ("/map", 0, ["/books/a", "/books/b", "/c"]),
        ("/1.xml.gz", 0, ["/books/a"]),
        ("/2.txt", 0, ["/books/b", "/c"]),
        ("/", 0, ["/"]),
        ("/", 1, ["/", "/books/a", "/books/b", "/c"]),
        ("/books/", 1, ["/books/", "/books/a", "/books/b"]),
    ],
)
def test_a_sitemap_is_followed_and_not_indexed(mapped, start, depth, pages):
    assert crawl(mapped, depth, start=start) == (pages, [])


def test_a_broken_sitemap_is_reported(mapped):
    mapped.pages["/map"] = "<urlset><url>"
    [failure] = crawl(mapped)[1]
    assert "/map:1: not well-formed XML" in failure


def test_a_sitemap_in_text_may_have_a_comment_and_a_bad_line(mapped):
    mapped.pages["/sitemap.txt"] = (200, {}, f"# Pages\nto do\n{mapped.url}/c\n")
    assert crawl(mapped, 0, start="/sitemap.txt") == (["/c"], [])


def test_a_sitemap_in_gzip_may_have_any_name(mapped):
    mapped.pages["/pages.gz"] = mapped.pages["/1.xml.gz"]
    assert crawl(mapped, 0, start="/pages.gz") == (["/books/a"], [])


def test_a_named_sitemap_may_be_text_in_gzip(mapped):
    mapped.pages["/sitemap.gz"] = (200, {}, gzip.compress(f"{mapped.url}/c\n".encode()))
    assert crawl(mapped, 0, start="/sitemap.gz") == (["/c"], [])


@pytest.mark.parametrize(
    "feed",
    [
        "<rss><channel><link>{0}/books/</link><item><link>{0}/c</link></item></channel></rss>",
        '<feed xmlns="http://www.w3.org/2005/Atom"><entry><link rel="edit" href="{0}/books/a"/>'
        '<link href="{0}/c"/></entry></feed>',
        "<rss><channel><item><guid>{0}/c</guid></item></channel></rss>",
    ],
    ids=["rss", "atom", "guid"],
)
def test_a_feed_that_robots_txt_names_is_a_sitemap(mapped, feed):
    mapped.pages["/map"] = (200, {"Content-Type": "application/xml"}, feed.format(mapped.url))
    assert crawl(mapped, 1) == (["/", "/c"], [])


def test_the_case_of_a_percent_escape_makes_no_other_page(site):
    server = site({"/%E6%9C%AC/": links("a"), "/%E6%9C%AC/a": links(), "/%E6%9C%AC/b": links()})
    listed = sitemap(server, "/%e6%9c%ac/a", "/%e6%9c%ac/b")
    server.pages |= {"/robots.txt": f"Sitemap: {server.url}/map", "/map": (200, {}, listed)}
    assert crawl(server, 1, start="/本/") == (["/%E6%9C%AC/", "/%E6%9C%AC/a", "/%E6%9C%AC/b"], [])
