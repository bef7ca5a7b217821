"""The roles of a work's creators, in a catalogue's graph that has them only as printed."""

from collections.abc import Callable, Iterable, Mapping

from pyoxigraph import Literal, NamedNode

from ..rdf.terms import DC, DCTERMS, FOAF, KH, TYPE, Node, Term
from .catalogue_text import without_life_dates
from .roles import roles_named, roles_stated, terms_of_role

_DCNDL = "http://ndl.go.jp/dcndl/terms/"
_WORK = TYPE.value, NamedNode(_DCNDL + "BibResource")
_CREATOR, _STATEMENT, _NAME = DCTERMS + "creator", DC + "creator", FOAF + "name"
_PRINTED = KH + "statementOfResponsibility"
"""In place of `dc:creator`, which beside the names is only the text of the title page."""

_Said = list[tuple[str, Term]]


def credited(
    graph: Mapping[Node, _Said], choose: Callable[[Iterable[str]], str | None]
) -> dict[Node, _Said]:
    """What to say instead of DC-NDL's works and their creators, as its crosswalk would.

    Args:
        graph: The predicates and values of each subject.
        choose: Gives the first of some terms that the target has.
    """
    changed: dict[Node, _Said] = {}
    for work, said in graph.items():
        if _WORK not in said:
            continue
        statements = _texts(said, _STATEMENT)
        nodes = (o for p, o in said if p == _CREATOR and not isinstance(o, Literal))
        agents = {node: graph[node] for node in nodes if node in graph}
        names = {agent: "".join(_texts(agents[agent], _NAME)[:1]) for agent in agents}
        names = {agent: without_life_dates(name) for agent, name in names.items() if name}
        changed[work] = [(p, o) for p, o in said if p != _CREATOR or o not in names]
        for agent, name in names.items():
            roles = roles_named(_texts(agents[agent], _DCNDL + "role"))
            roles = roles or roles_stated(name, [*names.values()], statements) or ["author"]
            terms = dict.fromkeys(choose(terms_of_role(role)) for role in roles if role != "other")
            changed[work] += ((term or _CREATOR, agent) for term in terms)
            changed[agent] = [(p, Literal(name) if p == _NAME else o) for p, o in agents[agent]]
        if names:
            changed[work] = [(_PRINTED if p == _STATEMENT else p, o) for p, o in changed[work]]
    return changed


def _texts(said: _Said, predicate: str) -> list[str]:
    return [value.value for each, value in said if each == predicate]
