"""The dialects: one row for each way that a page can say something.

A dialect is a module of `dialects` with one function:

    def read(document: Document, options: Options, found: Extraction) -> None
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module

from ..errors import KakehashiError, LimitError, UsageError
from ..model import Document, Extraction, log
from ..options import Options
from ..recording import gather_markup


@dataclass(frozen=True, slots=True)
class Attribute:
    """An attribute as a sign, in any case. All of them are looked for in one scan of the text."""

    name: str
    """Three letters at least."""
    value: str = ""
    """A pattern for how its value begins."""


Sign = Attribute | str | Callable[[Document, Options], bool]
"""An attribute, a piece of the page's text, or a quick test."""


@dataclass(frozen=True, slots=True)
class Dialect:
    """One way that a page can say something, and the signs that it does."""

    name: str
    """The module's name, and what `--only` takes."""
    signs: tuple[Sign, ...] = ()
    """A page must show one of these, if there are any, before the module is even imported."""
    default: bool = True


def _may_be_transformed(document: Document, options: Options) -> bool:
    """Any XML may be, through its namespace."""
    asked = options.xslt or options.catalog
    return bool(asked) or document.root.tag != "html" or "<?xml-stylesheet" in document.text[:8192]


def _declares_namespaces(document: Document, options: Options) -> bool:
    if document.xml is None:
        return "xmlns:" in document.text
    return document.xml.count(b"xmlns") > 1


_RDF_XML = "/22-rdf-syntax-ns#"
_PREFIXED = r"[\w\s-]*:"

DIALECTS = (
    Dialect("head"),
    Dialect("classes"),
    Dialect("tables"),
    Dialect("lists"),
    Dialect("links"),
    Dialect("grddl", (Attribute("profile"), Attribute("transformation"), _may_be_transformed)),
    Dialect("embedded", (_RDF_XML, Attribute("type", "text/turtle"))),
    Dialect("foreign", (_declares_namespaces,)),
    Dialect(
        "rdfa",
        (
            *map(Attribute, ("property", "typeof", "about", "vocab")),
            *(Attribute(name, _PREFIXED) for name in ("rel", "rev")),
        ),
    ),
    Dialect("microdata", (Attribute("itemprop"), Attribute("itemtype"))),
    Dialect("jsonld", (Attribute("type", r"application/ld(?:\+|&#)"),)),
    Dialect("hyperrdf", (Attribute("profile"), Attribute("rel", _PREFIXED))),
    Dialect("rddl", (Attribute("profile"),)),
    Dialect("palmer", default=False),
    Dialect("htmla", (Attribute("onto"),)),
    Dialect("shoe", (Attribute("key"), Attribute("prefix"), Attribute("isa"))),
    # Last, because it resolves the annotations that the others have found.
    Dialect("annotea", ("/annotation-ns#",)),
)


def read_dialects(document: Document, options: Options, found: Extraction) -> None:
    """Add what each chosen dialect finds. One that fails gives a warning, and the rest go on."""
    attributes = cache(partial(_attributes_in, document.text))

    def shows(sign: Sign) -> bool:
        if isinstance(sign, Attribute):
            return sign in attributes()
        return sign in document.text if isinstance(sign, str) else sign(document, options)

    for dialect in _chosen(options):
        if dialect.signs and not any(map(shows, dialect.signs)):
            continue
        try:
            import_module(f".{dialect.name}", __package__).read(document, options, found)
        except (LimitError, UsageError, MemoryError):
            raise
        except Exception as error:
            log.debug("the %s dialect failed", dialect.name, exc_info=True)
            kind = "" if isinstance(error, KakehashiError) else f"{type(error).__name__}: "
            found.warn(f"the {dialect.name} dialect failed: {kind}{' '.join(str(error).split())}")
    gather_markup(found)


def _chosen(options: Options) -> Iterator[Dialect]:
    names = [dialect.name for dialect in DIALECTS]
    asked = [*options.only, *options.also]
    for name in asked:
        if name not in names:
            raise UsageError(f"there is no dialect {name!r}: choose from {', '.join(names)}")
    if options.xslt:
        asked.append("grddl")
    return (d for d in DIALECTS if d.name in asked or (d.default and not options.only))


def _attributes_in(text: str) -> set[Attribute]:
    signs, scan = _scan(DIALECTS)
    return {signs[(match.lastindex or 0) - 1] for match in scan.finditer(text)}


@cache
def _scan(dialects: tuple[Dialect, ...]) -> tuple[list[Attribute], re.Pattern[str]]:
    """The attribute signs, and a pattern with a group for each.

    It starts from "=", which `re` skips to quickly, and rejects most by the three letters before.
    """
    signs = list(dict.fromkeys(s for d in dialects for s in d.signs if isinstance(s, Attribute)))
    endings = sorted({case(sign.name[-3:]) for sign in signs for case in (str.lower, str.upper)})
    groups = (
        rf"""(?:(?<=[\s"':]{s.name}=)|(?<=\s{s.name}\s=))(?=\s*["']?\s*{s.value})()"""
        for s in signs
    )
    return signs, re.compile(rf"=(?<=(?:{'|'.join(endings)}|\w\w\s)=)(?i:{'|'.join(groups)})")
