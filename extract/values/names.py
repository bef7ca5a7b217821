"""What a name is the name of: a person, an organization, a facility, a country."""

import re
from functools import cache

from ..patterns import lazy_pattern
from .spelling import entries

_KANJI = "一-鿿々﨑髙ヶケノ之"
_JAPANESE_NAME = lazy_pattern(rf"([{_KANJI}]{{1,4}})(?:,? |,)([{_KANJI}ぁ-んァ-ー]{{1,5}})")
_GIVEN_NAME = lazy_pattern(rf"[{_KANJI}]{{1,2}}[郎朗子介助衛門男夫雄美]?|[ぁ-ん]{{2,4}}子?")
_AFTER_NAME = lazy_pattern(
    r",? ?\(?\d{4}\??-(?:\d{4})?\)?\.?$|,? (?:Jr|Sr|I{2,3})\.?$"
    r"|[ ∥/]+\[?(?:[共編]?[著編訳]|[作画絵文]|監修|ほか|他)\]?$|(?<=...)[著編訳氏]$"
)
_BETWEEN_NAMES = lazy_pattern(r" ?(?:[、;|/]| and | & ) ?")
_BETWEEN_ITEMS = lazy_pattern(" ?[,、;/|] ?")
_INITIALS = lazy_pattern(r"(?:[A-Z]\.-?)+|[A-Z]")
_ASIDE = lazy_pattern(r" ?\([^()]*\)$")


def _listed(name: str) -> frozenset[str]:
    return entries("names", name)


@cache
def _endings(name: str) -> tuple[str, ...]:
    return tuple(_listed(name))


@cache
def _known() -> dict[str, str]:
    """The names that are listed whole, with their kinds."""
    kinds = {
        "regions": "region",
        "state-codes": "region",
        "prefectures": "region",
        "countries": "country",
        "country-codes": "country",
        "languages": "language",
    }
    known = {name: kind for names, kind in kinds.items() for name in _listed(names)}
    return known | {name[:-1]: "region" for name in _listed("prefectures") - {"北海道"}}


def kind_of_name(form: str) -> str:
    """The kind of thing that narrowed text names, or "" if nothing shows it."""
    known = _known()
    if kind := known.get(form) or known.get(form.lower().removesuffix(" prefecture")):
        return kind
    if len(form) <= 7 and re.split("[-_]", form)[0] in _listed("language-codes"):
        return "language"
    first, *others = _BETWEEN_ITEMS.split(form.lower())
    if others and first in known and all(known.get(other) == known[first] for other in others):
        return known[first]
    if any(map(form.__contains__, _listed("legal-forms"))):
        return "organization"
    bare = _ASIDE.sub("", form)
    kind = _by_english_words(bare) if bare[-1:] < "\u3000" else _by_japanese_ending(bare)
    return kind or ("person" if _begins_with_person(bare) else "")


def _by_japanese_ending(name: str) -> str:
    if len(name) < 3:
        return ""
    if name.endswith(_endings("facility-endings")) and not name.endswith("書店"):
        return "facility"
    return "organization" if name.endswith(_endings("organization-endings")) else ""


def _by_english_words(name: str) -> str:
    words = [word.strip(".,") for word in name.lower().split()]
    if len(words) < 2 or name[0].islower():
        return ""
    head = words[words.index("of", 1) - 1] if "of" in words[1:] else words[-1]
    if head in _listed("organization-words") or words[-1] in ("inc", "ltd", "llc"):
        return "organization"
    # Annie Hall and Ann Park are more often people.
    if head in ("hall", "park") and len(words) == 2 and words[0] in _listed("given-names"):
        return ""
    return "facility" if head in _listed("facility-words") else ""


def _begins_with_person(names: str) -> bool:
    first = _BETWEEN_NAMES.split(_AFTER_NAME.sub("", names))[0]
    first = first if first == names else _AFTER_NAME.sub("", first)
    return is_person(first) or ("," in first and is_person(first.partition(",")[0]))


def is_person(name: str) -> bool:
    """Whether the lists of surnames and given names show this to be one person's name."""
    return _is_western(name) if name[:1] < "\u3000" else _is_japanese(name)


def _is_japanese(name: str) -> bool:
    surnames = _listed("japanese-surnames")
    if match := _JAPANESE_NAME.fullmatch(name):
        return match[1] in surnames or match[2].endswith(("郎", "子"))
    if "・" in name:
        return name.partition("・")[0] in _listed("katakana-given-names")
    if name[-1] > "ん" and not any(name[-1] in line for line in _listed("japanese-given-endings")):
        return False
    return any(name[:n] in surnames and _GIVEN_NAME.fullmatch(name, n) for n in (2, 3, 1, 4))


def _is_western(name: str) -> bool:
    surname, comma, given = name.partition(", ")
    words = (f"{given} {surname}" if comma else name).split()
    words = words[:1] + [word for word in words[1:] if word not in _listed("particles")]
    if not 2 <= len(words) <= 4 or not all(map(_is_name_word, words)):
        return False
    first, last = words[0].lower().rstrip("."), words[-1].lower()
    if comma and _known().get(given.lower()) and last not in _listed("surnames"):
        return False
    if first in _listed("given-names") or first in _listed("honorifics"):
        return True
    if _INITIALS.fullmatch(words[0]):
        return "." in words[0] and len(last) > 2
    # A colour or a trade is a surname too, and ends many titles: Soylent Green, The Lion King.
    return last in _listed("surnames") and (bool(comma) or bool(_INITIALS.fullmatch(words[1])))


def _is_name_word(word: str) -> bool:
    letters = re.sub(r"[-.'’]", "", word)
    is_small = word.lower() in ("the", "and", "of", "in", "on") or word.endswith(("'s", "’s"))
    return word[0].isupper() and letters.isalpha() and not is_small
