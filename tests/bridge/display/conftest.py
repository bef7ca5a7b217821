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
