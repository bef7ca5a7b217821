"""One page in Chromium, for every kind of link: a reader decides, and `--mappings` obeys."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest

import kakehashi
from kakehashi.drawing.translation import japanese

LIBRARIES = [Path(__file__).parents[1] / "alignment" / f"library-{x}.ttl" for x in ("ja", "en")]
BOOKS = "書名,著者,出版社\nこころ,夏目漱石,岩波書店\n舞姫,森鷗外,民友社\n"
SHELVES = "code,label\n1,Picture books\n2,Novels\n3,Maps\n4,</script>=Atlases\n"
OURS = "書名,著者,出版年\n羅生門,芥川龍之介,1915\nこころ,夏目漱石,1914\n舞姫,森鷗外,1890\n"
THEIRS = OURS.replace("龍", "竜") + "Kokoro,Soseki,1957\n"


@dataclass(frozen=True)
class Kind:
    run: Callable
    """Gives the result, from the test's folder and the mapping files."""
    said: Callable
    """Gives the result's links, as pairs of names."""
    first: tuple[str, str]
    second: tuple[str, str]
    other: str
    """What the first may be linked to instead."""


KINDS = {
    "headings": Kind(
        lambda folder, files: kakehashi.enrich(folder / "books.csv", mappings=files),
        lambda found: {(m.label, t.name) for m in found.mappings for t in m.terms if t.asserted},
        ("著者", "schema:author"),
        ("出版社", "schema:publisher"),
        "schema:editor",
    ),
    "alignment": Kind(
        lambda folder, files: kakehashi.align(*LIBRARIES, mappings=files),
        lambda found: {(link.source.label, link.target.label) for link in found},
        ("雑誌", "Magazine"),
        ("司書", "Librarian"),
        "Manuscript",
    ),
    "values": Kind(
        lambda folder, files: kakehashi.reconcile(
            folder / "shelves.csv", ["絵本", "小説", "絵本", "tax", ""], mappings=files
        ),
        lambda found: {(each.value, each.match.label) for each in found if each.match},
        ("絵本", "Picture books"),
        ("小説", "Novels"),
        "</script>=Atlases",
    ),
    "records": Kind(
        lambda folder, files: kakehashi.link(
            [folder / "ours.csv", folder / "theirs.csv"], mappings=files
        ),
        lambda found: {(x.left.name, x.right.name) for each in found for x in each.links},
        ("こころ", "こころ"),
        ("羅生門", "羅生門"),
        "Kokoro",
    ),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    for name, text in {"books": BOOKS, "shelves": SHELVES, "ours": OURS, "theirs": THEIRS}.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(params=KINDS)
def kind(request):
    return KINDS[request.param]


@cache
def report_on(kind, folder, file=None):
    path = file.with_suffix(".html") if file else folder / f"{id(kind)}.html"
    kind.run(folder, [file] if file else []).write_report(path)
    return path


@pytest.fixture
def visit(kind, folder, open_page):
    return lambda file=None, **how: open_page(report_on(kind, folder, file).as_uri(), **how)


@pytest.fixture
def outcome(kind, folder, caplog):
    def run(file):
        said = kind.said(kind.run(folder, [file]))
        assert file.name not in caplog.text
        return said

    return run


def card(page, link):
    heading = page.get_by_role("heading", name=link[0], exact=True)
    return page.locator("article", has=heading).first


def press(page, verdict, link):
    card(page, link).locator(f"[value={verdict}]").click()


def fill(page, link, text):
    card(page, link).locator("summary").click()
    card(page, link).locator("[type=text]").fill(text)


def decided(page):
    return int(page.locator("#progress").inner_text().split()[0])


def test_corrections_outlast_accept_reject_two_tabs_and_a_reload(kind, visit, download, outcome):
    one, other = visit(), visit()
    fill(one, kind.first, kind.other)
    one.keyboard.press("Enter")
    press(other, "rejected", kind.second)
    one.wait_for_selector("article[data-verdict=rejected]")
    press(one, "rejected", kind.first)
    press(one, "rejected", kind.first)
    assert kind.other in card(one, kind.first).locator(".reading").inner_text()
    press(one, "accepted", kind.first)
    other.reload()
    said = outcome(download(other))
    assert decided(other) == 2
    assert (kind.first[0], kind.other) in said
    assert said.isdisjoint([kind.first, kind.second])


def test_a_second_round_shows_the_first_and_can_replace_or_undo_it(kind, visit, download, outcome):
    page = visit()
    press(page, "accepted", kind.first)
    press(page, "rejected", kind.second)
    first = download(page, "first.tsv")
    first.write_text(f"# Ask Ann\n{first.read_text('utf-8')}", "utf-8")
    page = visit(first)
    assert decided(page) == 2
    assert "before" in card(page, kind.second).locator(".verdict").inner_text()
    assert card(page, kind.second).get_attribute("data-verdict") == "rejected"
    assert kind.second[1] in card(page, kind.second).locator(".reading").inner_text()

    # Download waits for what is misspelt, and takes what is still in the box.
    fill(page, kind.first, "xqzzy")
    page.locator("#download").click()
    assert "Nothing was downloaded" in page.locator("#notice").inner_text()
    card(page, kind.first).locator("[type=text]").fill(kind.other)
    press(page, "undo", kind.second)
    second = download(page, "second.tsv")
    said = outcome(second)
    assert {(kind.first[0], kind.other), kind.second} <= said
    assert kind.first not in said
    assert "# Ask Ann\n" in second.read_text("utf-8")


def test_the_undecided_open_at_their_top_and_a_double_click_decides_one(kind, visit):
    page = visit()
    page.set_viewport_size({"width": 900, "height": 240})
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.evaluate("document.activeElement.id") == "download"
    page.evaluate("scrollTo(0, 1e6)")
    page.get_by_role("radio", name="Undecided").check()
    top = page.locator("#queue article").first
    assert 40 < top.bounding_box()["y"] < 240
    top.locator("[value=accepted]").dblclick()
    assert decided(page) == 1


def test_the_page_is_all_in_japanese_and_fits_a_phone(kind, visit, folder):
    page = visit(locale="ja-JP")
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    text = page.locator("header, .toolbar, .actions").all_inner_texts()
    assert not re.search("[A-Z][a-z]+ [a-z]+|Accept|Reject|Same", " ".join(text))
    html = report_on(kind, folder).read_text("utf-8")
    messages = {a or b for a, b in re.findall(r'data-say="([^"]+)"|data-say>([^<]+)<', html)}
    names = {"Dublin Core", "schema.org", "subClassOf", "subPropertyOf"}
    assert messages - japanese("report").keys() <= names
