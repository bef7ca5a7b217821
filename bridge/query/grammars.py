"""The three grammars, and syntax errors in words."""

import unicodedata
from functools import cache
from importlib.resources import files

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from ..extract.errors import InputError
from ..output.columns import printable

TITLES = {"sparql": "SPARQL", "rdql": "RDQL", "squish": "SquishQL"}

_KINDS = {
    "$END": "the end of the query",
    "COMPARISON": "a comparison",
    "IRI": "an <IRI>",
    "NUMBER": "a number",
    "PREFIXED": "a prefixed name",
    "REGEX": "a /pattern/",
    "STRING": "a string",
    "VARIABLE": "a ?variable",
    "WORD": "a name",
}
_MOST_SUGGESTIONS = 7


class Mistake(Exception):
    """Something wrong at one token of a query whose name is not known here."""

    def __init__(self, token: Token, cause: str) -> None:
        super().__init__(cause)
        self.token = token

    def within(self, name: str) -> InputError:
        return InputError(name, printable(str(self)), self.token.line, self.token.column)


@cache
def _parser(syntax: str) -> Lark:
    grammar = (files(__package__) / f"{syntax}.lark").read_text(encoding="utf-8")
    if syntax == "sparql":  # Every token is kept, since the query is written out again.
        return Lark(grammar, parser="lalr", lexer="basic", keep_all_tokens=True)
    return Lark(grammar, parser="lalr")


def parse_tree(text: str, syntax: str) -> Tree[Token]:
    """The tree of a query. Raises `Mistake` where the text leaves the grammar."""
    parser = _parser(syntax)
    try:
        return parser.parse(text)
    except UnexpectedCharacters as error:
        place = Token("", error.char, line=error.line, column=error.column)
        is_quote = error.char in "\"'"
        cause = "this string is not closed" if is_quote else f"unexpected {_named(error.char)}"
    except UnexpectedToken as error:
        place = error.token
        cause = f"unexpected {place.value[:30]!r}"
        if place.type == "$END":
            place = Token("", "", line=place.end_line or 1, column=place.end_column or 1)
            cause = "the query ends too soon"
        expected = sorted(filter(None, (_describe(parser, name) for name in error.accepts or ())))
        if 0 < len(expected) <= _MOST_SUGGESTIONS:
            cause += f"; expected {' or '.join(expected)}"
    raise Mistake(place, f"not {TITLES[syntax]}: {cause}")


def _named(character: str) -> str:
    """A character, with its name where it is invisible or may pass for another."""
    name = "" if character.isascii() else unicodedata.name(character, "").lower()
    if not name:
        return repr(character)
    code = f"U+{ord(character):04X} {name}"
    plain = unicodedata.normalize("NFKC", character)
    shown = f"{character!r} ({code})" if character.isprintable() else code
    return f"{shown}: type {plain!r}" if plain.isascii() else shown


def _describe(parser: Lark, terminal: str) -> str | None:
    if terminal in _KINDS:
        return _KINDS[terminal]
    pattern = parser.get_terminal(terminal).pattern
    if pattern.type != "str":
        return None
    return pattern.value if pattern.value.isupper() else repr(pattern.value)


def branches(tree: Tree[Token]) -> list[Tree[Token]]:
    """The children that are not tokens."""
    return [child for child in tree.children if isinstance(child, Tree)]


def tokens(tree: Tree[Token], *kinds: str) -> list[Token]:
    """The tokens under a tree in the order written: all of them, or those of the given kinds."""
    return list(
        tree.scan_values(lambda leaf: isinstance(leaf, Token) and (not kinds or leaf.type in kinds))
    )


def written(branch: Tree[Token] | Token) -> str:
    """Part of a SPARQL query as text, without its comments."""
    if isinstance(branch, Token):
        return str(branch)
    # Oxigraph takes no space between the name of some functions and their arguments.
    return ("" if branch.data in ("literal", "call") else " ").join(map(written, branch.children))
