"""Writing a SPARQL query out again, so that it sees a triple once however many graphs hold it.

Every page's graphs repeat the axioms that it uses, and Oxigraph's union of graphs keeps each
copy, which would multiply rows and counts. So each triple pattern becomes a SELECT DISTINCT of
its own. LATERAL, an extension of Oxigraph's, hands each the bindings so far, so that it is still
an index look-up and not a scan.
"""

from collections.abc import Iterable, Iterator
from itertools import count, pairwise, takewhile
from typing import NamedTuple

from lark import Token, Tree

from ..extract.rdf.terms import RDF
from .grammars import branches, tokens

Branch = Tree[Token] | Token


class _Pattern(NamedTuple):
    """One triple pattern of a query, as text."""

    subject: str
    verb: str
    object: str

    @property
    def variables(self) -> list[str]:
        return [term for term in self if term[0] == "?"]

    def cost(self, bound: set[str]) -> int:
        """A rough rank of how many triples match, once some variables have values."""
        subject, predicate, value = (term[0] == "?" and term not in bound for term in self)
        is_type = self.verb in ("a", "rdf:type", str(RDF("type")))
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
    """Writes a parsed query out again, with each pattern matched once across graphs."""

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

        for part in _in_joining_order(parts):
            if part.data == "triples":
                for statement in branches(part):
                    subject, *properties = statement.children
                    self._describe(self._node(subject, patterns), properties, patterns)
                continue
            close_block()
            lateral = self._lateral(part, bound) if clauses else None
            clauses.append(lateral or self.branch(part))
            bound.update(map(_term, tokens(part, "VARIABLE")))
        close_block()
        clauses += [self.branch(part) for part in parts if part.data == "filter"]
        return f"{{ {' '.join(clauses)} }}"

    def _lateral(self, part: Tree[Token], bound: set[str]) -> str | None:
        """A clause that is handed the bindings so far, if that cannot change its meaning."""
        groups = [branches(group) for group in branches(part)]
        kinds = {each.data for group in groups for each in group}
        if part.data == "optional" and kinds <= {"triples", "filter"}:
            return f"LATERAL {{ OPTIONAL {self._group(groups[0], bound)} }}"
        if part.data == "union" and kinds <= {"triples"}:
            return f"LATERAL {{ {' UNION '.join(self._group(each, bound) for each in groups)} }}"
        return None

    def _block(self, patterns: list[_Pattern], bound: set[str]) -> str:
        """The patterns joined, most selective first. Adds their variables to `bound`."""
        waiting, steps = list(patterns), []
        while waiting:
            best = min(waiting, key=lambda pattern: pattern.cost(bound))
            waiting.remove(best)
            steps.append(f"{{ SELECT DISTINCT * {{ {' '.join(best)} }} }}")
            bound.update(best.variables)
        joined = f"{{ {' LATERAL '.join(steps)} }}"
        variables = {variable for pattern in patterns for variable in pattern.variables}
        if variables.isdisjoint(self._hidden):
            return joined
        return (
            f"{{ SELECT {' '.join(sorted(variables - self._hidden)) or self._fresh()} {joined} }}"
        )

    def _links(self, subject: str, path: Branch, value: str) -> Iterator[_Pattern]:
        """A path as patterns. A sequence matches once a route, so its stops become variables."""
        if isinstance(path, Token) or path.data not in ("sequence", "inverse", "bracketed"):
            yield _Pattern(subject, _term(path), value)
            return
        links = [link for link in path.children if link not in ("/", "^", "(", ")")]
        stops = [subject, *(self._fresh() for _ in links[1:]), value]
        if path.data == "inverse":
            stops.reverse()
        for link, (start, end) in zip(links, pairwise(stops), strict=True):
            yield from self._links(start, link, end)

    def _describe(self, subject: str, lists: Iterable[Branch], patterns: list[_Pattern]) -> None:
        for verb, *values in _properties(lists):
            for value in values:
                patterns.extend(self._links(subject, verb, self._node(value, patterns)))

    def _node(self, node: Branch, patterns: list[_Pattern]) -> str:
        """The term for a node. A blank one becomes a variable, for DISTINCT to tell apart."""
        if isinstance(node, Token) and node.type == "BLANK":
            return self._blanks.setdefault(node.value, self._fresh())
        if isinstance(node, Token) or node.data in ("literal", "nil"):
            return _term(node)
        if node.data == "collection":
            first, rest = str(RDF("first")), str(RDF("rest"))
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


def _in_joining_order(parts: list[Tree[Token]]) -> list[Tree[Token]]:
    """The parts of a group but its filters, which hold for all of it, with VALUES moved forward."""
    joined = [part for part in parts if part.data != "filter"]
    start = list(takewhile(lambda part: part.data in ("triples", "values"), joined))
    return sorted(start, key=lambda part: part.data != "values") + joined[len(start) :]


def _properties(lists: Iterable[Branch]) -> Iterator[list[Branch]]:
    """Each verb of a property list, followed by its objects."""
    for properties in lists:
        assert isinstance(properties, Tree)
        for each in branches(properties):
            yield [child for child in each.children if child != ","]
