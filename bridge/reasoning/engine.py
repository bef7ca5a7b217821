"""The native engine: rounds in which each rule meets only what the last round found."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from ..extract.rdf.terms import RDFS
from . import transitivity
from .arrays import EMPTY, Ints, Mask, among, blocks, ints, union
from .dictionary import VOCABULARY, Kind, constant
from .facts import Facts
from .join import Atom, Clause, encoded, size, solutions
from .journal import Cause, Chained, Derived, Given, Journal, Renamed
from .lists import Lists
from .model import DATATYPE_OF, DIFFERENT_FROM, SAME_AS, A, Model, too_many
from .rules import CELL, RULES, Rule

# Three kinds of rule are not joined as written, because they would take cubic time.
_BY_REWRITING = ("eq-ref", "eq-sym", "eq-trans", "eq-rep-s", "eq-rep-p", "eq-rep-o")
_TRANSITIVE = ("scm-sco", "scm-spo", "prp-trp")
# The scm- rules make subclass and subproperty axioms of these. They serve only to shorten proofs.
_IMPLIED = ("cax-eqc1", "cax-eqc2", "prp-eqp1", "prp-eqp2", "cls-int2", "cls-uni")

# A rule's last premise need not meet the conclusions of these rules. The hierarchies, domains and
# ranges are closed, so whatever would follow in two steps follows in one.
_BLIND_TO = {
    "cax-sco": ("cax-sco", "prp-dom", "prp-rng"),
    "prp-spo1": ("prp-spo1",),
    "prp-dom": ("prp-spo1",),
    "prp-rng": ("prp-spo1",),
    "scm-dom1": ("scm-dom1", "scm-dom2"),
    "scm-dom2": ("scm-dom2",),
    "scm-rng1": ("scm-rng1", "scm-rng2"),
    "scm-rng2": ("scm-rng2",),
}


def _constants(atoms: Iterable[Atom]) -> frozenset[int]:
    return frozenset(slot for atom in atoms for slot in atom if isinstance(slot, int))


_CELL = constant(CELL)
_NEEDS = {rule: _constants(encoded(rule).body) - {_CELL} for rule in RULES if not rule.condition}
_MENTIONS = {rule.name: _constants(encoded(rule).head) for rule in RULES}
_AXIOMS = {rule.name: np.array(encoded(rule).head) for rule in _NEEDS if not rule.premises}
_AXIOMS["dt-type1"] = np.array([(each, A, constant(RDFS("Datatype"))) for each in DATATYPE_OF])


@lru_cache(maxsize=256)
def live_rules(vocabulary: frozenset[int]) -> list[Rule]:
    """The rules with premises that can fire on a graph that uses these terms."""
    return [rule for rule, needs in _NEEDS.items() if rule.premises and needs <= vocabulary]


class Engine:
    """Fills a model with its closure."""

    def __init__(self, model: Model, limit: int, journal: Journal | None = None) -> None:
        self._model, self._facts, self._packing = model, model.facts, model.packing
        self._limit = limit
        self._journal = journal
        self._stated = Facts(model.packing, model.stated)
        self._unasked = 0
        """The axioms and reflexive facts, which do not count towards the limit."""
        self._news = Facts(model.packing)
        self._found: defaultdict[str, list[Ints]] = defaultdict(list)
        """This round's new facts, by the rule that gave them."""
        self._concluded: dict[str, Ints] = {}
        """The same for the last round, for the rules that another is blind to."""
        self._pending = 0
        self._lists = Lists(model)
        self._closed: set[int] = set()
        self._named_values: Ints = EMPTY

    def run(self) -> Iterator[str]:
        """Work until nothing new follows, naming each rule as it is done."""
        self._start()
        while len(self._admit()):
            for rule in self._live():
                if rule.name in _IMPLIED:
                    self._shorten(rule)
                elif rule.conclusions and rule.name not in _BY_REWRITING + _TRANSITIVE:
                    self._apply(rule)
                    yield rule.name
        if self._model.size() - self._unasked > self._limit:
            raise too_many(self._limit)

    def _live(self) -> list[Rule]:
        return live_rules(frozenset(self._model.vocabulary))

    def _start(self) -> None:
        model = self._model
        self._give(model.stated, None)
        spelt, valued = model.by_value(model.stated)
        self._note(valued, Renamed(spelt))
        self._found["dt-eq"].append(union([valued]))
        used = np.zeros(len(model.dictionary), np.bool_)
        for keys in (*blocks(model.stated), valued):
            for column in self._packing.unpack(keys):
                used[column] = True
        # Typing every literal with every datatype would swamp the graph, to no effect.
        model.named_datatypes = [datatype for datatype in DATATYPE_OF if used[datatype]]
        if model.named_datatypes:
            self._give(model.typings(used.nonzero()[0], model.named_datatypes), "dt-type2")
        for name, rows in _AXIOMS.items():
            self._give(self._packing.pack(*rows.T), name)
            self._unasked += len(rows)
            used[rows] = True
        used[SAME_AS] = True
        self._mention(used.nonzero()[0])

    def _mention(self, terms: Ints) -> None:
        """Record that these terms now occur."""
        self._model.vocabulary.update(terms[terms < len(VOCABULARY)].tolist())
        self._give(self._packing.pack(terms, SAME_AS, terms), "eq-ref")
        self._unasked += len(terms)

    def _give(self, keys: Ints, rule: str | None) -> None:
        self._note(keys, Given(rule))
        self._found[rule or "stated"].append(keys)

    def _note(self, keys: Ints, cause: Cause) -> None:
        if self._journal:
            self._journal.note(keys, cause)

    # Joins

    def _apply(self, rule: Rule) -> None:
        facts, news = self._facts, self._news
        lengths = self._lists.lengths(rule) if rule.sequence else [0]
        for clause in (encoded(rule, length) for length in lengths):
            body = self._model.resolved(clause).body
            changed = [place for place, atom in enumerate(body) if size(atom, news) != 0]
            if len(news) == len(facts) or any(
                size(body[place], news) == (size(body[place], facts) or -1) for place in changed
            ):
                # All the matches of some premise are new, so every solution is.
                self._fire(clause, [facts] * len(body))
                continue
            for place in changed:
                fresh = news
                if place == len(body) - 1 and rule.name in _BLIND_TO:
                    unseen = self._concluded.keys() & _BLIND_TO[rule.name]
                    fresh = news.without([self._concluded[name] for name in unseen])
                if len(fresh):
                    self._fire(
                        clause, [*[facts] * place, fresh, *[facts] * (len(body) - place - 1)]
                    )

    def _shorten(self, rule: Rule) -> None:
        """Run an implied rule for the journal's sake, on stated axioms only."""
        if self._journal:
            clause = encoded(rule)
            axioms = [self._facts if p == _CELL else self._stated for _, p, _ in clause.body[:-1]]
            self._fire(clause, [*axioms, self._news])

    def _fire(self, clause: Clause, sources: list[Facts]) -> None:
        as_run = self._model.resolved(clause)
        for bindings in solutions(as_run.body, sources):
            for place, atom in enumerate(as_run.head):
                keys = self._packing.pack(*bindings.fill(atom))
                if self._journal:
                    rows = (~self._facts.holds(keys)).nonzero()[0]
                    keys, first = np.unique(keys[rows], return_index=True)
                    self._note(keys, Derived(clause, as_run, place, bindings.take(rows[first])))
                self._collect(clause.name, keys)

    def _collect(self, rule: str, keys: Ints) -> None:
        if not len(keys := self._facts.lacking(union([keys]))):
            return
        self._found[rule].append(keys)
        if unseen := _MENTIONS[rule] - self._model.vocabulary:
            self._mention(ints(sorted(unseen)))
        self._pending += len(keys)
        if self._pending > self._limit:
            # Two rules, or two blocks of one join, may have found the same facts.
            distinct = union([part for parts in self._found.values() for part in parts])
            self._check(len(distinct))
            self._found.clear()
            self._found["several rules"].append(distinct)
            self._pending = len(distinct) // 2

    def _check(self, more: int) -> None:
        if len(self._facts) + more - self._unasked > self._limit:
            raise too_many(self._limit)

    # Between rounds

    def _admit(self) -> Facts:
        """Make the round's findings the news, closed under equality and transitivity."""
        self._concluded = {}
        for name in _BLIND_TO.keys() & self._found.keys():
            self._concluded[name] = union(self._found[name])
            self._found[name] = [self._concluded[name]]
        self._news = Facts(self._packing)
        self._settle()
        for rule in self._live():
            if rule.name in _TRANSITIVE:
                self._close(encoded(rule))
        self._settle()
        if len(cells := self._lists.walk(self._news)):
            self._give(cells, "list")
            self._settle()
        return self._news

    def _settle(self) -> None:
        while self._found:
            parts = [part for parts in self._found.values() for part in parts]
            self._found.clear()
            self._pending = 0
            keys = union(parts)
            del parts  # Rewriting needs the room.
            if self._model.groups.merged:
                keys = self._rewritten(keys)
            batch = Facts(self._packing, self._facts.lacking(keys))
            self._check(len(batch))
            self._facts.absorb(batch)
            self._news.absorb(batch)
            self._merge(batch)

    def _rewritten(self, keys: Ints) -> Ints:
        """Sorted keys, with a representative for every term."""
        parts = []
        for old in blocks(keys):
            new = self._model.renamed(old, self._model.groups.representative)
            moved = new != old
            self._note(new[moved], Renamed(old[moved]))
            parts.append(union([new]) if moved.any() else old)
        return union(parts)

    def _merge(self, batch: Facts) -> None:
        """Act on the batch's owl:sameAs facts, and take back the facts that they make outdated."""
        groups = self._model.groups
        links = ((a[a != b], b[a != b]) for _, a, b in batch.matches(None, SAME_AS, None))
        displaced, conflicts = groups.merge((a, b) for a, b in links if len(a))

        def outdated(keys: Ints) -> Mask:
            s, p, o = self._packing.unpack(keys)
            return displaced[s] | displaced[p] | displaced[o]

        if displaced.any():
            self._concluded.clear()
            self._news.remove(outdated)
            self._found["eq-rep"].append(self._facts.remove(outdated))
            self._name_values()
            if displaced[: len(VOCABULARY)].any():
                # The rules themselves have changed, so everything is new to them.
                self._news = self._facts.without([])
        if conflicts:
            self._differ(*np.array(sorted(conflicts)).T)

    def _name_values(self) -> None:
        """Type the values that are the same as a node, and tell them apart: RDF can state that."""
        groups, kinds = self._model.groups, self._model.dictionary.kinds
        values = groups.value[groups.representative[kinds <= Kind.BLANK]]
        named = union([values[values >= 0]])
        if len(new := named[~among(named, self._named_values)]):
            self._check(len(new) * (len(named) - 1))
            self._give(self._model.typings(new, DATATYPE_OF), "dt-type2")
            for value in new:
                self._differ(np.full_like(named, value), named)
        self._named_values = named

    def _differ(self, a: Ints, b: Ints) -> None:
        keys = self._packing.pack(a, DIFFERENT_FROM, b)[a != b]
        keys = np.concatenate([keys, self._packing.flipped(keys)])
        self._note(keys, Given("dt-diff"))
        self._collect("dt-diff", keys)

    def _close(self, clause: Clause) -> None:
        as_run = self._model.resolved(clause)
        for p in transitivity.relations(as_run, self._facts):
            edges = transitivity.edges(p, self._facts, self._news if p in self._closed else None)
            self._closed.add(p)
            for sources, targets in transitivity.reachable(edges):
                keys = self._packing.pack(sources, p, targets)
                self._note(keys, Chained(clause, as_run, edges))
                self._collect(clause.name, keys)
