"""The site, as visitors use it: in Chromium, and by following every link."""

import csv
import io
from collections import Counter, deque
from urllib.parse import parse_qs, urldefrag, urljoin, urlsplit

import lxml.html
import openpyxl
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
    assert "Row 2 · Column 2 · 著者" in proof
    page.go_back()
    follow(page, str(pages / "books.html"))
    assert page.locator(".values a").all_inner_texts() == ["白い巨塔", "こころ"]


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name, exact=True).click()
    return started.value.suggested_filename, started.value.path().read_bytes()


def csv_rows(content):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def first_cells(page):
    return page.locator("tbody td:first-child").all_inner_texts()


def test_a_class_is_an_ordered_table_with_a_total_and_a_download(visit):
    page = visit("", locale="ja-JP")
    follow(page, "図書 5")
    assert page.locator("h1").inner_text() == "図書"
    assert page.get_by_role("status").inner_text() == "5 件"
    titles = ["白い巨塔", "こころ", "坊っちゃん", "絵のない絵本", "ロリータ"]
    assert first_cells(page) == titles
    name, content = download(page, "CSV")
    rows = csv_rows(content)
    assert (name, [row["name"] for row in rows]) == ("図書.csv", titles)
    assert "'=1+1" in rows[3].values()
    sheet = openpyxl.load_workbook(io.BytesIO(download(page, "Excel")[1])).active
    texts = {cell.value for row in sheet for cell in row if cell.data_type == "s"}
    assert {"=1+1", "0012"} <= texts


def test_rows_are_found_by_what_their_table_calls_them_and_sorted_as_numbers(visit):
    page = visit("?text=避難所")
    follow(page, "“避難所” is what tables call 520 records")
    assert first_cells(page)[:10] == [f"第{n}小学校" for n in range(1, 11)]
    follow(page, "Last")
    assert first_cells(page) == [f"第{n}小学校" for n in range(501, 521)]
    assert len(csv_rows(download(page, "CSV")[1])) == 520
    follow(page, "収容人数")
    follow(page, "収容人数")
    assert page.locator("tbody td:nth-child(2)").all_inner_texts()[:2] == ["5200", "5190"]


@pytest.mark.parametrize(
    ("path", "column"),
    [("?text=小学校", "value"), ("?query=SELECT ?n { [] jp:名称 ?n; jp:収容人数 [] }", "n")],
)
def test_a_search_and_a_query_page_past_500_and_download_whole(visit, path, column):
    page = visit(path)
    assert page.get_by_role("status").inner_text() == "520 results"
    follow(page, "Last")
    values = [row[column] for row in csv_rows(download(page, "CSV")[1])]
    assert len(set(values)) == 520
    assert first_cells(page) == values[500:]


def test_a_browser_gets_the_format_that_it_asks_the_endpoint_for(client):
    fields = {"query": "SELECT ?v { VALUES ?v { '=1+1' } }", "format": "csv"}
    saved = client.get("sparql", params=fields, headers={"Accept": "text/html,application/xml"})
    assert saved.headers["content-disposition"].startswith("attachment")
    assert csv_rows(saved.content) == [{"v": "'=1+1"}]
    assert (
        client.get("sparql", params=fields, headers={"Accept": "text/csv"}).text == "v\r\n=1+1\r\n"
    )


def test_a_download_is_whole_or_refused(client):
    everything = {"query": "SELECT * { ?s ?p ?o . ?a a ?b }", "format": "csv"}
    assert client.get("", params=everything).status_code == 422
    assert "this comes as csv" in client.get("about?iri=schema:Book&format=pdf").text


def test_a_record_has_its_own_tables_headings_and_each_cell_once(visit):
    page = visit("?text=ロリータ")
    follow(page, "ロリータ")
    rows = page.locator("tbody tr").all()
    assert [row.locator("td").all_inner_texts()[:2] for row in rows] == [
        ["書名", "ロリータ"],
        ["著者", "ナボコフ"],
        ["訳者", "ナボコフ"],
        ["著者の生年", "1899"],
        ["備 考", "0012"],
    ]


@pytest.mark.parametrize(("heading", "column"), [("著者", 2), ("訳者", 3), ("著者の生年", 4)])
def test_a_proof_names_its_own_column_and_leads_to_the_cell(visit, heading, column):
    page = visit("?text=ロリータ")
    follow(page, "ロリータ")
    row = page.locator("tr", has=page.get_by_role("cell", name=heading, exact=True))
    proofs = [each.get_attribute("href") for each in row.locator("a.why").all()]
    assert proofs
    for proof in proofs:
        page.goto(urljoin(page.url, proof))
        assert page.locator(".place > a").all_inner_texts() == [
            f"Table 1 · Row 3 · Column {column} · {heading}"
        ]
    follow(page, "Row 3")
    assert page.locator("#here").get_attribute("data-column") == heading
    assert "ロリータ" in page.locator("tr[aria-current]").inner_text()


def test_a_row_far_down_its_table_is_brought_into_view(visit):
    page = visit("?text=第470小学校")
    for link in ("第470小学校", "The proof of schema:name", "Row 471"):
        follow(page, link)
    cell = page.locator("#here")
    assert cell.inner_text() == "第470小学校"
    assert 0 < cell.bounding_box()["y"] < page.viewport_size["height"]


def test_a_record_with_no_iri_is_reached_from_its_class(visit):
    page = visit("about?iri=schema:Event")
    follow(page, "Fair")
    assert "2024-05-01" in page.locator("tbody").inner_text()


def test_a_word_shows_its_term_and_its_definition_in_plain_words(visit):
    text = visit("jp/所在地").locator("main").inner_text()
    assert "schema:address" in text
    assert "the place where" in text
    assert "kh:" not in text


def test_a_document_fits_the_window_and_shows_no_file_address(visit):
    page = visit("documents")
    follow(page, "翻訳.html")
    for link in ("See the table", "絵のない絵本"):
        for width in (1000, 340):
            page.set_viewport_size({"width": width, "height": 640})
            assert page.evaluate("document.documentElement.scrollWidth") == width
        text = page.locator("main").inner_text()
        assert "file:" not in text
        assert "%E" not in text
        follow(page, link)


@pytest.mark.parametrize("path", ["nowhere", "no/such/page", "about?iri=urn:none", "about?iri=<"])
def test_a_wrong_address_has_a_way_home(visit, client, path):
    page = visit(path)
    follow(page, "To the first page")
    assert page.url == str(client.base_url)


@pytest.mark.parametrize("form", ["{0}", "{1}, {0}", "{1} <{0}>"])
def test_squishql_takes_pages_as_the_site_shows_them(client, pages, form):
    names = form.format(pages / "国 一覧.html", pages / "more.html")
    query = f"SELECT ?v FROM {names} WHERE (jp:国_地域 ?row ?v)"
    assert "日本" in client.get("sparql", params={"query": query}).text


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
    assert "feline mammal" in page.locator(".senses").inner_text()
    follow(page, "cat, true cat")
    assert "pwn30:02121620-n" in page.locator("main").inner_text()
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
    return parts.path.split("/")[1], iri[:22], *sorted(parse_qs(parts.query))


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
            if link.startswith(root) and link not in seen and sorts[sort_of(link)] < 4:
                seen.add(link)
                sorts[sort_of(link)] += 1
                waiting.append(link)
    assert {path for path, *_ in sorts} >= {
        "about",
        "document",
        "documents",
        "jp",
        "proof",
        "records",
    }
