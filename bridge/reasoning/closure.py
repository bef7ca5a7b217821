"""A graph's closure, and the questions that it answers."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice

import numpy as np
from pyoxigraph import BlankNode

from ..extract.rdf.terms import OWL, Triple
from ..output.files import replacing
from ..output.graphs import dump_parts, output_format
from ..output.numbered import NumberedTriples
from ..output.progress import progress as counted
from .arrays import Mask
from .clashes import MOST_PER_RULE, Match, contradictions, ill_typed, mistyped
from .dictionary import Dictionary, Kind
from .engine import Engine
from .entailment import satisfied
from .facts import Numbered
from .join import Atom
from .listing import Listing
from .model import DIFFERENT_FROM, SAME_AS, Model, too_many
from .proof import Clash, Fact, Proof
from .prover import Prover


class Closure:
    """A graph and all that follows from it under OWL 2 RL. `materialise` makes one."""

    def __init__(self, model: Model, limit: int, owlrl_errors: Sequence[str] | None = None) -> None:
        self._model = model
        self._dictionary = model.dictionary
        self._limit = limit
        self._native = owlrl_errors is None
        self._owlrl_errors = owlrl_errors or ()

    def inferred(self, *, full: bool = False) -> Iterator[Triple]:
        """The triples that follow and were not stated, sorted. `full` keeps the noise."""
        return iter(Listing(self._model, stated=False, full=full))

    def write(
        self,
        output: str | os.PathLike[str] | None = None,
        format: str | None = None,
        *,
        inferred_only: bool = False,
        full: bool = False,
        progress: bool = False,
    ) -> None:
        """Write the stated and inferred triples, as one graph, to a file or standard output."""
        format = output_format(output, format)
        triples = self.numbered(inferred_only=inferred_only, full=full)
        with replacing(output) as stream:
            dump_parts([("", replace(triples, watched=progress))], stream, format)

    def numbered(self, *, inferred_only: bool = False, full: bool = False) -> NumberedTriples:
        """What `write` writes."""
        listing = Listing(self._model, stated=not inferred_only, full=full)
        columns, start = np.empty((3, len(listing)), np.int32), 0
        for block in listing.blocks():
            columns[:, start : start + len(block[0])] = block
            start += len(block[0])
        return NumberedTriples(listing.texts, *columns)

    @cached_property
    def clashes(self) -> tuple[Clash, ...]:
        """Why the graph is inconsistent, with at most 1,000 cases of a rule. Empty if it is not."""
        found = chain(
            map(self._clash, contradictions(self._model)),
            islice(chain(ill_typed(self._model), mistyped(self._model)), MOST_PER_RULE),
        )
        clashes = tuple(sorted(found, key=str))
        return clashes or tuple(Clash("owlrl", (), message) for message in self._owlrl_errors)

    def entails(self, triples: Iterable[Triple]) -> bool:
        """Whether all the triples follow. A blank node stands for anything, as in RDF."""
        atoms: list[Atom] = []
        for triple in triples:
            slots: list[int | str] = []
            for term in triple:
                if isinstance(term, BlankNode):
                    slots.append(term.value)
                elif (number := self._dictionary.find(term)) is None:
                    return False
                else:
                    slots.extend(self._model.canonical([number]))
            atom = slots[0], slots[1], slots[2]
            if not self._needs_refuting(atom):
                atoms.append(atom)
            elif not self._refutation(triple):
                return False
        return satisfied(self._model, atoms)

    def prove(self, triple: Fact) -> Proof | None:
        """Why the triple follows, or None if it does not. Blank nodes are the graph's own."""
        goal = self._numbered(triple)
        if goal is None:
            return None
        s, p, o = self._model.canonical(goal)
        if self._needs_refuting((s, p, o)):
            return self._refutation(triple)
        if self._native and not self._model.facts.size(s, p, o):
            return None
        proof = self._prover.prove(goal)
        if proof is None or proof.triple[2] == triple[2]:
            return proof
        # The question spells a value in a way that the graph does not.
        spellings = Proof((proof.triple[2], OWL("sameAs"), triple[2]), "dt-eq")
        return Proof(triple, "eq-rep-o", (spellings, proof))

    @cached_property
    def _prover(self) -> Prover:
        return Prover(Model(self._dictionary, self._model.stated_rows()), self._limit)

    def _numbered(self, triple: Fact) -> Numbered | None:
        s, p, o = map(self._dictionary.find, triple)
        return None if s is None or p is None or o is None else (s, p, o)

    def _clash(self, match: Match) -> Clash:
        facts = [fact for _, fact in match.premises()]
        if self._native and self._stands_in[facts].any():
            facts = [goal for goal, _ in self._prover.premises(match, {})]
        return Clash(match.clause.name, tuple(map(self._dictionary.fact, facts)))

    @cached_property
    def _stands_in(self) -> Mask:
        """The terms that may not be the ones that the graph states."""
        marks: Mask = (self._model.groups.sizes() > 1) | (self._dictionary.kinds == Kind.VALUE)
        return marks

    def _needs_refuting(self, atom: Atom) -> bool:
        """Whether this is an owl:differentFrom between two terms that the rules do not give."""
        s, p, o = atom
        if not self._native or p != DIFFERENT_FROM or isinstance(s, str) or isinstance(o, str):
            return False
        return not self._model.facts.size(s, DIFFERENT_FROM, o) and not self.clashes

    def _refutation(self, triple: Fact) -> Proof | None:
        """Prove that two things differ: were they the same, the graph would be inconsistent."""
        goal = self._numbered(triple)
        assert goal
        s, o = self._dictionary.meaning[[goal[0], goal[2]]].tolist()
        assumed = s, SAME_AS, o
        model = Model(self._dictionary, np.vstack([self._model.stated_rows(), assumed]))
        supposing = Closure(model, self._limit)
        supposing._prover = Prover(model, self._limit, assumed)
        for clash in supposing.clashes:
            premises = tuple(filter(None, map(supposing.prove, clash.triples)))
            return Proof(triple, "contradiction", premises, (f"{clash.rule} forbids these",))
        return None


def native_closure(triples: Iterable[Triple], limit: int, progress: bool) -> Closure:
    """The closure, by the native engine."""
    dictionary = Dictionary(islice(counted(triples, "triples") if progress else triples, limit + 1))
    if len(dictionary.rows) > limit:
        raise too_many(limit)
    model = Model(dictionary, dictionary.rows)
    work = Engine(model, limit).run()
    for _ in counted(work, "rules applied") if progress else work:
        pass
    return Closure(model, limit)
