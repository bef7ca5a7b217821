"""EDICT and EDICT2, in EUC-JP or UTF-8, with or without gzip.

著者 [ちょしゃ] /(n) author (usu. of a particular book)/writer/(P)/
発行(P);發行(oK) [はっこう] /(n,vs) (1) publication/(n,vs) (2) {comp} event/(P)/EntL1477390X/
"""

import gzip
import re
import unicodedata
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...extract.errors import InputError
from ..vocabulary import keywords

_LINE = re.compile(r"(?P<words>\S+) (?:\[(?P<readings>[^\]]+)\] )?/(?P<body>.*)")
_TAG = re.compile(r"\s*(?:\(([\w,:-]+)\)|\{([\w,;-]+)\})(?=\s|$)")
# EDICT2 has these among a sense's tags: cross-references, and the forms that alone have the sense.
_REFERENCE = re.compile(r"\s*\((?:See|ant:) (?:[^()]|\([^()]*\))*\)")
_RESTRICTION = re.compile(r"\s*\(([^()a-z]*[^\x00-\x7f][^()a-z]*) only\)")
_PART_OF_SPEECH = re.compile(
    r"n(-\w+)?|v[1245knrsz][\w-]*|v[it]|adj(-\w+)?|adv(-to)?|aux(-\w+)?"
    r"|exp|int|pn|prt|conj|cop(-da)?|ctr|num|pref|suf|unc"
)
_PARTS = {"n": "n", "n-adv": "n", "n-t": "n", "n-pr": "n", "vs": "v", "vs-i": "v", "v1": "v"} | {
    "n-suf": "s",
    "suf": "s",
    "n-pref": "p",
    "pref": "p",
    **{f"adj-{kind}": "a" for kind in ("no", "na", "i", "f", "pn")},
    **{
        f"v5{ending}": "v" for ending in ("b", "g", "k", "k-s", "m", "n", "r", "r-i", "s", "t", "u")
    },
}
_IRREGULAR = frozenset({"iK", "oK", "ik", "ok", "io", "rK", "rk", "sK", "sk"})


@dataclass
class Meaning:
    """A numbered sense, with the notes that the compiled lexicon leaves out."""

    pos: frozenset[str]
    tags: set[str] = field(default_factory=set)
    glosses: list[str] = field(default_factory=list)
    notes: set[str] = field(default_factory=set)
    only: set[str] = field(default_factory=set)
    """The spellings or readings that have this sense, if not all of the entry's do."""

    @property
    def parts(self) -> str:
        return "".join(sorted({_PARTS[pos] for pos in self.pos if pos in _PARTS}))


@dataclass(frozen=True)
class Headword:
    """One spelling with one reading."""

    text: str
    reading: str
    meanings: list[Meaning]
    common: bool
    irregular: bool


def read_edict(path: Path) -> tuple[str, list[Headword]]:
    """The dictionary's date, and its headwords in the file's order."""
    date = "undated"
    found: list[Headword] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", _decode(path)), 1):
        line = line.strip()
        if line.startswith("？？？"):
            date = next(iter(re.findall(r"Created: ([\d-]+)", line)), date)
        elif match := _LINE.fullmatch(line):
            found += _headwords(match)
        elif line:
            raise InputError(str(path), "not an EDICT line: WORD [READING] /GLOSS/.../", number)
    if not found:
        raise InputError(str(path), "the dictionary has no entries")
    return date, found


def _decode(path: Path) -> str:
    data = path.read_bytes()
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.decompress(data)
        except (EOFError, OSError, zlib.error):
            raise InputError(str(path), "the compressed file is damaged: get it again") from None
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16", "replace")
    furthest = 0
    for encoding in ("utf-8-sig", "euc_jp", "euc_jis_2004"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            furthest = max(furthest, error.start)
    raise InputError(str(path), "neither EUC-JP nor UTF-8", data.count(b"\n", 0, furthest) + 1)


def _headwords(line: re.Match[str]) -> Iterator[Headword]:
    items = [item for item in line["body"].split("/") if item and not item.startswith("EntL")]
    meanings = _meanings([item for item in items if item != "(P)"])
    if not meanings:
        return
    words = _forms(line["words"])
    readings = _forms(line["readings"]) if line["readings"] else [("", set())]
    spellings = {word for word, _ in words}
    for word, word_marks in words:
        for reading, reading_marks in readings:
            if reading_marks & spellings and word not in reading_marks:
                continue
            # EDICT2 marks which of an entry's forms are the common ones.
            common = "(P)" in items and all(
                len(forms) == 1 or "P" in marks
                for forms, marks in ((words, word_marks), (readings, reading_marks))
            )
            if own := [each for each in meanings if _applies(each.only, word, reading, spellings)]:
                irregular = bool(_IRREGULAR & (word_marks | reading_marks | own[0].tags))
                yield Headword(word, reading, own, common, irregular)


def _applies(only: set[str], word: str, reading: str, spellings: set[str]) -> bool:
    """A sense may be restricted to some spellings, to some readings, or to both."""
    words, readings = only & spellings, only - spellings
    return (not words or word in words) and (not readings or reading in readings)


def _forms(text: str) -> list[tuple[str, set[str]]]:
    """Spellings or readings, each with its marks and the spellings that it is restricted to."""
    forms = re.findall(r"([^;()]+)((?:\([^()]*\))*)", unicodedata.normalize("NFKC", text))
    return [(form, set(re.findall(r"[^;,()]+", marks))) for form, marks in forms]


def _meanings(items: list[str]) -> list[Meaning]:
    meanings: list[Meaning] = []
    for item in items:
        tags, only, item = _leading_tags(item)
        pos = frozenset(filter(_PART_OF_SPEECH.fullmatch, tags))
        if not meanings or any(tag.isdigit() for tag in tags):
            meanings.append(Meaning(pos or (meanings[-1].pos if meanings else frozenset("n"))))
        meaning = meanings[-1]
        meaning.only |= only
        meaning.tags.update(tag for tag in tags if tag not in pos and not tag.isdigit())
        while notes := re.findall(r"\([^()]*\)", item):
            meaning.notes |= keywords(" ".join(notes))
            item = re.sub(r"\([^()]*\)", " ", item)
        if gloss := " ".join(item.split()):
            meaning.glosses.append(gloss)
    return [meaning for meaning in meanings if meaning.glosses]


def _leading_tags(item: str) -> tuple[list[str], set[str], str]:
    """The tags before a gloss, the forms that they restrict it to, and the rest."""
    tags: list[str] = []
    only: set[str] = set()
    while match := _TAG.match(item) or _RESTRICTION.match(item) or _REFERENCE.match(item):
        if match.re is _TAG:
            tags += re.split("[,;]", match[1] or match[2])
        elif match.re is _RESTRICTION:
            only.update(re.split(r",\s*", unicodedata.normalize("NFKC", match[1])))
        item = item[match.end() :]
    return tags, only, item
