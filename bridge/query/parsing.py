"""From the text or file of a query, in any of the three syntaxes, to checked SPARQL."""

import codecs
import os
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lark import Token, Tree
from pyoxigraph import NamedNode, QuerySolutions, Store

from ..extract.errors import InputError, UsageError
from ..extract.terms import PREFIXES
from .columns import printable
from .grammars import TITLES, Mistake, branches, parse_tree, tokens
from .rdql import translate
from .union import written

_SUFFIXES = {".rq": "sparql", ".sparql": "sparql", ".rdql": "rdql", ".squish": "squish"}
_QUOTED = re.compile(
    r"""("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|(<[^<>\s]*>)"""
    r"|(?<![^\s\u3000])(?:#|//).*|/\*(?s:.*?)\*/"
)
_UPDATE = re.compile(
    r"\s*(?:(?:BASE|PREFIX)[^<]*<>\s*)*(INSERT|DELETE|LOAD|CLEAR|CREATE|DROP|COPY|MOVE|ADD|WITH)\b",
    re.IGNORECASE,
)
_FUNCTIONS = """
    ABS ASC AVG BNODE BOUND CEIL COALESCE CONCAT CONTAINS COUNT DATATYPE DAY DESC ENCODE_FOR_URI
    FLOOR GROUP_CONCAT HOURS IF IRI ISBLANK ISIRI ISLITERAL ISNUMERIC ISURI LANG LANGMATCHES LCASE
    MAX MD5 MIN MINUTES MONTH NOW RAND REGEX REPLACE ROUND SAMETERM SAMPLE SECONDS SHA1 SHA256
    SHA384 SHA512 STR STRAFTER STRBEFORE STRDT STRENDS STRLANG STRLEN STRSTARTS STRUUID SUBSTR SUM
    TIMEZONE TZ UCASE URI UUID YEAR
""".split()  # noqa: SIM905
_NO_SERVICE = "SERVICE is not allowed: a query never contacts another endpoint"


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    """A query that has been parsed and checked, and that cannot reach outside its data."""

    name: str
    """What messages call it."""
    syntax: str
    sparql: str
    """As written, or as translated from RDQL or SquishQL."""
    sources: tuple[str, ...]
    """The absolute IRIs in its FROM clauses."""
    named_sources: tuple[str, ...]
    """The absolute IRIs in its FROM NAMED clauses."""
    base: str
    prefixes: Mapping[str, str]
    tree: Tree[Token] = field(repr=False)


def read_query(query: str | os.PathLike[str], *, syntax: str | None = None) -> Query:
    """Parse a query that is given as text or as the path of a file."""
    # Unlike Path.exists, this does not fail on a text too long to be a file's name.
    if isinstance(query, str) and not os.path.exists(query):  # noqa: PTH110
        looks_like_path = Path(query).suffix.lower() in _SUFFIXES or re.fullmatch(
            r"[^\s{(]+", query
        )
        if not looks_like_path:
            return parse_query(query, syntax=syntax)
    path, name = Path(query), os.fspath(query)
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(name, f"cannot read the query: {error.strerror}") from None
    syntax = syntax or _SUFFIXES.get(path.suffix.lower())
    return parse_query(content, syntax=syntax, base=path.resolve().as_uri(), name=name)


def parse_query(
    text: str | bytes,
    *,
    syntax: str | None = None,
    base: str | None = None,
    name: str = "query",
    prefixes: Mapping[str, str] = PREFIXES,
) -> Query:
    """Parse the text of a query. Unlike `read_query`, this never opens a file.

    Relative IRIs resolve against `base`, which is the working folder unless given.
    """
    text = _decode(text, name) if isinstance(text, bytes) else text.removeprefix("\ufeff")
    text = re.sub(r"\r\n?", "\n", text)
    if re.search("[\ud800-\udfff]", text):
        raise InputError(name, "the query is not valid Unicode")
    outline = _QUOTED.sub(lambda found: '""' if found[1] else "<>" if found[2] else " ", text)
    if not outline.strip():
        raise InputError(name, "the query is empty")
    if update := _UPDATE.match(outline):
        raise InputError(name, f"{update[1].upper()} is an update, and queries are read-only")
    syntax = syntax or _detect(outline)
    if syntax not in TITLES:
        raise UsageError(f"unknown query syntax {syntax!r}: choose from {', '.join(TITLES)}")
    base = base or f"{Path.cwd().as_uri().rstrip('/')}/"
    try:
        sparql = text if syntax == "sparql" else translate(text, syntax, prefixes)
        tree = parse_tree(sparql, "sparql")
        _check_names(tree, prefixes)
        _check_with_oxigraph(sparql, base, prefixes)
        written(tree)  # A query too deep to write out fails here, under its name.
    except Mistake as mistake:
        raise mistake.within(name) from None
    except RecursionError:
        raise InputError(name, "the query is nested too deeply") from None
    clauses = list(tree.find_data("source"))
    found = list(zip(_resolve(clauses, tree, base, prefixes), clauses, strict=True))
    return Query(
        name=name,
        syntax=syntax,
        sparql=sparql,
        sources=tuple(iri for iri, clause in found if not tokens(clause, "NAMED")),
        named_sources=tuple(iri for iri, clause in found if tokens(clause, "NAMED")),
        base=base,
        prefixes=prefixes,
        tree=tree,
    )


