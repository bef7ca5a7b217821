import pytest

import kakehashi
from kakehashi.query import ask


@pytest.mark.parametrize(
    ("call", "result"),
    [
        ("kh:year('明治六年頃')", "1873"),
        ("kh:year('明5.2')", "1872"),
        ("kh:year('c.1850')", "1850"),
        ("kh:year('1868-1912')", "1868"),
        ("kh:year('01/02/2003')", "2003"),
        ("kh:year('2002-12-25'^^xsd:date)", "2002"),
        ("kh:year('1299.99')", None),
        ("kh:year(<urn:1999>)", None),
        ("kh:date('平成14年12月25日')", "2002-12-25"),
        ("kh:date('25/12/2002')", "2002-12-25"),
        ("kh:date('1875') < kh:date('明治8年4月')", "true"),
        ("kh:date('01/02/2003')", None),
        ("kh:number('2,054人') + 1", "2055"),
        ("kh:number('３万５千円')", "35000"),
        ("kh:number('$1,299.99')", "1299.99"),
        ("kh:number('▲5')", "-5"),
        ("kh:number('12 Angry Men')", None),
        ("kh:number('12,50')", None),
        ("kh:year('慶応3年12月9日')", None),
        ("kh:year('大正20年')", None),
        ("kh:date('慶応3年2月9日')", None),
        ("kh:date('明5.2')", "1872-01-01"),
        ("kh:number('2,054人(2020年)')", "2054"),
        ("kh:number('12 goats')", "12"),
        ("kh:number('5 (millions)')", None),
        ("kh:number('5 bn')", None),
        ("kh:number('₹2,40,000')", "240000"),
        ("kh:number()", None),
    ],
)
def test_a_function_reads_a_value_as_it_was_typed(call, result):
    [[value]] = ask(f"SELECT ({call} AS ?value) {{}}", [])
    assert (value if value is None else str(value)) == result


def test_one_filter_finds_a_period_however_it_was_written():
    years = ["1875", "明治6年", "1876-04-01", "1854", "大正3年"]
    tables = [f"書名,出版年\n本,{year}".encode() for year in years]
    found = kakehashi.enrich_all(tables, input_format="csv").query(
        "SELECT ?d { [] jp:出版年 ?d FILTER (kh:year(?d) >= 1868 && kh:year(?d) <= 1912) }"
    )
    assert {str(row.d) for row in found} == set(years[:3])
