"""The site, as visitors use it: in Chromium, and by following every link."""

from collections import Counter, deque
from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit

import lxml.html
import pytest

AS_BROWSER = {"Accept": "text/html"}


@pytest.fixture
def visit(browser, client):
    contexts = []

    def open_page(path, locale="en-GB"):
        contexts.append(browser.new_context(locale=locale))
        page = contexts[-1].new_page()
        page.goto(f"{client.base_url}{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()


def test_a_hit_leads_to_its_record_its_source_and_the_proof_of_a_fact(visit, pages):
    page = visit("")
    page.get_by_label("Text").fill("山崎豊子")
    page.get_by_role("button", name="Search").click()
    follow(page, "山崎豊子")
    assert page.locator("h1").inner_text() == "白い巨塔"
    follow(page, "The proof of dcterms:creator")
    proof = page.locator(".proof").inner_text()
    assert "by the rule prp-spo1" in proof
    assert "row 2, column 2" in proof
    page.go_back()
    follow(page, str(pages / "books.html"))
    assert page.locator(".values a").all_inner_texts() == ["白い巨塔", "こころ"]


def test_from_takes_a_page_as_the_site_shows_it(visit, client):
    page = visit("")
    name = page.get_by_role("link", name="国 一覧.html").inner_text()
    query = f"SELECT ?v FROM <{name}> {{ [] jp:国_地域|jp:著者 ?v }}"
    page.get_by_role("textbox", name="Query").fill(query)
    page.get_by_role("button", name="Run").click()
    page.wait_for_selector("td")
    assert page.locator("td").all_inner_texts() == ["日本"]
    assert "日本" in client.get("sparql", params={"query": query}).text


def test_a_word_is_looked_up_and_leads_to_its_sense_and_its_english(visit):
    page = visit("jp/")
    page.get_by_label("Word").fill("猫")
    page.get_by_role("button", name="Look up").click()
    follow(page, "pwn30:02121620-n")
    assert page.locator("h1").inner_text() == "cat.n.01"
    follow(page, "true cat")
    assert "feline" in page.locator("dl").inner_text()


@pytest.mark.parametrize("path", ["jp/国・地域", "jp/国_地域", "jp/国 / 地域", "jp/?word=国・地域"])
def test_a_heading_as_it_was_typed_finds_the_stores_term(client, path):
    response = client.get(path, headers=AS_BROWSER, follow_redirects=True)
    page = lxml.html.fromstring(response.text)
    assert page.findtext(".//h1") == "国_地域"
    assert "日本" in [cell.text_content() for cell in page.iter("td")]


def test_the_site_speaks_the_browsers_language(visit):
    page = visit("?text=漱石", locale="ja-JP")
    assert page.locator("html").get_attribute("lang") == "ja"
    assert page.get_by_role("status").inner_text() == "2 件"
    assert visit("?text=漱石", locale="fr").get_by_role("status").inner_text() == "2 results"


def test_nothing_sticks_out_at_phone_width(visit):
    page = visit("?text=山崎豊子")
    page.set_viewport_size({"width": 340, "height": 640})
    for link in ("山崎豊子", "The proof of dcterms:creator", "dcterms:creator"):
        assert page.evaluate("document.documentElement.scrollWidth") == 340
        follow(page, link)


@pytest.mark.parametrize(
    "path", ["about?iri=urn:none", "document?iri=x", "proof?subject=urn:a&predicate=urn:b&object=c"]
)
def test_what_is_not_there_is_not_found(client, path):
    assert client.get(path).status_code == 404


def sort_of(url):
    """Pages of one sort are made alike, and the lexicon's have no end."""
    parts = urlsplit(url)
    [iri] = parse_qs(parts.query).get("iri", [""])
    return parts.path.split("/")[1], iri[:22], "format" in parts.query


def test_a_crawl_meets_no_dead_end(client):
    root = str(client.base_url)
    waiting = deque(root + path for path in ("", "jp/猫", "jp/著者", "jp/出版年", "?text=山崎"))
    seen, sorts = set(waiting), Counter()
    while waiting:
        response = client.get(url := waiting.popleft(), headers=AS_BROWSER)
        assert response.status_code == 200, url
        if "html" not in response.headers["content-type"]:
            continue
        main = lxml.html.fromstring(response.text).find(".//main")
        assert "No results" not in main.text_content(), url
        assert main.xpath(".//dd | .//td | .//li | .//form"), url
        for href in main.getroottree().xpath("//a/@href"):
            link = urldefrag(urljoin(url, href)).url
            if link.startswith(root) and link not in seen and sorts[sort_of(link)] < 25:
                seen.add(link)
                sorts[sort_of(link)] += 1
                waiting.append(link)
    assert {path for path, _, _ in sorts} >= {"about", "document", "documents", "jp", "proof"}
