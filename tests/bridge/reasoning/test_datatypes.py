from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Literal

from kakehashi.reasoning.datatypes import ANY, DATATYPES, contains, value_of


@pytest.fixture
def value(graph):
    return lambda literal: value_of(graph(f":s :p {literal} .")[0][2])


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("1", "1.00", True),
        ("1", "1e0", False),
        ("1", "true", False),
        ('"1"^^xsd:boolean', "true", True),
        ("0e0", "-0e0", False),
        ('"NaN"^^xsd:double', '"NaN"^^xsd:double', True),
        ('"0.1"^^xsd:float', '"0.100000001"^^xsd:float', True),
        ('"1e40"^^xsd:float', '"INF"^^xsd:float', True),
        ("0.1000000000000000000000000000000001", "0.1", False),
        ('"a"', '"a"^^xsd:token', True),
        ('"a"', '"a"@en', False),
        ('"a"@en', '"a@EN"^^rdf:PlainLiteral', True),
        ('"0a"^^xsd:hexBinary', '"0A"^^xsd:hexBinary', True),
        ('"1999-12-31T24:00:00Z"^^xsd:dateTime', '"2000-01-01T00:00:00+00:00"^^xsd:dateTime', True),
        (
            '"2000-01-01T09:00:00+09:00"^^xsd:dateTime',
            '"2000-01-01T00:00:00Z"^^xsd:dateTime',
            False,
        ),
        ("\"<a b='1'/>\"^^rdf:XMLLiteral", '"<a  b=\\"1\\"></a>"^^rdf:XMLLiteral', True),
    ],
)
def test_literals_are_the_same_when_their_values_are(value, one, other, same):
    assert (value(one) == value(other)) is same


@pytest.mark.parametrize(
    "literal",
    [
        '"４２"^^xsd:integer',
        '"1_000"^^xsd:integer',
        '" 1"^^xsd:integer',
        '"1\\n"^^xsd:decimal',
        '"inf"^^xsd:double',
        '"a  b"^^xsd:token',
        '"1900-02-29T00:00:00"^^xsd:dateTime',
        '"AB=="^^xsd:base64Binary',
        '"<a>"^^rdf:XMLLiteral',
    ],
)
def test_what_python_accepts_and_xml_schema_does_not_is_ill_typed(value, literal):
    with pytest.raises(ValueError):
        value(literal)


def test_a_datatype_outside_owl_is_never_ill_typed(value):
    assert value('"soon"^^xsd:date') is value('"1"^^:metre') is None


@given(st.text("0123456789+-.:=@TZEa <>/", max_size=22))
def test_any_text_is_ill_typed_or_a_value_of_its_own_datatype(text):
    for datatype in set(DATATYPES) - {ANY}:
        with suppress(ValueError):
            assert contains(datatype, value_of(Literal(text, datatype=datatype)))
