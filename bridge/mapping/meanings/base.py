"""The base of meanings in `data/meanings/`: what people keep columns of, and their wordings."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ...data import FOLDER, knowledge
from ...extract.rdf.names import JAPANESE

WORDS = knowledge("meanings/words")
SILENT = frozenset(WORDS["silent"].split())
SAME, LOOSE = 0.92, 0.55
"""How surely a wording stands for its meaning, and one that is marked with ~."""

_TOKEN = re.compile(
    rf"[{JAPANESE}]+|[A-Z]{{2,}}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_A-Za-z]+"
)
_SETTLED = re.compile("[a-z ]+|[\u3041-\u3096\u30a1-\u30faー\u4e00-\u9fff]+")
"""A text that is its own tokens already, as most of the base's wordings are."""
_LINE = re.compile(r"(?P<name>[a-z0-9 ]+?)(?: \[(?P<kind>[a-z ]+)\])? =(?P<wordings>.*)")
_ACCENTS = re.compile("[\u0300-\u036f]|['’]s\\b")
_SYMBOLS = str.maketrans(
    {"#": " no ", "№": " no ", "〒": "郵便番号", "%": " percent ", "ß": "ss", "・": " ", "ø": "o"}
)
_SPELLINGS: dict[str, str] = dict(pair.split(":") for pair in WORDS["spellings"].split())


class NamedMeaning(NamedTuple):
    """One thing that a column can hold, such as a house number or a debit."""

    name: str
    """In plain English words, with the head last."""
    kind: str
    """What its values are, as one of the `kinds` of `words.toml`, or "" if its head says."""
    wordings: Sequence[str]
    subject: str
    """The name of its file."""


class MeaningBase:
    """Finds the meanings of some words, however they are spaced, inflected or ordered."""

    def __init__(self, meanings: Iterable[NamedMeaning]) -> None:
        self.kinds: dict[str, str] = {}
        self.subjects: dict[str, set[str]] = defaultdict(set)
        self.initials: dict[str, set[str]] = defaultdict(set)
        """For each meaning, the first letters of its longer wordings."""
        self.stems: set[str] = set()
        """Each word of each wording."""
        self._meanings: dict[str, dict[str, float]] = defaultdict(dict)
        for meaning in meanings:
            name = " ".join(stems(meaning.name))
            self.subjects[name].add(meaning.subject)
            if meaning.kind:
                self.kinds[name] = meaning.kind
            for wording in meaning.wordings:
                self._add(wording, name, LOOSE if wording[0] == "~" else SAME)
            self._add(name, name, 1)

    def of(self, words: Sequence[str]) -> dict[str, float]:
        """The names of the meanings that some stems have together, each with how surely."""
        found = self._meanings.get("".join(words))
        return found or self._meanings.get(" ".join(sorted(words))) or {}

    def __contains__(self, word: str) -> bool:
        return word in self._meanings

    def _add(self, wording: str, name: str, strength: float) -> None:
        words = stems(wording.removeprefix("~"))
        self.stems.update(words)
        if len(words) > 2 and strength > LOOSE:
            self.initials[name].add("".join(word[0] for word in words))
        for key in {"".join(words), " ".join(sorted(words))}:
            known = self._meanings[key]
            known[name] = max(strength, known.get(name, 0))


@cache
def shipped_base() -> MeaningBase:
    return MeaningBase(shipped_meanings())


def shipped_meanings() -> Iterator[NamedMeaning]:
    for path in sorted(FOLDER.glob("meanings/*.txt")):
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
            if found := _LINE.fullmatch(line):
                wordings = filter(None, map(str.strip, found["wordings"].split(",")))
                yield NamedMeaning(found["name"], found["kind"] or "", list(wordings), path.stem)
            elif line and not line.startswith("#"):
                raise ValueError(f"{path.name}:{number}: expected `name [kind] = wording, wording`")


def tokens(text: str) -> list[str]:
    """The lower-case words, numbers and runs of Japanese in a text, in any style of writing.

    >>> tokens("RoadName_2 (Straße)")
    ['road', 'name', '2', 'strasse']
    """
    if _SETTLED.fullmatch(text):
        return text.split()
    if not text.isascii():
        plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(_SYMBOLS)))
        text = unicodedata.normalize("NFC", plain)
    elif not text.isalpha():
        text = _ACCENTS.sub("", text.translate(_SYMBOLS))
    return [each.lower() for each in _TOKEN.findall(text)]


def stems(text: str) -> list[str]:
    words = tokens(text)
    return [stem(each) for each in words if each not in SILENT] or words


@lru_cache(100_000)
def stem(word: str) -> str:
    """A word without a plural's ending or a loanword's last long vowel, in American spelling."""
    if not word.isascii():
        return word.removesuffix("ー") if len(word) > 3 else word
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        if word in _SPELLINGS:
            return _SPELLINGS[word]
        if word.endswith("ies"):
            word = word[:-3] + "y"
        else:
            word = word[: -2 if word.endswith(("sses", "xes", "ches", "shes")) else -1]
    return _SPELLINGS.get(word, word)
