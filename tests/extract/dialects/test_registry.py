import subprocess
import sys

import pytest

from kakehashi.extract import extract
from kakehashi.extract.dialects import head, registry
from kakehashi.extract.errors import LimitError, UsageError

TABLE = b"<table><tr><th>Title<th>Year<tr><td>Kokoro<td>1914</table>"
DECLARED = [dialect.name for dialect in registry.DIALECTS if dialect.signs]


def raising(error):
    def read(document, options, found):
        raise error

    return read


def modules_after(page):
    code = f"import sys, kakehashi.extract as e; e.extract({page!r}); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    return set(run.stdout.split())


def test_a_failing_dialect_is_a_warning_and_the_others_go_on(monkeypatch):
    monkeypatch.setattr(head, "read", raising(KeyError("slip")))
    found = extract(TABLE)
    assert found.warnings == ["the head dialect failed: KeyError: 'slip'"]
    assert len(found.fields) == 2


@pytest.mark.parametrize("kind", [LimitError, UsageError])
def test_a_limit_or_a_wrong_call_still_refuses(monkeypatch, kind):
    monkeypatch.setattr(head, "read", raising(kind("no")))
    with pytest.raises(kind):
        extract(TABLE)


def test_an_unknown_dialect_is_refused_with_the_choices():
    with pytest.raises(UsageError, match="microdata"):
        extract(TABLE, only="microformats")


def test_a_plain_page_imports_no_declared_dialect():
    page = b"""<a rel="nofollow" role="button" href="http://example.org/">property</a>
        <script>if (typeof x == "y") e.property="z"</script>"""
    assert not modules_after(page) & {f"kakehashi.extract.dialects.{name}" for name in DECLARED}


def test_open_graph_and_json_ld_need_neither_rdflib_nor_the_network():
    page = b"""<head><meta property="og:title" content="x"><script type="application/ld+json">
        {"@context": "https://schema.org", "name": "x"}</script>"""
    modules = modules_after(page)
    assert {"kakehashi.extract.dialects.rdfa", "kakehashi.extract.dialects.jsonld"} <= modules
    assert not modules & {"rdflib", "pyRdfa", "httpx", "psutil"}


@pytest.mark.parametrize(
    "attribute", ["PROPERTY=og:title", "property = 'og:title'", 'id="a"property="og:title"']
)
def test_a_sign_is_found_however_it_is_typed(attribute):
    assert len(extract(f"<head><meta {attribute} content=x>".encode(), only="rdfa").triples) == 1
