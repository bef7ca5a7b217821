"""RDQL and SquishQL, translated to SPARQL.

Both languages let the operator choose the type: `>=` reads its operands as numbers and `eq` reads
them as text, whatever their datatypes. SPARQL lets the data choose, so the translation casts.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal as OneOf
from urllib.parse import quote

from lark import Token, Transformer, Tree, v_args
from lark.exceptions import VisitError
from pyoxigraph import Literal, NamedNode, QueryBoolean, Store

from ..extract.rdf.terms import PREFIXES
from .grammars import Mistake, parse_tree, tokens

_NUMBER = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_ESCAPE = re.compile(r"\\(u[0-9A-Fa-f]{4}|.)")
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}
_NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\]|%(?![0-9A-Fa-f]{2})')
_PLAIN_NAME = re.compile(r"[A-Za-z]\w*:[A-Za-z_぀-ヺー一-鿿][\w-]*")
# Schemes whose URIs look like prefixed names.
_SCHEMES = {"data", "doi", "file", "geo", "info", "isbn", "mailto", "news", "tag", "tel", "urn"}
_OPERATORS = {"==": "=", "<>": "!=", "eq": "=", "ne": "!="}


@dataclass(frozen=True, slots=True)
class _Value:
    """A SPARQL expression, and what is known of its type."""

    sparql: str
    kind: OneOf["variable", "iri", "text", "tagged", "number", "truth"]
    constant: str | None = None

    @property
    def as_text(self) -> str:
        if self.constant is not None and self.kind != "iri":
            return str(Literal(self.constant))
        return f"STR({self.sparql})"

    @property
    def as_number(self) -> str:
        return self.sparql if self.kind == "number" else f"xsd:double({self.as_text})"

    @property
    def as_truth(self) -> str:
        return self.sparql if self.kind == "truth" else f'({self.as_text} = "true")'

    @property
    def may_be_number(self) -> bool:
        if self.kind in ("text", "tagged"):
            return bool(_NUMBER.fullmatch(self.constant or ""))
        return self.kind in ("variable", "number")


def translate(text: str, syntax: str, prefixes: Mapping[str, str]) -> str:
    """The SPARQL that asks the same as an RDQL or SquishQL query."""
    tree = parse_tree(text, syntax)
    try:
        return _Translation(tree, prefixes).transform(tree)
    except VisitError as error:
        raise error.orig_exc from None


@v_args(inline=True)
class _Translation(Transformer[Token, str]):
    """Builds the SPARQL for a parsed RDQL or SquishQL query, rule by rule."""

    def __init__(self, tree: Tree[Token], prefixes: Mapping[str, str]) -> None:
        super().__init__()
        self._namespaces = dict(prefixes)
        for prefix, namespace in map(tokens, tree.find_data("prefix")):
            self._namespaces[_unescape(prefix)] = _reference(namespace)
        self._taken = set(tokens(tree, "VARIABLE"))
        self._matched = dict.fromkeys(tokens(next(tree.find_data("patterns")), "VARIABLE"))
        self._used: set[str] = set()
        self._sources: list[str] = []
        self._body: list[str] = []

    def start(self, selection: str, *_: object) -> str:
        if re.search(r"xsd:\w+\(", "".join(self._body)):
            self._used.add("xsd")
        prologue = [f"PREFIX {prefix}: <{PREFIXES[prefix]}>" for prefix in sorted(self._used)]
        body = [f"  {line}" for line in self._body]
        return "\n".join([*prologue, f"SELECT {selection}", *self._sources, "WHERE {", *body, "}"])

    def selection(self, *variables: Token) -> str:
        return " ".join(dict.fromkeys(variables) or self._matched) or "*"

    def sources(self, *addresses: Token) -> None:
        self._sources = [f"FROM <{_reference(address)}>" for address in addresses]

    def pattern(self, subject: _Value, predicate: _Value, value: _Value) -> None:
        if value.kind not in ("number", "truth"):
            self._body.append(f"{subject.sparql} {predicate.sparql} {value.sparql} .")
            return
        # A bare 2002 matches "2002" as well as any typed literal of that value.
        name = f"?value{len(self._body)}"
        while name in self._taken:
            name += "_"
        holder = _Value(name, "variable")
        self.pattern(subject, predicate, holder)
        self.constraints(self.comparison(holder, "==", value))

    def predicate_first(self, predicate: _Value, subject: _Value, value: _Value) -> None:
        self.pattern(subject, predicate, value)

    def constraints(self, *conditions: _Value) -> None:
        for condition in conditions:
            truth = condition.as_truth
            self._body.append(f"FILTER {truth}" if truth[0] == "(" else f"FILTER ({truth})")

    def either(self, *conditions: _Value) -> _Value:
        return _Value(f"({' || '.join(each.as_truth for each in conditions)})", "truth")

    def both(self, *conditions: _Value) -> _Value:
        return _Value(f"({' && '.join(each.as_truth for each in conditions)})", "truth")

    def negation(self, condition: _Value) -> _Value:
        return _Value(f"(!{condition.as_truth})", "truth")

    def comparison(self, left: _Value, written: str, right: _Value) -> _Value:
        operator = _OPERATORS.get(written.lower(), written)
        numbers = f"{left.as_number} {operator} {right.as_number}"
        is_numeric = not written.isalpha() and left.may_be_number and right.may_be_number
        if operator not in ("=", "!="):
            texts = f"{left.as_text} {operator} {right.as_text}"
            return _Value(f"({numbers if is_numeric else texts})", "truth")
        if "tagged" in (left.kind, right.kind) and not is_numeric:
            same = f"sameTerm({left.sparql}, {right.sparql})"
            return _Value(same if operator == "=" else f"(!{same})", "truth")
        if is_numeric and "number" in (left.kind, right.kind):
            return _Value(f"({numbers})", "truth")
        # The first test that applies decides. The last is for blank nodes, which have no text.
        tests = [numbers] if is_numeric else []
        tests += [f"{left.as_text} {operator} {right.as_text}"]
        tests += [f"{left.sparql} {operator} {right.sparql}"]
        return _Value(f"COALESCE({', '.join(tests)})", "truth")

    def match(self, value: _Value, operator: Token, written: Token) -> _Value:
        delimited = written.removeprefix("m")
        mark = delimited[0]
        pattern, _, flags = delimited[1:].rpartition(mark)
        # Perl lets any character be escaped; Oxigraph refuses it beyond ASCII.
        pattern = re.sub(r"\\([^ -~])|(\\.)", lambda found: found[1] or found[2], pattern)
        arguments = f"{Literal(pattern)}, {Literal(flags)}" if flags else str(Literal(pattern))
        if not _is_regex(arguments):
            raise Mistake(
                written, "this pattern is invalid, or needs look-around or a backreference"
            )
        test = f"REGEX({value.as_text}, {arguments})"
        return _Value(f"(!{test})" if operator == "!~" else test, "truth")

    def like(self, value: _Value, part: _Value) -> _Value:
        pieces = (part.constant or "").split("%")
        pattern = ".*".join(re.sub(r"[\\.+*?()|\[\]{}^$]", r"\\\g<0>", piece) for piece in pieces)
        return _Value(f'REGEX({value.as_text}, {Literal(pattern)}, "is")', "truth")

    def language(self, value: _Value, tag: _Value) -> _Value:
        return _Value(f"LANGMATCHES(LANG({value.sparql}), {tag.as_text})", "truth")

    def arithmetic(self, left: _Value, operator: Token, right: _Value) -> _Value:
        a, b = left.as_number, right.as_number
        if operator == "%":
            return _Value(f"({a} - {b} * xsd:integer({a} / {b}))", "number")
        return _Value(f"({a} {operator} {b})", "number")

    def signed(self, sign: Token, value: _Value) -> _Value:
        return _Value(f"({sign}{value.as_number})", "number")

    def call(self, function: _Value, argument: _Value) -> _Value:
        """As with a variable, the operator decides whether the result is a number or text."""
        return _Value(f"{function.sparql}({argument.sparql})", "variable")

    def variable(self, name: Token) -> _Value:
        if name not in self._matched:
            raise Mistake(name, f"{name} is in no pattern of the WHERE clause")
        return _Value(name, "variable")

    def name(self, token: Token) -> _Value:
        written = _reference(token)
        prefix, colon, local = written.partition(":")
        is_url = local.startswith("//")
        if colon and not is_url and prefix in self._namespaces:
            written = self._namespaces[prefix] + local.removeprefix(":")
        elif colon and not is_url and prefix.lower() not in _SCHEMES:
            raise Mistake(token, f"unknown prefix {prefix}: add USING {prefix} FOR <its IRI>")
        elif not colon and token.type != "IRI":
            raise Mistake(token, f"{token} is neither a ?variable nor a URI")
        try:
            NamedNode(written if colon else f"file:///{written}")
        except ValueError as error:
            raise Mistake(token, f"<{written}> is not an IRI: {error}") from None
        return _Value(self._abbreviated(written), "iri", written)

    def word(self, token: Token) -> _Value:
        if re.match(r"[^\W\d][\w.+-]*:", token):
            return self.name(token)
        return _Value(str(Literal(token.value)), "text", token.value)

    def text(self, quoted: Token, *suffixes: Token | _Value) -> _Value:
        text = _unescape(quoted)[1:-1]
        written = str(Literal(text))
        match suffixes:
            case [*_, _Value() as datatype]:  # A datatype overrides a language.
                return _Value(f"{written}^^{datatype.sparql}", "tagged", text)
            case [language]:
                return _Value(f"{written}{language}", "tagged", text)
        return _Value(written, "text", text)

    def number(self, *parts: Token) -> _Value:
        written = "".join(parts)
        if "x" in written.lower():
            return _Value(str(int(written, 16)), "number", written)
        sparql = re.sub(r"\.(?![0-9])", ".0", written)
        # Oxigraph's integers have 64 bits, and its decimals 18 places.
        is_long = len(sparql) > 18 and "e" not in sparql.lower()
        return _Value(f"{sparql}e0" if is_long else sparql, "number", written)

    def boolean(self, token: Token) -> _Value:
        return _Value(token.lower(), "truth", token.lower())

    def _abbreviated(self, iri: str) -> str:
        for prefix, namespace in PREFIXES.items():
            name = f"{prefix}:{iri.removeprefix(namespace)}"
            if iri.startswith(namespace) and _PLAIN_NAME.fullmatch(name):
                self._used.add(prefix)
                return name
        return f"<{iri}>"


def _unescape(token: Token) -> str:
    def character(found: re.Match[str]) -> str:
        code = found[1]
        return chr(int(code[1:], 16)) if len(code) > 1 else _CONTROLS.get(code, code)

    try:  # Java wrote a character beyond U+FFFF as two escapes.
        return _ESCAPE.sub(character, token).encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeError:
        raise Mistake(token, "an escape here is half of a surrogate pair") from None


def _reference(token: Token) -> str:
    """An IRI, bare or in brackets, in a form that cannot break out of SPARQL's brackets."""
    written = token[1:-1].strip() if token.type == "IRI" else token
    # Any other backslash is part of a Windows path.
    written = re.sub(r"\\(?!u[0-9A-Fa-f]{4})", "/", written)
    return _NOT_IN_IRI.sub(lambda found: quote(found[0]), _unescape(token.update(value=written)))


def _is_regex(arguments: str) -> bool:
    """Whether Oxigraph takes the pattern. One that it does not would silently match nothing."""
    answer = Store().query(f'ASK {{ BIND(REGEX("", {arguments}) AS ?x) FILTER BOUND(?x) }}')
    return isinstance(answer, QueryBoolean) and bool(answer)
