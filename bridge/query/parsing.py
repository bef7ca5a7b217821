"""From the text or file of a query, in any of the three syntaxes, to checked SPARQL."""

import codecs
import os
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from lark import Token, Tree
from pyoxigraph import QuerySolutions, Store

from ..extract.errors import InputError, UsageError
from ..extract.rdf.terms import PREFIXES
from .functions import FUNCTIONS
from .grammars import TITLES, Mistake, branches, parse_tree, tokens, written
from .rdql import translate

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
    tree: Tree[Token] = field(repr=False)
    """What is to be run, without the FROM clauses."""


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

    Relative IRIs resolve against `base`, which is the working folder unless given. `prefixes` are
    those that RDQL and SquishQL need not declare.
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
        _check_names(tree)
        clauses = list(tree.find_data("source"))
        _suit_oxigraph(tree)
        _check_with_oxigraph(tree, base)
        found = [(_resolve(tokens(each)[-1], tree, base), each) for each in clauses]
    except Mistake as mistake:
        raise mistake.within(name) from None
    except RecursionError:
        raise InputError(name, "the query is nested too deeply") from None
    return Query(
        name=name,
        syntax=syntax,
        sparql=sparql,
        sources=tuple(iri for iri, clause in found if not tokens(clause, "NAMED")),
        named_sources=tuple(iri for iri, clause in found if tokens(clause, "NAMED")),
        base=base,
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
    return "squish" if is_predicate_first and "<>" not in outline[len(head) :] else "rdql"


def _check_names(tree: Tree[Token]) -> None:
    for clause in tree.find_data("service"):
        raise Mistake(tokens(clause)[0], _NO_SERVICE)
    for call in tree.find_data("call"):
        function = tokens(call)[0]
        if function.type == "NAME" and function.upper() not in _FUNCTIONS:
            raise Mistake(function, f"there is no function {function} in SPARQL 1.1")
    declared = {tokens(each)[1].removesuffix(":") for each in tree.find_data("prefix")}
    for token in tokens(tree, "PREFIXED"):
        prefix = token.partition(":")[0]
        if prefix not in declared and prefix not in PREFIXES:
            raise Mistake(token, f"unknown prefix {prefix}: add PREFIX {prefix}: <its IRI>")


def _suit_oxigraph(tree: Tree[Token]) -> None:
    """Respell what is valid SPARQL and yet fails in Oxigraph, and take the FROM clauses out."""
    for node in list(tree.iter_subtrees()):
        node.children = [
            _respelt(child) if isinstance(child, Token) else child
            for child in node.children
            if isinstance(child, Token) or child.data != "source"
        ]


def _respelt(token: Token) -> Token:
    if token.type == "PREFIXED":  # Oxigraph takes only one bare dot; sense: names have two.
        prefix, _, local = token.partition(":")
        return token.update(value=prefix + ":" + re.sub(r"\\?\.", r"\\.", local))
    return token.update(value=token.lower()) if token.type in ("TRUE", "FALSE") else token


def _check_with_oxigraph(tree: Tree[Token], base: str) -> None:
    """Have Oxigraph run the query on an empty store, with every "service" in it misspelt.

    Oxigraph needs no space around a keyword, so it could find a SERVICE clause where our grammar
    sees part of a name. Only as a keyword does the word fail to parse when it is misspelt.
    """
    salt = secrets.token_hex(8)
    misspell = partial(re.compile("(?i)(?<=serv)(?=ice)").sub, salt)
    text = misspell(written(tree))
    prefixes = {misspell(prefix): iri for prefix, iri in PREFIXES.items()}
    try:
        Store().query(text, base_iri=base, prefixes=prefixes, custom_functions=FUNCTIONS)
    except RuntimeError as error:  # An unknown function.
        raise Mistake(Token("", ""), str(error).replace(salt, "")) from None
    except SyntaxError as error:
        # Among the tokens that it expected, Oxigraph lists the rule that was broken.
        rule = re.search(r"\b[A-Z][A-Za-z]*(?:\s+[A-Za-z*]+){3,}", str(error))
        cause = " ".join(rule[0].split()) if rule else "an IRI, a string or a call is not valid"
        place = Token("", "")
        if found := re.match(r"error at (\d+):(\d+)", str(error)):
            *above, line = text.split("\n")[: int(found[1])]
            place = _token_after("".join(above) + line[: int(found[2]) - 1], salt, tree)
        raise Mistake(place, f"not SPARQL: {cause}") from None


def _token_after(start: str, salt: str, tree: Tree[Token]) -> Token:
    """The token that Oxigraph had reached when it had read the start of the misspelt query."""
    left = len("".join(start.replace(salt, "").split()))
    for token in tokens(tree):
        left -= len("".join(token.split()))
        if left < 0:
            break
    return token


def _resolve(name: Token, tree: Tree[Token], base: str) -> str:
    """The IRI in a FROM clause, as Oxigraph reads it under the query's BASE and PREFIXes."""
    prologue = " ".join(written(part) for part in branches(tree) if part.data in ("base", "prefix"))
    text = f"{prologue} SELECT ({name} AS ?iri) {{}}"
    try:
        solutions = Store().query(text, base_iri=base, prefixes=PREFIXES)
    except SyntaxError:
        raise Mistake(name, f"{name} is not a valid IRI") from None
    assert isinstance(solutions, QuerySolutions)
    return str(next(solutions)["iri"])[1:-1]
