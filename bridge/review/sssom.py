"""The words of SSSOM TSV: its columns and its CURIEs."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Literal, TypeAlias
from urllib.parse import quote, unquote

from ..extract.rdf.terms import JP, PREFIXES
from ..lexicon.vocabulary import site_name, split_iri

FORMAT = 1
NO_TERM = "https://w3id.org/sssom/NoTermFound"
KNOWN_PREFIXES = {
    **PREFIXES,
    "semapv": "https://w3id.org/semapv/vocab/",
    "sssom": split_iri(NO_TERM)[0],
}
MANUAL = "semapv:ManualMappingCuration"
GUESSED = "semapv:CompositeMatching"
JUDGED = "semapv:LLMBasedMatching"
"""The justification of a language model's choice. The row's `mapping_tool` names the model."""

Maker: TypeAlias = Literal["person", "model", "tool"]
"""Who made a row. Each overrules those after it."""
RowCells: TypeAlias = dict[str, str]
"""A row to write, by the keys of its columns."""

_FORMULA = re.compile(r"'*[-=+@＝＋－＠]")
"""The start of a cell that a spreadsheet would run."""
_WORD_PREFIX = "jp."
_FILE_NAME = re.compile(r"/(?!(?:file|https?|urn)\.)([A-Za-z][\w-]{0,30})\.[a-z]+#$", re.ASCII)
"""One that would pass for an IRI's scheme makes no prefix."""


class Prefixes:
    """The prefixes that a file uses.

    sssom-py drops a CURIE with raw Japanese, and a percent-encoded one expands to an IRI that the
    data does not have. So such an IRI is given a prefix of its own, which is its name in Punycode.

    >>> prefixes = Prefixes()
    >>> prefixes.curie("https://w3id.org/kakehashi/jp/著者"), prefixes.used["jp.zw0al2g"]
    ('jp.zw0al2g:', 'https://w3id.org/kakehashi/jp/著者')
    """

    def __init__(self, declared: Mapping[str, str] | None = None) -> None:
        usual = ("dc", "dcterms", "rdfs", "schema", "semapv")
        self.used = {name: KNOWN_PREFIXES[name] for name in usual} | dict(declared or {})
        self._known = {iri: prefix for prefix, iri in (KNOWN_PREFIXES | self.used).items()}

    def curie(self, iri: str) -> str:
        namespace = iri if iri.endswith(("#", "/")) else split_iri(iri)[0]
        name = iri.removeprefix(namespace)
        if quote(name, safe="") == name:
            return f"{self._declare(namespace, _stem(namespace))}:{name}"
        code = re.sub(r"[^\w-]", "_", name.encode("punycode").decode())
        return f"{self._declare(iri, f'{self._known.get(namespace) or _stem(namespace)}.{code}')}:"

    def _declare(self, namespace: str, stem: str) -> str:
        if namespace not in self._known:
            taken = KNOWN_PREFIXES.keys() | self.used.keys()
            names = (f"{stem}{number or ''}" for number in range(len(taken) + 1))
            self._known[namespace] = next(each for each in names if each not in taken)
        self.used[self._known[namespace]] = namespace
        return self._known[namespace]


def _stem(namespace: str) -> str:
    """A prefix that a person knows.

    >>> _stem("file:///data/city.csv#"), _stem("http://dbpedia.org/ontology/")
    ('city', 'dbpedia')
    """
    return found[1] if (found := _FILE_NAME.search(namespace)) else site_name(namespace)


def expanded(curie: str, prefixes: Mapping[str, str]) -> str | None:
    """The IRI that a cell names, or None if its prefix is neither declared nor a usual one."""
    prefix, _, name = curie.strip("<>").partition(":")
    if prefix.startswith(_WORD_PREFIX):
        # The prefix outlasts the metadata, where Shift_JIS turns a rare kanji into "?".
        with suppress(UnicodeError):
            return JP + prefix.removeprefix(_WORD_PREFIX).encode().decode("punycode") + name
    if namespace := prefixes.get(prefix) or KNOWN_PREFIXES.get(prefix):
        return namespace + unquote(name)
    return curie.strip("<>") if name.startswith("//") or prefix == "urn" else None


def seal(*said: str | None) -> str:
    """The `other` cell of a guess. Once it no longer fits its row, a person has edited the row."""
    return f"guess={hashlib.sha256(' '.join(map(str, said)).encode()).hexdigest()[:8]}"


def judged_cells(model: str) -> RowCells:
    """What marks a row as a language model's choice."""
    return {"mapping_justification": JUDGED, "mapping_tool": guarded(model)}


def guarded(text: str) -> str:
    """Text on one line, after an apostrophe if a spreadsheet would take it for a formula."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return f"'{line}" if _FORMULA.match(line) else line


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
