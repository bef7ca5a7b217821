import io
import logging
import os
import threading
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest
import rdflib
from click.testing import CliRunner
from hypothesis import settings

from kakehashi.cli import main
from kakehashi.data import EXAMPLE
from kakehashi.output.graphs import dump

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of outside test files: real pages, gold labels and conformance suites."""
    folder = Path(os.environ.get("KAKEHASHI_SHARED", Path(__file__).parents[2] / "shared"))
    if not folder.is_dir():
        pytest.skip("needs the outside test files: set KAKEHASHI_SHARED to their folder")
    return folder


@pytest.fixture(scope="session")
def example():
    """The example page that the package ships. Its two queries lie beside it."""
    return EXAMPLE


@pytest.fixture
def cli():
    """Run the command in this process. The result has `exit_code`, `stdout` and `stderr`."""

    def run(*arguments, stdin=None):
        return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)

    yield run
    logging.getLogger("kakehashi").handlers.clear()


@pytest.fixture(scope="session")
def reread():
    """Write some triples in one of our syntaxes, and parse them with rdflib."""
    parsers = {"ttl": "turtle", "nq": "nt", "jsonld": "json-ld"}

    def run(triples, format):
        dump([(None, triples)], stream := io.BytesIO(), format)
        return rdflib.Graph().parse(data=stream.getvalue(), format=parsers.get(format, format))

    return run


@pytest.fixture
def loopback(monkeypatch):
    """Start a server for a handler. It has its `url`, and whatever else it is given."""
    monkeypatch.setenv("no_proxy", "*")
    servers = []

    def start(handler, **attributes):
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        vars(server).update(attributes, url=f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
