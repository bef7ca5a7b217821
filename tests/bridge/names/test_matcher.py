import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kakehashi.names.folding import fold, letters
from kakehashi.names.index import NameIndex
from kakehashi.names.matcher import NameMatcher
from kakehashi.names.parsing import parse_name

MATCHER = NameMatcher()
SAME = """
芥川龍之介 | 芥川竜之介
渡邉 | 渡辺
霞ヶ関 | 霞が関
コンピュータ | ｺﾝﾋﾟｭｰﾀｰ
㈱髙島屋 | 株式会社高島屋
Acme Co., Ltd. | ACME Inc
s&#227;o tom&#233; | São Tomé
Henry VIII | Henry 8th
第三小学校 | 第3小学校
Natsume, Soseki, 1867-1916 | Sōseki Natsume
夏目漱石 | Soseki Natsume
なつめ そうせき | 夏目 漱石
Itoh | Ito
Univ. of Tokyo | University of Tokyo
Mississipi | Mississippi
WHO | World Health Organization
スーパーツール | SUPER TOOL CO.,LTD.
ＮＥＣネッツエスアイ | エヌイーシーネッツエスアイ
三菱電機 | Mitsubishi Electric Corporation
意匠特許 | design patent
Burma | Myanmar
米国 | United States
"""
DIFFERENT = """
Mercury (planet) | Mercury (metal)
Smith, John, 1580-1631 | Smith, John, 1938-1994
J. Smith | K. Smith
Austria | Australia
Gambia | Zambia
North Korea | South Korea
Part I | Part II
C++ | C#
第一小学校 | 第二小学校
田辺小学校 | 田辺中学校
山田ホールディングス | Tanaka Holdings
fiction | non-fiction
"""
TEXTS = st.text("aZé1 .,()&#;+ー々ァッんヴ山﨑株式会社第十ヶ・\u200b𠮷٣²", max_size=12) | st.text(
    max_size=8
)


def pairs(table):
    return [line.split(" | ") for line in table.strip().splitlines()]


@pytest.mark.parametrize(("one", "other"), pairs(SAME))
def test_two_ways_to_write_a_name_are_alike_and_the_index_finds_them(one, other):
    assert MATCHER.compare(one, other).score > 0.85
    assert MATCHER.compare(other, one).score > 0.85
    names = [parse_name(second) for _, second in pairs(SAME)]
    found = NameIndex(names, MATCHER).candidates(parse_name(one), 2)
    assert other in [names[place].text for place in found]


@pytest.mark.parametrize(("one", "other"), pairs(DIFFERENT))
def test_names_of_different_things_stay_apart(one, other):
    assert MATCHER.compare(one, other).score < 0.6


def test_initials_and_titles_fit_a_persons_full_name():
    short, full, other = (
        parse_name(text, "person")
        for text in ("Tolkien, J. R. R.", "Prof. John Ronald Reuel Tolkien", "Tolkien, C.")
    )
    assert MATCHER.compare(short, full).score > 0.75 > 0.5 > MATCHER.compare(short, other).score


def test_the_evidence_names_what_agrees_and_what_does_not():
    assert MATCHER.compare("有限会社高島屋", "株式会社高島屋").evidence == (
        "“有限会社高島屋” resembles “株式会社高島屋”",
        "but their legal forms differ",
    )


def test_a_word_that_many_names_have_counts_for_little():
    schools = [parse_name(f"{town} Elementary School") for town in ("Oak", "Elm", "Ash") * 40]
    schools += [parse_name("Birch Elementary School"), parse_name("Birch")]
    matcher = NameMatcher(schools, meanings=False)
    assert matcher.compare(*schools[-2:]).score > matcher.compare(schools[-2], schools[0]).score


@settings(max_examples=150, deadline=None, derandomize=True)
@given(TEXTS, TEXTS)
def test_any_two_texts_get_a_score_and_only_equal_ones_are_called_the_same(one, other):
    found = MATCHER.compare(one, other)
    assert 0 <= found.score <= 1
    assert one == other or not any("both are called" in line for line in found.evidence)
    assert MATCHER.compare(one, one).score == bool(one.strip())
    assert letters(fold(one)) == letters(one)
