"""A client that knows nothing of a store of real tables, and takes every name from an answer."""

import csv
import re
import sys

import pytest

from kakehashi import Store

mcp, anyio = pytest.importorskip("mcp"), pytest.importorskip("anyio")
openpyxl = pytest.importorskip("openpyxl")

SHELTERS = re.compile("hinan|evacuation")


async def phone_number(call):
    classes = (await call("describe"))["classes"]
    phone = re.search(r"\w+:\w*phone", str(classes))[0]
    found = await call("records", where={"name": "高松市中央図書館"}, columns=[phone])
    return found["records"][0]["telephone"]


async def largest_shelter(call):
    classes = (await call("describe"))["classes"]
    [kind, *_] = [each for each in classes if any(map(SHELTERS.search, each["sources"]))]
    details = (await call("describe", of=kind["class"]))["classes"]
    terms = [term for each in details for term in each["terms"]]
    capacity = next(
        each["term"] for each in terms if re.search("収容|capacity", str(each["headings"]))
    )
    sources = [name for each in classes for name in each["sources"] if SHELTERS.search(name)]
    found = await call("records", where={"@source": sources}, sort=f"-{capacity}", limit=1)
    return found["records"][0]["name"]


async def events_of_september(call):
    classes = (await call("describe"))["classes"]
    [source] = [name for each in classes for name in each["sources"] if "events-data" in name]
    [events] = (await call("describe", of=source))["classes"]
    date = next(each["term"] for each in events["terms"] if "Date" in each["term"])
    where = {"@source": source, date: ["9月", "-09-"]}
    found = await call("records", of=events["class"], where=where, columns=["name"], limit=100)
    return found["total"]


def cells(file):
    if file.suffix == ".csv":
        rows = list(csv.reader(file.read_text("utf-8-sig").splitlines()))
    else:
        rows = list(openpyxl.load_workbook(file).active.values)
    return [dict(zip(rows[0], row, strict=False)) for row in rows[1:]]


def test_each_question_takes_at_most_four_calls(shared, tmp_path):
    tables = shared / "tables"
    with Store(tmp_path / "store") as store:
        store.index([tables / "ja-schema", tables / "en-schema"])
    [library, *_] = cells(tables / "en-schema/takamatsu-city/library-data.xlsx")
    shelters = cells(tables / "ja-schema/AyaH-Lab/hinanbasyo.csv")
    capacity = next(heading for heading in shelters[0] if "収容" in heading)
    largest = max(shelters, key=lambda row: int(re.sub(r"\D", "", row[capacity]) or 0))
    days = [
        str(row["開催日"]) for row in cells(tables / "ja-schema/takamatsu-city/events-data.xlsx")
    ]
    expected = {
        phone_number: library["telephoneNumber"],
        largest_shelter: largest["名称"],
        events_of_september: sum(bool(re.search("[9９]月|-09-", day)) for day in days),
    }
    arguments = ["-m", "kakehashi", "mcp", "--store", str(tmp_path / "store"), "--timeout", "120"]

    async def scenario():
        server = mcp.StdioServerParameters(command=sys.executable, args=arguments)
        async with mcp.Client(server) as client:
            calls = []

            async def call(tool, **given):
                calls.append(tool)
                result = await client.call_tool(tool, given)
                assert not result.is_error, result.content[0].text
                return result.structured_content

            for question, answer in expected.items():
                calls.clear()
                assert await question(call) == answer
                assert len(calls) <= 4

    anyio.run(scenario)
