from decimal import Decimal

import pytest

from kakehashi.extract.values.number_formats import read_number_format


@pytest.mark.parametrize(
    ("format", "number", "shown"),
    [
        ("[$€-407]#,##0.00", "25.5", "€25.50"),
        ('#,##0"円"', "3000", "3000円"),
        ('"¥"#,##0;[Red]"¥"\\-#,##0', "-5", "-¥5"),
        ("#,##0.00\\ [$SEK]", "2", "2 SEK"),
        ('_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', "1.5", "$1.50"),
        ('0.0" kg"', "1.234", "1.234 kg"),
        ("[$¥-804]#,##0", "12", "CN¥12"),
        ("[$$-en-CA]#,##0", "12", "CA$12"),
        ("[$¥-411]#,##0", "12", "¥12"),
        ('"$"0"k"', "12", "$12 k"),
        ('0" million"', "12", "12 million"),
        ('0"万t"', "12", "12万t"),
        ('0" (est.)"', "12", "12"),
        ("0.00", "2005.1", "2005.10"),
        ('#,##0,"千円"', "3000", "3000"),
        ('"No."0', "7", "7"),
        ("yyyy/m/d", "45000", "45000"),
    ],
)
def test_a_number_gains_its_unit_and_is_never_rounded(format, number, shown):
    assert read_number_format(format).shown(Decimal(number)) == shown
