"""Lists of names, and the role words that catalogues put beside names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from ..data import knowledge
from ..extract.values import kind_of
from ..extract.values.names import is_person
from ..extract.values.spelling import entries
from ..lexicon import Lexicon
from .lists import SEPARATOR, split_outside_brackets
from .target import listed

_AND = r",?\s(?:and|&)\s"
_INITIALS = r"(?:[A-ZÀ-Þ]\.[ -]?){0,3}[A-ZÀ-Þ]\.?"
_REST = r"[^\W\d]{0,25}[^\W\dA-Z]"
_SURNAME = rf"(?:[a-z]{{2,3}} ){{0,2}}[^\W\d_a-z]{_REST}(?:[ '’-]{_REST}){{0,2}}"
_CITED = re.compile(rf"((?:[OD]['’])?{_SURNAME}(?:,? {_INITIALS}| [A-Z]{{2,3}}))(?:{_AND}|, ?|$)")
"""A name in a citation, with what follows it: "Reed A.B., " or "Lowe, P. R., & "."""
_INVERTED = re.compile(r"[^,\d]+, [^,\d]+")
_SERVES_SEVERAL = re.compile(r"(?:[^\x00-\x7f）]\]?|s\.?[)\]]?\.?)$")
"""The end of a role word that serves earlier names too: 訳 and "eds.", but not "(translator)"."""


def _split_at_roles(text: str) -> list[str]:
    """Credits with only a space or a comma between them: "丙川次郎 著 丁田三郎 訳"."""
    pieces, start = [], 0
    for gap in _role_gaps().finditer(text):
        if _without_role(piece := text[start : gap.start(1)])[1]:
            pieces.append(piece)
            start = gap.end()
    return [*pieces, text[start:]] if pieces and _without_role(text[start:])[1] else [text]


@cache
def _role_gaps() -> re.Pattern[str]:
    words = [word for word in roles() if not word.isascii()]
    ends = "".join(word[-1] for word in words)
    return re.compile(rf"((?<=[{ends}\])）〕])[\s,，]+|[\s,，]+(?=(?:{'|'.join(words)})[:：]))")


def _split_names(text: str) -> list[str]:
    """Commas and "and" part only whole names: not "Reed, Ann", "Acme, Inc." or "Mills and Boon"."""
    pieces = split_outside_brackets(
        text, r"[,，]\s*(?:and |& )?|\s(?:and|&)\s(?![Tt]he |[Hh]is |[Hh]er )|[・／/]"
    )
    if len(pieces) > 2 and pieces[-1].lower() in roles():  # "Ann Reed and Bo Ek, editors"
        *names, last = _split_names(text.removesuffix(pieces[-1]).rstrip(", "))
        return [*names, f"{last}, {pieces[-1]}"]
    if len(pieces) < 2:
        return [text]
    if _CITED.match(text) and not _CITED.sub("", text):
        return _CITED.findall(text)
    if re.fullmatch(r"(?:Mrs?|Ms|Dr)\.? \w+", pieces[0]):  # Mr. John and Mrs. Jane Smith
        return [text]
    if text.isascii() and (kind_of(text) == "organization" or _is_about_name(pieces[-1])):
        return [text]
    inverted = split_outside_brackets(text, _AND)
    if len(inverted) > 1 and all(map(_is_inverted, inverted)):
        return inverted
    bare = [_without_role(piece)[0] for piece in pieces]
    has_roles = all(name != piece for name, piece in zip(bare, pieces, strict=True))
    are_whole = all(" " in name and not re.search(r"\d|\.$", name) for name in bare)
    is_long = len(pieces) > 2 and are_whole and kind_of(pieces[-1]) != "organization"
    # A dot also joins the parts of one name: 環境省水・大気環境局.
    is_whole = _is_body if "・" in text and any(map(_is_body, bare)) else _is_whole_in_kanji
    known = [is_person(name) or is_whole(name) for name in bare]
    # "García Márquez, Gabriel José" is one name, and Ann Reed cannot be a surname.
    return pieces if has_roles or is_long or all(known) or (are_whole and known[0]) else [text]


def _is_inverted(credit: str) -> bool:
    return bool(_INVERTED.fullmatch(_without_role(credit)[0])) and not credit.endswith("Jr.")


def _is_body(name: str) -> bool:
    """A legal form at its start does not show where a name ends."""
    return kind_of(name) in ("organization", "facility") and not re.search("(?:法人|会社).", name)


def _is_about_name(piece: str) -> bool:
    """What follows a name and is no other: "Ann Reed, Senior Editor", "Ann Reed, New York"."""
    if _is_post(piece):
        return True
    return " " in piece and (
        kind_of(piece) in ("country", "region", "facility") or _is_plain(piece)
    )


def _is_plain(piece: str) -> bool:
    """Whether some words are the dictionary's, and not a name: Chief Executive, The Guardian."""
    words, lexicon = piece.lower().split(), Lexicon.open()
    if words[0] in entries("names", "given-names") or words[-1] in entries("names", "surnames"):
        return False
    known = (w in ("the", "in", "of") or (len(w) > 3 and lexicon.lemmas(w, "n")) for w in words)
    return all(known) or bool(lexicon.senses(" ".join(words)))


