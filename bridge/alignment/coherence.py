"""Withdrawing the links that would make a class or a property impossible to use.

OWL 2 RL reasons about individuals, so each class is given one member and each property one use.
A clash then shows an unsatisfiable term, and its proof shows the links behind it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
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
_BELOW = RDFS("subClassOf")
_DESCRIBING = {TYPE, OWL("onProperty"), OWL("someValuesFrom")}
_PROVED_AT_ONCE = 100


class Coherence:
    """Checks links against the axioms of two vocabularies."""

    def __init__(self, source: Terminology, target: Terminology) -> None:
        axioms = [*source.axioms, *target.axioms]
        self._can_clash = not _FORBIDDING.isdisjoint(t for triple in axioms for t in triple[1:])
        self._axioms = _needed(axioms) if self._can_clash else []
        self._trials = _Trials(axioms, [*source.entities, *target.entities] * self._can_clash)
        self._is_checked_alone = False

    def repaired(
        self, links: Sequence[Correspondence]
    ) -> tuple[list[Correspondence], list[Correspondence]]:
        """The links that stay, and those that are withdrawn, with the proof in their evidence."""
        kept = {link.axiom: link for link in links if link.kind != "concept" and self._can_clash}
        withdrawn: dict[Triple, Correspondence] = {}
        while kept and (conflicts := list(_conflicts(self._closure(kept), kept, self._trials))):
            # A link that is in several conflicts settles them all, so the weakest go first.
            for behind, reason in sorted(conflicts, key=lambda each: min(map(_strength, each[0]))):
                if all(link.axiom in kept for link in behind):
                    weakest = kept.pop(min(behind, key=_strength).axiom)
                    if weakest.reviewed:
                        log.warning("%s stays, as it was reviewed, but %s", weakest, reason[0])
                    else:
                        evidence = weakest.evidence + reason
                        withdrawn[weakest.axiom] = replace(weakest, evidence=evidence)
        return [link for link in links if link.axiom not in withdrawn], list(withdrawn.values())

    def _closure(self, links: Iterable[Triple]) -> Closure:
        closure = materialise([*self._axioms, *self._trials.triples(), *links])
        if closure.clashes and not self._is_checked_alone:
            self._is_checked_alone = True
            # A term that is unsatisfiable in its own vocabulary says nothing of the links.
            impossible: set[Entity] = set()
            while found := self._trials.leave_out(self._closure(()).clashes):
                impossible |= found
            if impossible:
                first, more = min(each.iri for each in impossible), len(impossible) - 1
                others = f" and {more:,} more" if more else ""
                log.warning("unsatisfiable even with no link: <%s>%s", first, others)
                return self._closure(links)
        return closure


def _needed(axioms: Sequence[Triple]) -> list[Triple]:
    """All but declarations, and the superclasses "some P is a C", which the trials stand in for."""
    declared = {OWL("Class"), OWL("Restriction")}
    idle: set[Term] = {s for s, p, _ in axioms if p == OWL("someValuesFrom")}
    idle -= {o for _, p, o in axioms if p != _BELOW}
    idle -= {s for s, p, _ in axioms if p not in _DESCRIBING}
    return [
        (s, p, o) for s, p, o in axioms if s not in idle and o not in idle and o not in declared
    ]


def _strength(link: Correspondence) -> tuple[bool, bool, float, str, str]:
    """A broader match is often only as good as the equivalence that it was read from."""
    return link.reviewed, link.relation == "=", link.score, link.source.iri, link.target.iri


class _Trials:
    """For each term, the statements that use it once."""

    def __init__(self, axioms: Sequence[Triple], entities: Sequence[Entity]) -> None:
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

    def leave_out(self, clashes: Iterable[Clash]) -> set[Entity]:
        """Stop trying the terms that these clashes are about, and return them."""
        found = set(filter(None, map(self.tried_in, clashes))) & self._trials.keys()
        self._trials = {
            entity: each for entity, each in self._trials.items() if entity not in found
        }
        return found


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
    above = {_BELOW, OWL("equivalentClass")}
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
