"""Telling the class names that say what something is from those that say how it looks."""

# ruff: noqa: SIM905

import re
from functools import lru_cache

from .names import language

# A name with one of these words in it is about looks or layout.
_STYLING = frozenset(
    """
    left right center centre centered middle top bottom align aligned valign justify
    odd even stripe striped zebra hover active inactive selected current disabled focus
    big bigger small smaller large larger tiny huge wide narrow mini xs sm md lg xl half full
    bold italic underline strike strong em emphasis emph light dark muted plain normal upper lower
    uppercase lowercase smallcaps mono monospace nowrap wrap nobr nobreak ellipsis truncate indent
    red green blue yellow orange purple pink brown black white gray grey silver highlight hilite
    container wrapper inner outer row rows col cols column columns cell grid flex block inline
    box boxed panel pane card layout spacer clear clearfix float pull push fixed sticky relative
    absolute border bordered rounded shadow margin padding pad bg font fg theme skin style styles
    header footer head foot body main sidebar aside nav navi navbar navigation menu breadcrumb
    breadcrumbs toolbar tab tabs pager pagination banner hero jumbotron modal dialog popup overlay
    dropdown tooltip accordion carousel slider widget component module root app
    button btn icon ico badge pill chip arrow caret spinner loader toggle close more readmore logo
    form input field control checkbox radio
    hidden hide show visible invisible collapse collapsed collapsible expanded fade noprint print
    sortable unsortable sort sorted sorting sorter asc responsive mobile desktop pc sp
    table tbl wikitable infobox thead tbody tr td th span div dl dt dd ul li
    lead primary secondary success danger warning info alert default external internal extiw
    num numeric txt separator sep divider bullet anchor permalink plainlinks plainlist
    左 右 中央 上 下 赤 青 緑 黒 白 太字 強調 斜体 大 小 枠 見出し 本文 標準 奇数 偶数 左寄せ 右寄せ
    中央揃え ヘッダー フッター メニュー ボタン 表 段落 箇条書き
    """.split()
)

# These are about looks alone, but "first-name" and "list-price" are not.
_STYLING_ALONE = frozenset(
    """
    first last text content contents item items list link links label value data entry section
    heading subheading caption new alt on off open no image img thumb thumbnail line page meta
    """.split()
)

# Word processors and documentation tools name their paragraph styles so.
_PARAGRAPH_STYLES = frozenset(
    """
    title subtitle standard paragraph para quote quotation note notes footnote endnote abstract
    summary description name date example code source figure preformatted toc index
    copyright caution important tip error message search details detail intro view area
    """.split()
)

_FRAMEWORKS = frozenset(
    """
    js is has no u c l o p m mw wp fa fas far glyphicon ui ng v el ant mui mso mdc mdl mat md css
    sc jsx svelte elementor uk w text ms mt mb ml mr mx my pt pb pl pr px py d apple gmail yui
    polaris chakra mantine react vue
    """.split()
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


@lru_cache(maxsize=4096)
def type_names(attribute: str) -> tuple[str, ...]:
    """The capitalised or Japanese names in a class attribute that may name a kind of thing."""
    return tuple(name for name in attribute.split() if _is_type(name))


@lru_cache(maxsize=4096)
def property_names(attribute: str) -> tuple[str, ...]:
    """The lower-case or Japanese names in a class attribute that may name a property."""
    return tuple(name for name in attribute.split() if not name[0].isupper() and is_word(name))


def is_word(name: str) -> bool:
    """Whether a class name is made of words, none of which is about looks."""
    if language(name) == "ja":
        return name.isalpha() and name not in _STYLING
    if not re.fullmatch(r"[A-Za-z]{2,}(?:[-_][A-Za-z]+)*|(?i:isbn)-?1[03]", name):
        return False
    words = [word.lower() for word in _WORD.findall(name)]
    if len(words) == 1:
        return words[0] not in _STYLING and words[0] not in _STYLING_ALONE | _FRAMEWORKS
    return words[0] not in _FRAMEWORKS and _STYLING.isdisjoint(words)


def _is_type(name: str) -> bool:
    if language(name) == "ja":
        return is_word(name)
    if not re.fullmatch(r"(?:[A-Z][a-z]+)+", name) or not is_word(name):
        return False
    last = _WORD.findall(name)[-1].lower()
    return name == "WebPage" or last not in _STYLING_ALONE | _PARAGRAPH_STYLES