def _decode(content: bytes, name: str) -> str:
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return content.decode("utf-16" if is_wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        # A query has too little Japanese in it to tell Shift_JIS from EUC-JP safely.
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(name, "this is not UTF-8: save the query as UTF-8", line) from None


def _detect(outline: str) -> str:
    """The syntax of a query, from its text without comments, strings and IRIs."""
    where = re.search(r"(?<![?\w])WHERE\s*\(", outline, re.IGNORECASE)
    head = outline[: where.start()] if where else outline
    if not where or "{" in head or not re.match(r"\s*SELECT\b", head, re.IGNORECASE):
        return "sparql"
    body = re.split(r"(?<=[\s)])(?:AND|USING)\b", outline[where.end() - 1 :], flags=re.I)[0]
    has_bare_uri = re.search(r"(?<![?\w])(?:FROM|FOR)\s+[^<\s]", outline, re.IGNORECASE)
    if "::" in body or "://" in body or has_bare_uri:
        return "squish"
    # What is left differs only in order: a predicate is seldom a variable, and a subject often is.
    is_predicate_first = all(re.match(r"\s*[^?\s,]+\s+\?", each) for each in body.split("(")[1:])
    return "squish" if is_predicate_first and "<>" not in outline else "rdql"


def _check_names(tree: Tree[Token], prefixes: Mapping[str, str]) -> None:
    for clause in tree.find_data("service"):
        raise Mistake(tokens(clause)[0], _NO_SERVICE)
    for call in tree.find_data("call"):
        function = tokens(call)[0]
        if function.type == "NAME" and function.upper() not in _FUNCTIONS:
            raise Mistake(function, f"there is no function {function} in SPARQL 1.1")
    declared = {tokens(each)[1].removesuffix(":") for each in tree.find_data("prefix")}
    for token in tokens(tree, "PREFIXED"):
        prefix = token.partition(":")[0]
        if prefix not in declared and prefix not in prefixes:
            raise Mistake(token, f"unknown prefix {prefix}: add PREFIX {prefix}: <its IRI>")


def _check_with_oxigraph(sparql: str, base: str, prefixes: Mapping[str, str]) -> None:
    """Have Oxigraph parse the query on an empty store, with every "service" in it misspelt.

    Oxigraph needs no space around a keyword, so it reads `service:x {}` as a SERVICE clause where
    the standard sees a name. Only as a keyword does the word fail to parse when it is misspelt.
    """
    salt = secrets.token_hex(8)
    misspelt = re.sub("(?i)(?<=serv)(?=ice)", salt, sparql)
    known = {re.sub("(?i)(?<=serv)(?=ice)", salt, key): iri for key, iri in prefixes.items()}
    try:
        Store().query(misspelt, base_iri=base, prefixes=known)
    except RuntimeError as error:  # An unknown function.
        raise Mistake(Token("", ""), str(error).replace(salt, "")) from None
    except SyntaxError as error:
        found = re.match(r"error at (\d+):(\d+): (.*)", str(error), re.DOTALL)
        if not found:
            raise Mistake(Token("", ""), printable(str(error))) from None
        line, column = int(found[1]), int(found[2])
        column -= len(salt) * misspelt.split("\n")[line - 1][:column].count(salt)
        # Among the tokens that it expected, Oxigraph lists the rule that was broken.
        rule = re.search(r"\b[A-Z][A-Za-z]*(?:\s+[A-Za-z*]+){3,}", found[3])
        cause = " ".join(rule[0].split()) if rule else "a name, an IRI or a call here is not valid"
        raise Mistake(Token("", "", line=line, column=column), f"not SPARQL: {cause}") from None


def _resolve(
    clauses: list[Tree[Token]], tree: Tree[Token], base: str, prefixes: Mapping[str, str]
) -> list[str]:
    """The IRIs of FROM clauses, as Oxigraph reads them under the query's BASE and PREFIXes."""
    prologue = " ".join(written(part) for part in branches(tree) if part.data in ("base", "prefix"))
    names = " ".join(tokens(clause)[-1] for clause in clauses)
    text = f"{prologue} SELECT ?iri {{ VALUES ?iri {{ {names} }} }}"
    solutions = Store().query(text, base_iri=base, prefixes=dict(prefixes))
    assert isinstance(solutions, QuerySolutions)
    return [iri.value for (iri,) in solutions if isinstance(iri, NamedNode)]
