import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

NAMESPACES = """xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:h="http://www.w3.org/1999/xhtml" xmlns:exsl="http://exslt.org/common"
    xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:foaf="http://xmlns.com/foaf/0.1/"
    xmlns:dc="http://purl.org/dc/elements/1.1/" extension-element-prefixes="exsl" """


@pytest.fixture(scope="session")
def stylesheet():
    """Write a stylesheet whose root template puts `body` in `rdf:RDF`."""

    def write(path, body, top=""):
        path.parent.mkdir(parents=True, exist_ok=True)
        root = f'<xsl:template match="/"><rdf:RDF>{body}</rdf:RDF></xsl:template>'
        text = f'<xsl:stylesheet version="1.0" {NAMESPACES}>{top}{root}</xsl:stylesheet>'
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def saying(stylesheet):
    """Write a stylesheet that gives the page one `rdf:value`."""
    return lambda path, word: stylesheet(
        path, f'<rdf:Description rdf:about="" rdf:value="{word}"/>'
    )


@pytest.fixture(scope="session")
def page():
    """Write an XHTML page that names transformations."""

    def write(path, *hrefs, profile="http://www.w3.org/2003/g/data-view", body=""):
        path.parent.mkdir(parents=True, exist_ok=True)
        links = "".join(f'<link rel="transformation" href="{href}"/>' for href in hrefs)
        path.write_text(
            f'<html xmlns="http://www.w3.org/1999/xhtml"><head profile="{profile}">'
            f"<title>Title</title>{links}</head><body>{body}</body></html>",
            encoding="utf-8",
        )
        return path

    return write


@pytest.fixture(scope="session")
def values():
    return lambda found: sorted(o.value for _, p, o in found.triples if p.value.endswith("#value"))


@pytest.fixture
def site(tmp_path):
    """A loopback server for the files in `folder`, which notes its `requests`."""
    folder, requests = tmp_path / "site", []
    folder.mkdir()

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            pass

        def do_GET(self):
            requests.append(self.path)
            super().do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        yield SimpleNamespace(folder=folder, url=url, requests=requests)
        server.shutdown()
