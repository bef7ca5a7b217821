"""What someone did for a work: by a relator term or code, or by the statement of responsibility."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from ...data import knowledge
from ..rdf.terms import DCTERMS, SCHEMA

_LONGEST_WORD = 4


@cache
def _roles() -> dict[str, list[str]]:
    """The terms for each role word, relator term and relator code."""
    found: dict[str, list[str]] = {}
    for table in (knowledge("records")["roles"], knowledge("crosswalks/relators")):
        for role, listed in table.items():
            for word in listed.split():
                terms = found.setdefault(word.rstrip(".").replace("_", " "), [])
                terms += [role] if role not in terms else []
    return found


def terms_of_role(role: str) -> tuple[str, str]:
    """Its terms in schema.org and in Dublin Core."""
    broad = {"author": "creator", "creator": "creator", "publisher": "publisher"}
    return SCHEMA + role, DCTERMS + broad.get(role, "contributor")


def roles_named(relators: Iterable[str]) -> list[str]:
    """The roles for some terms, codes or IRIs. One that is not known makes a contributor."""
    said = (re.split("[/#]", each.strip())[-1].strip(" .,;:()[]").lower() for each in relators)
    named = [each for each in said if each]
    found = [role for each in named for role in _roles().get(each, ())]
    return list(dict.fromkeys(found)) or ["contributor"] * bool(named)


def roles_stated(name: str, names: Sequence[str], statements: Sequence[str]) -> list[str]:
    """The roles that a statement such as "A 著 ; B, C 共訳" gives to one of the record's names."""
    clauses = [each.strip() for text in statements for each in re.split("[;；]", text)]
    for clause in clauses:
        if _is_in(name, clause):
            return _roles_in(_about(name, clause)) or ["author"] * (clause == clauses[0])
    # A foreign name is in Latin letters in its heading, and in katakana in the statement.
    foreign = (each for each in clauses if re.match("[A-Z.・ ]*[ァ-ヺ]", each))
    others = [_roles_in(c) for c in foreign if not any(_is_in(each, c) for each in names)]
    return others[0] if others and all(each == others[0] for each in others) else []


def _about(name: str, clause: str) -> str:
    """Of "by A, translated by B" or "A著, B訳", the part that has the name."""
    parts = re.split(r"(?i)(?:,|\band)\s+(?=(?:\w+ ){1,3}by )|(?<=[著訳編])[,、]", clause)
    return next((each for each in parts if _is_in(name, each)), clause).strip()


def _is_in(name: str, clause: str) -> bool:
    if name.isascii() or not re.search("[぀-鿿]", name):
        surname = name.partition(",")[0].strip().lower()
        return bool(re.search(rf"(?<![a-z]){re.escape(surname)}(?![a-z])", clause.lower()))
    return re.sub(r"[\s,，]", "", name) in re.sub(r"\s", "", clause)


def _roles_in(clause: str) -> list[str]:
    known = _roles()
    if marked := re.search(r"[\s∥/\[〔]([^\s\[\]〔〕∥/\x00-\x7f]+)[\]〕]?[.,]?$", clause):
        found = [role for word in marked[1].split("・") for role in known.get(word, ())]
        if found:
            return list(dict.fromkeys(found))
    ending, given_names = clause.rstrip(".,"), knowledge("records")["also-given-names"].split()
    for size in range(_LONGEST_WORD, 0, -1):
        word = ending[-size:]
        if not word.isascii() and word in known and word not in given_names:
            return known[word]
    # Codes and abbreviations are too like names and initials to count here.
    said = re.findall(r"\b[a-z]{6,}\b", clause.lower())
    return list(dict.fromkeys(role for word in said for role in known.get(word, ())))
