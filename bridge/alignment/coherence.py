"""Withdrawing the links that would make a class or a property impossible to use.

OWL 2 RL reasons about individuals, so each class is given one member and each property one use.
A clash then shows an unsatisfiable term, and its proof shows the links behind it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from pyoxigraph import BlankNode, Literal, NamedNode

from ..extract.model import log
from ..extract.rdf.terms import OWL, RDFS, TYPE, Term, Triple
from ..reasoning import Clash, Closure, Proof, materialise
from ..reasoning.proof import Fact
from .model import Correspondence, Entity, Terminology

_FORBIDDING = {
    *map(OWL, ("disjointWith", "AllDisjointClasses", "complementOf", "Nothing")),
    *map(OWL, ("propertyDisjointWith", "AllDisjointProperties")),
    *map(OWL, ("AsymmetricProperty", "IrreflexiveProperty")),
    *map(OWL, ("maxCardinality", "maxQualifiedCardinality")),
}
_AT_LEAST = {*map(OWL, ("minCardinality", "cardinality", "minQualifiedCardinality"))}
_READING_VALUES = {RDFS("domain"), RDFS("range"), OWL("allValuesFrom"), OWL("equivalentClass")}
_PROVED_AT_ONCE = 40


def coherent(
    links: Sequence[Correspondence], source: Terminology, target: Terminology
) -> tuple[list[Correspondence], list[Correspondence]]:
    """The links that stay, and those that are withdrawn, each with the proof in its evidence."""
    axioms = [*source.axioms, *target.axioms]
    kept = {link.axiom: link for link in links if link.kind != "concept"}
    if not kept or _FORBIDDING.isdisjoint(term for triple in axioms for term in triple[1:]):
        return list(links), []
    trials = _Trials(axioms, [*source.entities, *target.entities])
    withdrawn: dict[Triple, Correspondence] = {}
    closure = materialise([*axioms, *trials.triples(), *kept])
    if closure.clashes:
        trials.leave_out_the_impossible()
        closure = materialise([*axioms, *trials.triples(), *kept])
    while conflicts := list(_conflicts(closure, kept, trials)):
        # A link that is in several conflicts settles them all, so the weakest go first.
        for behind, reason in sorted(conflicts, key=lambda each: min(map(_strength, each[0]))):
            if all(link.axiom in kept for link in behind):
                weakest = kept.pop(min(behind, key=_strength).axiom)
                if weakest.reviewed:
                    log.warning("%s stays, as it was reviewed, but %s", weakest, reason[0])
                else:
                    withdrawn[weakest.axiom] = replace(weakest, evidence=weakest.evidence + reason)
        closure = materialise([*axioms, *trials.triples(), *kept])
    return [link for link in links if link.axiom not in withdrawn], list(withdrawn.values())


def _strength(link: Correspondence) -> tuple[bool, bool, float, str, str]:
    """A broader match is often only as good as the equivalence that it was read from."""
    return link.reviewed, link.relation == "=", link.score, link.source.iri, link.target.iri


class _Trials:
    """For each term, the statements that use it once."""

    def __init__(self, axioms: Sequence[Triple], entities: Sequence[Entity]) -> None:
        self._axioms = axioms
        self._trials: dict[Entity, list[Triple]] = {}
        self._tried: dict[Term, Entity] = {}
        demands = _demands(axioms)
        for number, entity in enumerate(each for each in entities if each.kind != "concept"):
            term, member = NamedNode(entity.iri), BlankNode(f"x{number}")
            if entity.is_property:
                self._trials[entity] = [(member, term, BlankNode(f"y{number}"))]
            else:
                self._trials[entity] = [(member, TYPE, term)]
            for place, (property, filler) in enumerate(demands.get(term, ())):
                value = BlankNode(f"y{number}n{place}")
                self._trials[entity] += [(member, property, value), (value, TYPE, filler)]
            for subject, predicate, other in self._trials[entity]:
                self._tried |= dict.fromkeys([subject, other][: 1 + (predicate != TYPE)], entity)

    def triples(self) -> Iterator[Triple]:
        return chain.from_iterable(self._trials.values())

    def tried_in(self, clash: Clash) -> Entity | None:
        return next(
            (self._tried[t] for fact in clash.triples for t in fact if t in self._tried), None
        )

    def leave_out_the_impossible(self) -> None:
        """A term that is unsatisfiable in its own vocabulary says nothing of the links."""
        while impossible := set(filter(None, self._impossible())) & self._trials.keys():
            example = min(entity.iri for entity in impossible)
            log.warning(
                "%d terms are unsatisfiable with no link, such as <%s>", len(impossible), example
            )
            self._trials = {k: v for k, v in self._trials.items() if k not in impossible}

    def _impossible(self) -> Iterator[Entity | None]:
        return map(self.tried_in, materialise([*self._axioms, *self.triples()]).clashes)


def _demands(axioms: Sequence[Triple]) -> dict[Term, list[tuple[NamedNode, Term]]]:
    """For each class, the properties that its members must have, with their values' classes."""
    if _READING_VALUES.isdisjoint(predicate for _, predicate, _ in axioms):
        return {}
    properties = {s: o for s, p, o in axioms if p == OWL("onProperty") and isinstance(o, NamedNode)}
    fillers: dict[Term, Term] = {
        s: OWL("Thing") for s, p, o in axioms if p in _AT_LEAST and o.value.strip("0")
    }
    fillers |= {s: o for s, p, o in axioms if p == OWL("someValuesFrom")}
    found: dict[Term, list[tuple[NamedNode, Term]]] = defaultdict(list)
    above = {RDFS("subClassOf"), OWL("equivalentClass")}
    for term, predicate, restriction in axioms:
        is_demand = restriction in properties and restriction in fillers
        if is_demand and predicate in above and not isinstance(restriction, Literal):
            found[term].append((properties[restriction], fillers[restriction]))
    return dict(found)


def _conflicts(
    closure: Closure, links: dict[Triple, Correspondence], trials: _Trials
) -> Iterator[tuple[list[Correspondence], tuple[str, ...]]]:
    """The links behind some of the clashes, each set with its reason."""
    first = {trials.tried_in(clash): clash for clash in reversed(closure.clashes)}
    clashes = [(entity, clash) for entity, clash in first.items() if entity]
    for entity, clash in clashes[:: 1 + len(clashes) // _PROVED_AT_ONCE]:
        proofs = list(filter(None, map(closure.prove, clash.triples)))
        stated = {fact for proof in proofs for fact in _stated(proof)}
        if behind := [link for axiom, link in links.items() if axiom in stated]:
            use = "use" if entity.is_property else "member"
            claim = f"with it, the {entity.kind} “{entity.label}” could have no {use}"
            proved = "\n".join([f"{clash.rule} forbids these together:", *map(str, proofs)])
            yield behind, (claim, proved)


def _stated(proof: Proof) -> Iterator[Fact]:
    steps, seen = [proof], {id(proof)}
    for step in steps:
        if step.rule is None:
            yield step.triple
        steps += [premise for premise in step.premises if id(premise) not in seen]
        seen.update(map(id, step.premises))
