from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakehashi.extract import extract
from kakehashi.extract.rdf.terms import WN

BASE = "http://example.org/"


def read(onto):
    page = f'<p><A NAME="me" HREF="mailto:a@example.org" ONTO="{escape(onto)}"> Ann <b>Lee</b></A>'
    return extract(page.encode(), base=BASE, only="htmla")


def facts(found):
    return [
        " ".join(
            str(term).replace(BASE, "").replace(WN, "")
            for term in (v.subject, f.label.text, v.object)
        )
        for f in found.fields
        for v in f.values
    ]


@pytest.mark.parametrize(
    ("onto", "expected"),
    [
        ("page:Researcher", ["<> Researcher <Researcher>"]),
        ("'http://example.org/x' : Institute", ["<x> Institute <Institute>"]),
        ("page[email=href; name=body]", ["<> email <mailto:a@example.org>", '<> name "Ann Lee"']),
        ('tag[著者->>{"土屋", tag("b")}]', ['<#me> 著者 "土屋"', "<#me> 著者 <#b>"]),
        (
            "ann:Person[age->30; at='http://example.org/x']",
            ["<#ann> Person <Person>", '<#ann> age "30"', "<#ann> at <x>"],
        ),
        ("knows(page, href)", ["<> knows <mailto:a@example.org>"]),
    ],
)
def test_a_frame_gives_labelled_facts(onto, expected):
    assert facts(read(onto)) == expected


def test_an_attribute_has_its_subjects_class_for_context():
    assert [field.label.context for field in read("page:Book[title=body]").fields] == ["", "Book"]


@pytest.mark.parametrize("onto", ["page", "page:Book[name", "page[=body]", "Book::Thing"])
def test_a_broken_annotation_is_skipped_whole(onto):
    found = read(onto)
    assert (found.triples, len(found.warnings)) == ([], 1)


@given(st.lists(st.sampled_from([*"[]{}():;,='\" _", "page", "tag", "body", "href", "a", "->>"])))
def test_any_annotation_is_read_or_skipped(pieces):
    assert all(warning.startswith("skipped the onto") for warning in read("".join(pieces)).warnings)
