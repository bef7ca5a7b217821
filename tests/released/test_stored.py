"""The files in `ee83b84/` were written by that commit, in version 1 of each format."""

import asyncio
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
import rdflib

import kakehashi
from kakehashi.lexicon import Lexicon

FOLDER = Path(__file__).with_name("ee83b84")
CREATORS = "SELECT ?who { [] dcterms:creator ?who } ORDER BY ?who"
AUTHORS = ["夏目漱石", "森鴎外"]


@pytest.fixture
def store(tmp_path):
    shutil.unpack_archive(FOLDER / "store.zip", tmp_path)
    return tmp_path / "store"


def test_the_store_answers_searches_and_takes_more_pages(store):
    with kakehashi.Store(store) as opened:
        assert [str(row.who) for row in opened.query(CREATORS)] == AUTHORS
        assert len(list(opened.search("漱石", "person"))) == 1
        opened.index([FOLDER / "books.csv"])
        assert len(opened.query(CREATORS)) == 4


def test_the_mapping_file_still_decides():
    result = kakehashi.enrich(FOLDER / "books.csv", mappings=FOLDER / "mappings.tsv")
    editions = result.graph.objects(None, rdflib.SDO.bookEdition)
    assert sorted(map(str, editions)) == ["再版", "初版"]
    assert all(each.terms[0].reviewed for each in result.mappings if each.question.role != "class")


def test_the_lexicon_opens_whole():
    lexicon = Lexicon.open(FOLDER / "lexicon.bin")
    assert {"著者", "鶴", "起重機"} <= set(lexicon.headwords())
    [mapping] = kakehashi.map_labels("著者", lexicon=FOLDER / "lexicon.bin")
    assert mapping.synsets[0].name == "writer, author"


def test_the_ontology_still_applies_to_data():
    graph = rdflib.Graph().parse(FOLDER / "ontology.ttl")
    graph += kakehashi.extract.extract(FOLDER / "books.csv").graph
    creators = kakehashi.reason(graph).objects(None, rdflib.DCTERMS.creator)
    assert set(AUTHORS) <= set(map(str, creators))


def test_the_routes_serve_the_store(store):
    pytest.importorskip("uvicorn")
    command = [sys.executable, "-P", "-m", "kakehashi", "serve", "--store", store, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stderr.readline())[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                asked = {"query": CREATORS}
                assert client.get("").status_code == 200
                assert AUTHORS[0] in str(client.get("sparql", params=asked).json())
                assert AUTHORS[0] in str(client.post("sparql", data=asked).json())
                assert "creator" in client.get("jp/著者", headers={"Accept": "text/turtle"}).text
        finally:
            server.terminate()


def test_the_agents_tools_keep_their_arguments(store):
    mcp = pytest.importorskip("mcp")
    released = {
        "enrich": {"path", "content", "limit", "offset"},
        "map": {"labels", "context", "top"},
        "query": {"query", "paths", "limit"},
        "search": {"text", "concept", "limit", "offset"},
        "explain": {"subject", "predicate", "object", "paths"},
    }

    async def listed():
        arguments = ["-P", "-m", "kakehashi", "mcp", "--store", str(store)]
        server = mcp.StdioServerParameters(command=sys.executable, args=arguments)
        async with mcp.Client(mcp.stdio_client(server, sys.__stderr__)) as client:
            return (await client.list_tools()).tools

    now = {tool.name: set(tool.input_schema["properties"]) for tool in asyncio.run(listed())}
    assert {name: now[name] & each for name, each in released.items()} == released
