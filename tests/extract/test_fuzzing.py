"""Whatever comes in, the result is a graph or a clear refusal. FUZZ_EXAMPLES sets how long."""

import os
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from kakehashi.extract import extract
from kakehashi.extract.errors import KakehashiError
from kakehashi.extract.sources.decoding import decode

fuzz = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "150")))

WORDS = [
    "",
    "a",
    "B:",
    "1",
    "60,00",
    "3万",
    "著者",
    "-",
    "•",
    "0/0/00",
    "1年",
    "&#1;",
    "\u3000",
    "[1]",
]
TAGS = """
    <table> </table> <tr> <tr> <tr> </tr> <td> <td> <td> <th> <th> </td> <thead> <tbody> <tfoot>
    <caption> <col+class=age> <td+colspan=2> <th+colspan=3> <td+rowspan=2> <th+rowspan=0> <th+id=a>
    <td+headers=a> <th+scope=row> <td+hidden> <tr+class=Book+id=r> <tr+bgcolor=red> <b> <div> <li>
    <a+href=x> <a+href=//[+rel=next> </a> <br> <sup> <img+src=x> <dl> <dt> <dd> <pre> <!----> <h2>
    <span+class=name> <p+class=Book> <ol+class=references> <table+class=infobox>
"""
PIECES = st.sampled_from([tag.replace("+", " ") for tag in TAGS.split()])
SHAPES = st.sampled_from([(), (), "all=records", "all=columns", "all=pairs", "all=matrix"])
BYTES = st.sampled_from([b"\x1b$B", b"\x1b(I", b"\x1b(B", b"\xff\xfe", b"\x8f", b"\xad\xa1", b"\0"])


def check(data, **options):
    with suppress(KakehashiError):
        found = extract(data, typed=True, lang="auto", split="a", **options)
        assert not [warning for warning in found.warnings if "dialect failed" in warning]
        for table in found.tables:
            assert table.reason or all(len(row) == len(table.headings) for row in table.rows)


@fuzz
@given(st.lists(BYTES | st.binary(max_size=6)), st.sampled_from([None, "sjis", "euc-jp", "utf-16"]))
def test_any_bytes_decode(chunks, charset):
    data = b"".join(chunks)
    decode(data, charset).text.encode()
    check(data)


@fuzz
@given(st.lists(st.tuples(PIECES, st.sampled_from(WORDS)), min_size=8, max_size=40), SHAPES)
def test_any_markup_gives_a_table_or_a_reason(pieces, shape):
    check(("<table>" + "".join(map("".join, pieces))).encode(), tables=shape)


@fuzz
@given(st.lists(st.lists(st.sampled_from([*WORDS, "", '"', ";"]), max_size=5), max_size=7), SHAPES)
def test_any_csv_gives_a_table_or_a_reason(rows, shape):
    check("\n".join(map(",".join, rows)).encode(), input_format="csv", tables=shape)
