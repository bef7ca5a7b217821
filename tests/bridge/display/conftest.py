import pytest

import kakehashi

BOOKS = """<table><caption>Books</caption>
<tr><th>書名<th>著者<th>出版社<th>Xqzzy
<tr><td>こころ<td>夏目漱石<td>岩波書店<td>a
<tr><td>舞姫<td>森鷗外<td>民友社<td>b
</table>"""


@pytest.fixture
def books():
    """A table with three headings that have terms, and one that is no word."""
    return BOOKS


@pytest.fixture
def awkward():
    """Text that would be markup, or end an attribute or a script, if it were not escaped."""
    return """</script><script>document.title="x"</script> 'a' "b" <!-- {{ 1 }}"""


@pytest.fixture
def report(tmp_path):
    """Write the report on a page, and give its path."""

    def write(html, **settings):
        path = tmp_path / "report.html"
        kakehashi.enrich(html.encode(), **settings).write_report(path)
        return path

    return write


@pytest.fixture
def with_total():
    """A table whose last row is no record."""
    rows = "<tr><td>こころ<td>300<tr><td>舞姫<td>200<tr><td>合計<td>500"
    return f"<table><caption>Books</caption><tr><th>書名<th>価格{rows}</table>"


@pytest.fixture
def open_page(browser):
    """Open a page in a new tab. An error, a refusal by its policy or a request fails the test."""
    contexts, faults = {}, []

    def open_url(url, locale="en-GB"):
        if locale not in contexts:
            contexts[locale] = browser.new_context(locale=locale)
            contexts[locale].set_default_timeout(20_000)
        page = contexts[locale].new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda r: r.url.startswith("http") and r.url != url and faults.append(r))
        page.goto(url)
        page.wait_for_selector("body.ready")
        return page

    yield open_url
    for context in contexts.values():
        context.close()
    assert faults == []


@pytest.fixture
def download(tmp_path):
    def save(page, name="mappings.sssom.tsv"):
        with page.expect_download() as event:
            page.get_by_role("button", name="Download SSSOM").press("Enter")
        event.value.save_as(tmp_path / name)
        return tmp_path / name

    return save