def _is_post(piece: str) -> bool:
    words = piece.lower().replace(".", "").split() or [""]
    if not set(words).isdisjoint(listed("degrees")):
        return len(words) == 1 or piece.isupper()
    return words[-1] in listed("posts") or (len(words) > 2 and words[0] in listed("peerage"))


def _is_one_name(text: str) -> bool:
    """山田、太郎 is one person, and 山田、鈴木 are two."""
    surname, _, given = text.partition("、")
    surnames = entries("names", "japanese-surnames")
    return (
        surname in surnames
        and given not in surnames
        and 0 < len(given) < 3
        and is_person(f"{surname} {given}")
    )


def _is_in_katakana(name: str) -> bool:
    return bool(re.fullmatch("[ァ-ー・=A-Z. ]+", name)) and not name.isascii()


def _is_whole_in_kanji(name: str) -> bool:
    """Hardly any surname or given name has four characters."""
    return bool(re.fullmatch("[一-鿿々]{4,6}(?<![局課室])", name))


@cache
def roles() -> dict[str, list[str]]:
    """The terms that each role word stands for."""
    found = defaultdict(list)
    for term, words in knowledge("records")["roles"].items():
        for word in words.split():
            found[word].append(term)
    return dict(found)


@cache
def _role_patterns() -> list[re.Pattern[str]]:
    by_length = sorted(roles(), key=len, reverse=True)
    japanese = "|".join(word for word in by_length if not word.isascii())
    english = "|".join(re.escape(word) for word in by_length if word.isascii())
    several = f"(?P<role>(?:{japanese})(?:[・,](?:{japanese}))*)"
    patterns = (
        rf"(?P<name>.+?)(?:[\s∥/／]+[\[(（〔【]?|[\[(（〔【]|(?<=[他等\]])|(?<=ほか)){several}[\])）〕】]?",
        rf"(?P<role>{japanese})[:：]\s*(?P<name>.+)",
        rf"(?P<name>.+?)(?:, | [(\[])(?P<role>{english})[)\]]?\.?",
        rf"(?:(?:with (?:an? )?)?(?P<role>{english}) )?by (?P<name>.+)",
        rf"(?P<name>.+?){several}(?P<unspaced>)",
    )
    return [re.compile(pattern, re.IGNORECASE) for pattern in patterns]


def _without_role(text: str) -> tuple[str, list[str]]:
    for pattern in _role_patterns():
        match = pattern.fullmatch(text)
        if match and _is_role(match):
            words = re.split("[・,]", (match["role"] or "written").lower())
            name = match["name"].strip()
            name, earlier = _without_role(name) if "," in name and len(text) < 200 else (name, [])
            return name, earlier + [term for word in words for term in roles()[word]]
    return text, []


def _is_role(match: re.Match[str]) -> bool:
    """Some role words are also given names, or end them: 幸田 文, 吉田栄作, "Harris, Ed."."""
    name, role = match["name"], match["role"] or ""
    if role in listed("also-given-names"):
        is_apart = "unspaced" not in match.groupdict()
        return (
            is_apart
            and len(name) > 1
            and not (match[0].endswith(role) and is_person(f"{name} {role}"))
        )
    if role in listed("also-nouns") and "unspaced" in match.groupdict():
        return is_person(name) or _is_body(name)
    is_short_name = " " not in name and match[0].startswith(f"{name}, ") and role.istitle()
    return not (is_short_name and len(role) < 5) and (
        "unspaced" not in match.groupdict() or len(name) > 2
    )


def credited(text: str, *, with_roles: bool) -> Iterator[tuple[str, list[str]]]:
    """Each name in a cell, with the terms that its role word stands for, if it has one.

    >>> list(credited("Ann Reed, Mark Twain 著; 福沢諭吉 訳", with_roles=True))
    [('Ann Reed', ['author']), ('Mark Twain', ['author']), ('福沢諭吉', ['translator'])]
    """
    wholes = split_outside_brackets(text, SEPARATOR.replace("、", ""))
    is_byline = wholes[1:] and all(_is_post(e) and not _without_role(e)[1] for e in wholes[1:])
    if is_byline or _is_one_name(text):
        yield text, []
        return
    for whole in wholes:
        for group in _split_at_roles(whole) if with_roles else [whole]:
            pieces = [n for p in split_outside_brackets(group, "、") for n in _split_names(p)]
            named = [_without_role(piece) if with_roles else (piece, []) for piece in pieces]
            for place, (name, terms) in enumerate(named):
                # In "A、B 訳" and in "edited by A and B", one word serves both.
                last = next((n for n in range(place, len(named)) if named[n][1]), place)
                later = named[last][1] if _SERVES_SEVERAL.search(pieces[last]) else []
                if "translator" in later and _is_in_katakana(name) > _is_in_katakana(
                    named[last][0]
                ):
                    later = []  # A foreign name before a Japanese translator's is the author's.
                yield name, terms or later or (named[0][1] if " by " in pieces[0] else [])
