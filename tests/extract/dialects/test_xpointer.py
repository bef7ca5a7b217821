from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakehashi.extract.dialects.xpointer import Pointers
from kakehashi.extract.html.parsing import parse_html

POINTERS = Pointers(
    parse_html(
        '<body><div id="Main"><p>One <b>bold</b> word<!-- c -->s</p>'
        "<p>土屋守の本、土屋守の酒</p></div>"
        '<table><tr><td><a name="x">cell (1)</a></td></tr></table>',
        "page",
    )
)


@pytest.mark.parametrize(
    ("pointer", "text"),
    [
        ("x", "cell (1)"),
        ("element(Main/1/1)", "bold"),
        ("element(/1/1/2)", "cell (1)"),
        ('xpointer(id("Main")/p[1])', "One bold words"),
        ("xpointer(id(%22Main%22)/p%5B2%5D)", "土屋守の本、土屋守の酒"),
        ("xpointer(/HTML[1]/BODY[1]/TABLE[1]/TBODY[1]/TR[1]/TD[1])", "cell (1)"),
        ("xpointer(//div[@id='Main']/p[1]/text()[2])", " word"),
        ('xpointer(string-range(/html[1]/body[1]/div[1]/p[1], "", 3, 6))', "e bold"),
        ('xpointer(string-range(//p, "土屋守", 5, 1)[2])', "酒"),
        ('xpointer(string-range(//td, "^(1^)"))', "(1)"),
        (
            'xpointer(start-point(string-range(id("Main")/p[1],"",10,1))'
            '/range-to(end-point(string-range(id("Main")/p[2],"",3,1))))',
            "words土屋守",
        ),
        ("xpointer(//b/range-to(//p[2]))", "bold words土屋守の本、土屋守の酒"),
    ],
)
def test_a_pointer_selects_its_text(pointer, text):
    assert POINTERS.select(pointer) == text


@pytest.mark.parametrize(
    "pointer",
    [
        "gone",
        "xpointer(//p[3])",
        "xpointer(//p[count(//*) > 1])",
        'xpointer(string-range(//b, "", 9, 1))',
        "xpointer(//p[2]/range-to(//b))",
    ],
)
def test_a_pointer_to_nothing_or_one_that_computes_is_refused(pointer):
    with pytest.raises(ValueError, match=r"selects nothing|supported form"):
        POINTERS.select(pointer)


PIECES = ["string-range(", "start-point(", "/range-to(", 'id("Main")', "//p", "/", "/text()", "/*"]


@given(st.lists(st.sampled_from([*PIECES, "[1]", "[0]", ",''", ",2", ")", "/①", "/ª"]), max_size=9))
def test_any_pointer_selects_part_of_the_text_or_is_refused(pieces):
    with suppress(ValueError):
        assert POINTERS.select(f"xpointer({''.join(pieces)})") in POINTERS.text
