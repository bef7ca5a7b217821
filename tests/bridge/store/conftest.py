import hashlib
from http.server import BaseHTTPRequestHandler

import pytest
from pyoxigraph import RdfFormat, parse

from kakehashi.store import Store


@pytest.fixture(scope="session")
def table():
    """The text of a page with one table. The first row is its header."""

    def page(header, *rows, attributes=""):
        lines = [
            "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in row) + "</tr>"
            for tag, row in [("th", header), *(("td", row) for row in rows)]
        ]
        return f"<html><body><table {attributes}>{''.join(lines)}</table></body></html>"

    return page


@pytest.fixture
def write(tmp_path):
    """Write a file into the folder `write.folder`."""

    def write(name, text):
        path = write.folder / name
        path.write_text(text, "utf-8")
        return path

    write.folder = tmp_path / "pages"
    write.folder.mkdir()
    return write


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "store") as opened:
        yield opened


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """A store's N-Quads, once it is seen that queries find the same quads."""
    file = tmp_path_factory.mktemp("export") / "store.nq"

    def export(store):
        store.export(file)
        assert set(parse(path=file, format=RdfFormat.N_QUADS)) == set(store.oxigraph)
        merge = store.query("SELECT * { ?s ?p ?o }").terms
        assert set(merge) == {tuple(quad.triple) for quad in store.oxigraph}
        return file.read_text("utf-8")

    return export


class Handler(BaseHTTPRequestHandler):
    """Serves `pages[path]`: HTML, a (status, headers, body), or a list of either to use up."""

    def do_GET(self):
        page = self.server.pages.get(self.path, (404, {}, ""))
        if isinstance(page, list):
            page = page.pop(0) if len(page) > 1 else page[0]
        if isinstance(page, str):
            tag = f'"{hashlib.sha256(page.encode()).hexdigest()}"'
            is_current = self.headers["If-None-Match"] == tag
            page = (304, {}, "") if is_current else (200, {"ETag": tag}, page)
        status, headers, body = page
        self.server.log.append((self.path, status))
        self.server.headers.append(self.headers)
        self.send_response(status)
        for name, values in ({"Content-Type": "text/html; charset=utf-8"} | headers).items():
            for value in values if isinstance(values, list) else [values]:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def site(loopback):
    """Start a loopback server. It has its `url`, its `pages` and a `log` of paths and statuses."""
    return lambda pages: loopback(Handler, pages=pages, log=[], headers=[])
