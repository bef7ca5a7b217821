"""An agent as the judge, and what it is told of a filter or an order that may mislead."""

import json
import sys

import pytest

from kakehashi.extract.errors import UsageError
from kakehashi.serve.consulting import with_file
from kakehashi.serve.folders import Folders
from kakehashi.serve.record_filters import RecordFilter
from kakehashi.serve.tools import Tools
from kakehashi.settings import Settings

VOCABULARY = """@prefix : <https://example.org/s#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .
:name a rdf:Property . :depth a rdf:Property ."""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "ours.ttl").write_text(VOCABULARY)
    (tmp_path / "wells.csv").write_text("name,QZX,WVK\nNorth,12,a\nSouth,30,b\n")
    return tmp_path


def answers(reply, **fields):
    [question] = reply["questions"]
    items = (json.loads(x) for x in question["prompt"].split("\n") if x.startswith('{"id"'))
    fields = {"name": "name", **fields}
    return {question["id"]: {each["id"]: fields.get(each["heading"]) for each in items}}


def test_an_agents_answers_hold_for_the_session_and_write_no_file(folder):
    mcp, anyio = pytest.importorskip("mcp"), pytest.importorskip("anyio")
    arguments = ["-m", "kakehashi", "mcp", ".", "--vocab", "ours.ttl", "--timeout", "120"]
    before, paths = sorted(folder.iterdir()), {"paths": ["wells.csv"]}

    async def scenario():
        server = mcp.StdioServerParameters(command=sys.executable, args=arguments, cwd=folder)
        async with mcp.Client(server) as client:

            async def call(tool, **given):
                result = await client.call_tool(tool, given)
                return result.content[0].text if result.is_error else result.structured_content

            assert "has no argument path: it takes of" in await call("records", path="wells.csv")
            given = answers(await call("questions", **paths), QZX="depth")
            assert (await call("answer", answers=given, **paths))["saved_in"] is None
            assert "depth" in (await call("records", **paths))["records"][0]
            assert (await call("questions", **paths))["questions"] == []

    anyio.run(scenario)
    assert sorted(folder.iterdir()) == before


def test_answers_are_checked_and_saved_in_the_file_that_the_server_was_given(folder):
    file = str(folder / "kept.tsv")
    tools = Tools(
        Folders.of([folder]), None, with_file(Settings(vocab=folder / "ours.ttl"), file), file
    )
    given = answers(tools.questions(["wells.csv"], 0), QZX="depth", WVK="colour")
    reply, tools = tools.answer(["wells.csv"], given, "sage-1")
    assert [len(items) for items in reply["refused"].values()] == [1]
    [row] = [
        x
        for x in (folder / "kept.tsv").read_text().split("\n")
        if "\tQZX\t" in x and "subProp" in x
    ]
    assert {"semapv:LLMBasedMatching", "sage-1", "example:depth"} <= {*row.split("\t")}
    [left] = tools.questions(["wells.csv"], 0)["questions"]
    assert ("WVK" in left["prompt"], "QZX" in left["prompt"]) == (True, False)
    with pytest.raises(UsageError, match="no open question"):
        tools.answer(["wells.csv"], given, "sage-1")


def test_a_mixed_order_and_a_source_that_lacks_a_column_are_said(folder):
    rows = '東,990\n西,"39,400人"\n南,屋内500 屋外9000\n'
    (folder / "a.csv").write_text(f"名称,Qzx\n{rows}", "utf-8")
    (folder / "b.csv").write_text("名称,住所\n北,東京都港区\n", "utf-8")
    tools = Tools(Folders.of([folder]), None, Settings())
    ranked = tools.records(["a.csv"], RecordFilter("", {}, "-Qzx", []), 9, 0)
    assert [each["name"] for each in ranked["records"]] == ["西", "東", "南"]
    assert "1 value(s) of Qzx are not numbers" in ranked["hint"]
    found = tools.records(["a.csv", "b.csv"], RecordFilter("", {"Qzx": "99"}, "", []), 9, 0)
    assert "1 of 4 records could not match" in found["hint"]
    assert "b.csv (1)" in found["hint"]
