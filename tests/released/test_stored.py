"""The files in each folder here were written by the released commit that it is named after."""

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
SECOND = Path(__file__).with_name("63c2b2a")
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


def values(records):
    return [{k: v for k, v in each.items() if k not in ("@id", "@source")} for each in records]


def test_the_first_store_gives_its_records(store):
    with kakehashi.Store(store, read_only=True) as opened:
        books = [(each["name"], each["author"]) for each in kakehashi.records(opened)]
    assert books == list(zip(["こころ", "舞姫"], AUTHORS, strict=True))


@pytest.mark.parametrize("read_only", [True, False])
def test_the_second_store_gives_the_records_that_its_files_gave(tmp_path, read_only):
    shutil.unpack_archive(SECOND / "store.zip", tmp_path)
    with kakehashi.Store(tmp_path / "store", read_only=read_only) as opened:
        assert len(opened.query(CREATORS)) >= 4
        found = values(kakehashi.records(opened))
    priced = {"@type": "Book", "priceCurrency": "JPY"}
    assert found == [
        {"@type": "CreativeWork", "name": "Blue Field", "datePublished": "1971"},
        {"@type": "City", "name": "Lyon"},
        {"@type": "City", "name": "Nice"},
        {"@type": "Book", "name": "こころ", "author": "夏目漱石", "description": "初版"},
        {"@type": "Book", "name": "舞姫", "author": "森鴎外", "description": "再版"},
        priced | {"name": "門", "author": "夏目漱石", "author.birthDate": "1867", "price": 500},
        priced | {"name": "雁", "author": "森鴎外", "author.birthDate": "1862", "price": 420},
    ]


@pytest.mark.parametrize("release", [FOLDER, SECOND], ids=lambda folder: folder.name)
@pytest.mark.parametrize("step", ["replica._load", "replica._drop", "indexing.merge"])
def test_an_upgrade_that_is_killed_answers_as_before(tmp_path, cli, release, step):
    shutil.unpack_archive(release / "store.zip", tmp_path)
    (tmp_path / "more.csv").write_text("Code,Shelf\nA1,2\n")
    ask = ("query", CREATORS, "--store", tmp_path / "store")
    before = cli(*ask).stdout
    killed = f"""import os, kakehashi
from kakehashi.store import indexing, replica
{step} = lambda *_: os._exit(9)
kakehashi.Store("store").index("more.csv")"""
    assert subprocess.run([sys.executable, "-c", killed], cwd=tmp_path).returncode == 9
    assert AUTHORS[0] in before
    assert cli(*ask).stdout == before


def test_the_second_mapping_file_still_decides():
    found = kakehashi.records(SECOND / "books.csv", mappings=SECOND / "mappings.tsv")
    assert [each["bookEdition"] for each in found] == ["初版", "再版"]


def test_the_list_of_outputs_still_keeps_an_output_from_being_read_back(tmp_path):
    shutil.unpack_archive(SECOND / "folder.zip", tmp_path)
    assert (tmp_path / "folder" / "clean.csv").is_file()
    assert len(kakehashi.records(tmp_path / "folder")) == 2


def test_the_lexicon_opens_whole():
    lexicon = Lexicon.open(FOLDER / "lexicon.bin")
    assert {"著者", "鶴", "起重機"} <= set(lexicon.headwords())
    [mapping] = kakehashi.map_labels("著者", lexicon=FOLDER / "lexicon.bin")
    assert mapping.synsets[0].name == "writer, author"


@pytest.mark.parametrize("release", [FOLDER, SECOND], ids=lambda folder: folder.name)
def test_the_ontology_still_applies_to_data(release):
    graph = rdflib.Graph().parse(release / "ontology.ttl")
    graph += kakehashi.extract.extract(release / "books.csv").graph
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
        "records": {"paths", "of", "where", "sort", "columns", "limit", "offset"},
        "align": {"source", "target", "threshold"},
        "describe": set(),
    }

    async def listed():
        arguments = ["-P", "-m", "kakehashi", "mcp", "--store", str(store)]
        server = mcp.StdioServerParameters(command=sys.executable, args=arguments)
        async with mcp.Client(mcp.stdio_client(server, sys.__stderr__)) as client:
            return (await client.list_tools()).tools

    now = {tool.name: set(tool.input_schema["properties"]) for tool in asyncio.run(listed())}
    assert {name: now[name] & each for name, each in released.items()} == released
