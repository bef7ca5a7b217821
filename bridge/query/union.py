"""Writing a SPARQL query out again, so that it sees a triple once however many graphs hold it.

Every page's graphs repeat the axioms that it uses, and Oxigraph's union of graphs keeps each
copy, which would multiply rows and counts. So each triple pattern becomes a SELECT DISTINCT of
its own. LATERAL, an extension of Oxigraph's, hands each the bindings so far, so that it is still
an index look-up and not a scan.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count

from lark import Token, Tree

from ..extract.terms import RDF
from .grammars import branches, tokens

Branch = Tree[Token] | Token


@dataclass(frozen=True, slots=True)
class _Pattern:
    subject: str
    path: Branch
    object: str

    @property
    def variables(self) -> list[str]:
        terms = (self.subject, _term(self.path), self.object)
        return [term for term in dict.fromkeys(terms) if term[0] == "?"]

    def cost(self, bound: set[str]) -> int:
        """A rough rank of how many triples match, once some variables have values."""
        verb = _term(self.path)
        subject, predicate, value = (
            term[0] == "?" and term not in bound for term in (self.subject, verb, self.object)
        )
        is_type = verb in ("a", "rdf:type", str(RDF("type")))
        is_unconnected = bool(bound and self.variables) and bound.isdisjoint(self.variables)
        return 16 * is_unconnected + 6 * subject + 4 * value + 2 * predicate + is_type


def written(branch: Branch) -> str:
    """Part of a query as text, without its comments."""
    if isinstance(branch, Token):
        return str(branch)
    return _joined(branch, map(written, branch.children))


def over_union(tree: Tree[Token]) -> str:
    """The query, for a default graph in which a triple may stand many times."""
    return _Rewriting(tree).branch(tree)


def _joined(tree: Tree[Token], parts: Iterable[str]) -> str:
    # Oxigraph takes no space between the name of some functions and their arguments.
    return ("" if tree.data in ("literal", "call") else " ").join(parts)


def _term(branch: Branch) -> str:
    text = written(branch)
    return f"?{text[1:]}" if text[0] == "$" else text


class _Rewriting:
    def __init__(self, tree: Tree[Token]) -> None:
        taken = {variable[1:] for variable in tokens(tree, "VARIABLE")}
        self._unused = (f"?_{number}" for number in count() if f"_{number}" not in taken)
        self._hidden: set[str] = set()
        self._blanks: dict[str, str] = {}

    def branch(self, branch: Branch) -> str:
        if isinstance(branch, Token) or branch.data == "graph":
            return written(branch)
        parts = branches(branch)
        if branch.data in ("exists", "minus") and not any(branch.find_data("subquery")):
            return written(branch)  # These ask only whether there is a match.
        if branch.data == "group":
            return self._group(parts)
        if branch.data == "construct" and parts[-1].data == "template":
            return f"CONSTRUCT {written(parts[-1])} WHERE {self._group(branches(parts[-1]))}"
        return _joined(branch, map(self.branch, branch.children))

    def _group(self, parts: list[Tree[Token]], outer: Iterable[str] = ()) -> str:
        clauses: list[str] = []
        patterns: list[_Pattern] = []
        bound = set(outer)

        def close_block() -> None:
            if patterns:
                block = self._block(patterns, bound)
                clauses.append(f"LATERAL {block}" if clauses else block)
                patterns.clear()

        # A filter holds for its whole group, and does not end a block of triples.
        for part in (part for part in parts if part.data != "filter"):
            if part.data == "triples":
                for statement in branches(part):
                    subject, *properties = statement.children
                    self._describe(self._node(subject, patterns), properties, patterns)
                continue
            close_block()
            inner = branches(branches(part)[0]) if part.data == "optional" else []
            if clauses and inner and all(each.data in ("triples", "filter") for each in inner):
                clauses.append(f"LATERAL {{ OPTIONAL {self._group(inner, bound)} }}")
            else:
                clauses.append(self.branch(part))
                bound.update(map(_term, tokens(part, "VARIABLE")))
        close_block()
        clauses += [self.branch(part) for part in parts if part.data == "filter"]
        return f"{{ {' '.join(clauses)} }}"

    def _block(self, patterns: list[_Pattern], bound: set[str]) -> str:
        """The patterns joined, most selective first. Adds their variables to `bound`."""
        waiting, steps = list(patterns), []
        while waiting:
            best = min(waiting, key=lambda pattern: pattern.cost(bound))
            waiting.remove(best)
            steps.append(self._step(best, bound))
            bound.update(best.variables)
        joined = f"{{ {' LATERAL '.join(steps)} }}"
        variables = {variable for pattern in patterns for variable in pattern.variables}
        if variables.isdisjoint(self._hidden):
            return joined
        return (
            f"{{ SELECT {' '.join(sorted(variables - self._hidden)) or self._fresh()} {joined} }}"
        )

    def _step(self, pattern: _Pattern, bound: set[str]) -> str:
        subject, path, value = pattern.subject, pattern.path, pattern.object
        if isinstance(path, Token) or path.data not in ("sequence", "inverse", "bracketed"):
            return f"{{ SELECT DISTINCT * {{ {subject} {written(path)} {value} }} }}"
        # A sequence matches once for each route, so its stops need variables too.
        links = [link for link in path.children if link not in ("/", "^", "(", ")")]
        if path.data == "inverse":
            return self._step(_Pattern(value, links[0], subject), bound)
        stops = [subject, *(self._fresh() for _ in links[1:]), value]
        return self._block(list(map(_Pattern, stops, links, stops[1:])), set(bound))

    def _describe(self, subject: str, lists: Iterable[Branch], patterns: list[_Pattern]) -> None:
        for verb, *values in _properties(lists):
            for value in values:
                patterns.append(_Pattern(subject, verb, self._node(value, patterns)))

    def _node(self, node: Branch, patterns: list[_Pattern]) -> str:
        """The term for a node. A blank one becomes a variable, for DISTINCT to tell apart."""
        if isinstance(node, Token) and node.type == "BLANK":
            return self._blanks.setdefault(node.value, self._fresh())
        if isinstance(node, Token) or node.data in ("literal", "nil"):
            return _term(node)
        if node.data == "collection":
            first, rest = (Token("IRI", str(RDF(name))) for name in ("first", "rest"))
            tail = str(RDF("nil"))
            for item in reversed(node.children[1:-1]):
                cell = self._fresh()
                patterns.append(_Pattern(cell, first, self._node(item, patterns)))
                patterns.append(_Pattern(cell, rest, tail))
                tail = cell
            return tail
        variable = self._fresh()
        self._describe(variable, branches(node), patterns)
        return variable

    def _fresh(self) -> str:
        variable = next(self._unused)
        self._hidden.add(variable)
        return variable


def _properties(lists: Iterable[Branch]) -> Iterator[list[Branch]]:
    """Each verb of a property list, followed by its objects."""
    for properties in lists:
        assert isinstance(properties, Tree)
        for each in branches(properties):
            yield [child for child in each.children if child != ","]
