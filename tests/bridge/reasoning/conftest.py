"""Small graphs, random ontologies, and two judges that share no code with the engine."""

import random
from collections import defaultdict
from contextlib import suppress
from functools import cache
from itertools import product

import pytest
from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from kakehashi.extract.rdf.terms import OWL, PREFIXES, RDF, RDFS, TYPE, XSD
from kakehashi.reasoning.datatypes import DATATYPES, contains, value_of
from kakehashi.reasoning.rules import CELL, RULES

HEADER = "@prefix : <http://example.org/> ." + "".join(
    f"@prefix {prefix}: <{iri}> ." for prefix, iri in PREFIXES.items()
)
SAME, DIFFERENT = OWL("sameAs"), OWL("differentFrom")


def turtle(text):
    names = {}

    def steady(term):
        if isinstance(term, BlankNode):
            return names.setdefault(term, BlankNode(f"b{len(names)}"))
        return term

    return [tuple(map(steady, quad.triple)) for quad in parse(HEADER + text, RdfFormat.TURTLE)]


@pytest.fixture(scope="session")
def graph():
    """Turtle, with the usual prefixes and `:`, as a list of triples."""
    return turtle


# C is a class, P a property, I an individual and V a value. Each letter is drawn afresh.
AXIOMS = [
    *["I a C", "I P V"] * 8,
    *["C rdfs:subClassOf C", "P rdfs:subPropertyOf P"] * 2,
    "C owl:equivalentClass C",
    "P owl:equivalentProperty P",
    "P owl:inverseOf P",
    "P rdfs:domain C",
    "P rdfs:range C",
    "I owl:sameAs I",
    "C owl:sameAs C",
    "P owl:sameAs P",
    "P a owl:FunctionalProperty",
    "P a owl:InverseFunctionalProperty",
    "P a owl:SymmetricProperty",
    "P a owl:TransitiveProperty",
    "P a owl:DatatypeProperty",
    "P owl:propertyChainAxiom (P P)",
    "P owl:propertyChainAxiom (P P P)",
    "C owl:intersectionOf (C C)",
    "C owl:intersectionOf (C C C)",
    "C owl:unionOf (C C)",
    "C owl:oneOf (I I)",
    "C owl:onProperty P; owl:someValuesFrom C",
    "C owl:onProperty P; owl:someValuesFrom owl:Thing",
    "C owl:onProperty P; owl:allValuesFrom C",
    "C owl:onProperty P; owl:hasValue V",
    "I a [owl:onProperty P; owl:maxCardinality 1]",
    "I a [owl:onProperty P; owl:maxQualifiedCardinality 1; owl:onClass C]",
    "I a [owl:onProperty P; owl:maxQualifiedCardinality 1; owl:onClass owl:Thing]",
]
CONSTRAINTS = [
    "I owl:differentFrom I",
    "[] a owl:AllDifferent; owl:members (I I I)",
    "[] a owl:AllDifferent; owl:distinctMembers (I I I)",
    "P a owl:IrreflexiveProperty",
    "P a owl:AsymmetricProperty",
    "P owl:propertyDisjointWith P",
    "[] a owl:AllDisjointProperties; owl:members (P P P)",
    "[] owl:sourceIndividual I; owl:assertionProperty P; owl:targetIndividual I",
    "[] owl:sourceIndividual I; owl:assertionProperty P; owl:targetValue V",
    "C rdfs:subClassOf owl:Nothing",
    "C owl:complementOf C",
    "C owl:disjointWith C",
    "[] a owl:AllDisjointClasses; owl:members (C C C)",
    "I a [owl:onProperty P; owl:maxCardinality 0]",
    "I a [owl:onProperty P; owl:maxQualifiedCardinality 0; owl:onClass C]",
    "I a [owl:onProperty P; owl:maxQualifiedCardinality 0; owl:onClass owl:Thing]",
]
WITH_DATA = [
    *["C owl:hasKey (P)", "C owl:hasKey (P P)"] * 2,
    "P rdfs:range xsd:byte",
    "C owl:onProperty P; owl:someValuesFrom xsd:integer",
]
LITERALS = ["7", "7.0", '"07"^^xsd:byte', "300", '"x"', '"x"^^xsd:token']
ABOUT_OWL = [
    "P rdfs:subPropertyOf rdf:type",
    "P rdfs:subPropertyOf rdfs:subClassOf",
    "P rdfs:subPropertyOf owl:sameAs",
    "P owl:sameAs rdfs:subPropertyOf",
    "owl:sameAs rdfs:subPropertyOf :alike",
    "rdf:type rdfs:subPropertyOf :isA",
    "rdfs:subClassOf owl:sameAs rdfs:subPropertyOf",
    "rdfs:domain owl:sameAs rdfs:range",
    "C rdfs:subClassOf owl:TransitiveProperty",
    "P a C",
    "C P C",
]


@pytest.fixture(scope="session")
def ontology():
    """A seeded ontology. `data` adds keys and literals; `meta` adds axioms about OWL itself."""

    def make(seed, *, data=False, meta=False):
        rng = random.Random(seed)
        names = {"C": [f":C{i}" for i in range(6)], "P": [f":p{i}" for i in range(4)]}
        names["I"] = [f":i{i}" for i in range(5)]
        names["V"] = names["I"] + (LITERALS if data else [])
        axioms = rng.choices(AXIOMS + (WITH_DATA if data else []), k=rng.randrange(8, 28))
        axioms += rng.choices(CONSTRAINTS, k=2) + rng.choices(ABOUT_OWL, k=2 * meta)
        axioms += [f"{name} a owl:Class" for name in names["C"]]
        axioms += [f"{name} a owl:ObjectProperty" for name in names["P"]]
        words = " . ".join([*axioms, ""]).replace("(", "( ").replace(")", " )").replace(";", " ;")
        words = words.replace("]", " ]").replace("[ ]", "[]").split()
        return turtle(" ".join(rng.choice(names.get(word, [word])) for word in words))

    return make


@cache
def value(term):
    with suppress(ValueError):
        return value_of(term) if isinstance(term, Literal) else None
    return None


def unify(pattern, fact, binding):
    binding = dict(binding)
    for slot, term in zip(pattern, fact, strict=True):
        if isinstance(slot, str):
            if binding.setdefault(slot, term) != term:
                return None
        elif slot != term and not (value(slot) and value(slot) == value(term)):
            return None
    return binding


def filled(pattern, binding):
    return tuple(binding.get(slot) if isinstance(slot, str) else slot for slot in pattern)


# Spelt out for each length of list that the random ontologies have.
PLAIN_RULES = [
    rule.unrolled(length) if rule.sequence else rule
    for rule in RULES
    if not rule.condition
    for length in ((1, 2, 3) if rule.sequence else (0,))
]


class Naive:
    """Every rule of the table, applied to everything, until nothing changes."""

    def __init__(self, triples):
        self.facts, self.fired, self.clashes = set(), set(), set()
        self._index = defaultdict(list)
        literals = {term for triple in triples for term in triple if value(term)}
        self._add(triples, "stated")
        self._add([(each, TYPE, RDFS("Datatype")) for each in DATATYPES], "dt-type1")
        typed = product(literals, [TYPE], DATATYPES)
        self._add([(lt, a, dt) for lt, a, dt in typed if contains(dt, value(lt))], "dt-type2")
        for a, b in product(literals, literals):
            same = value(a) == value(b)
            self._add([(a, SAME if same else DIFFERENT, b)], "dt-eq" if same else "dt-diff")
        size = 0
        while size < (size := len(self.facts)) and not self.confuses_values:
            self._round()
        for lt, p, dt in self.facts:
            if p == TYPE and dt in DATATYPES and value(lt) and not contains(dt, value(lt)):
                self.clashes.add("dt-not-type")

    @property
    def confuses_values(self):
        """Whether two values are the same. The rules would go on to swap them everywhere."""
        same = self._index[None, SAME, None]
        return any(value(a) and value(b) and value(a) != value(b) for a, _, b in same)

    def _round(self):
        rests = self._index[None, RDF("rest"), None]
        self._add([(cell, CELL, cell) for cell, _, _ in rests], "lists")
        self._add([(a, CELL, c) for a, _, b in rests for _, _, c in self._index[b, CELL, None]], "")
        for rule in PLAIN_RULES:
            if self.confuses_values:
                return
            bindings = [{}]
            for premise in rule.premises:
                bindings = [new for old in bindings for new in self._extend(premise, old)]
            if "?j" in (bindings or [{}])[0]:
                bindings = [binding for binding in bindings if binding["?i"] != binding["?j"]]
            if bindings:
                (self.fired if rule.conclusions else self.clashes).add(rule.name)
            self._add([filled(c, b) for b in bindings for c in rule.conclusions], rule.name)

    def _extend(self, premise, binding):
        s, p, o = filled(premise, binding)
        facts = self._index[s, p, None if isinstance(premise[2], Literal) else o]
        return [new for fact in facts if (new := unify(premise, fact, binding)) is not None]

    def _add(self, facts, rule):
        for fact in set(facts) - self.facts:
            self.facts.add(fact)
            self.fired.add(rule)
            for key in product(*((term, None) for term in fact)):
                self._index[key].append(fact)


@pytest.fixture(scope="session")
def naive():
    return Naive


@pytest.fixture(scope="session")
def meaningful():
    """The triples that are valid RDF and not noise."""

    def built_in(term):
        return isinstance(term, NamedNode) and term.value.startswith((RDF, RDFS, OWL, XSD))

    def is_noise(s, p, o):
        reflexive = (
            "sameAs",
            "subClassOf",
            "subPropertyOf",
            "equivalentClass",
            "equivalentProperty",
        )
        name = p.value.rpartition("#")[2] if built_in(p) else None
        return (
            all(map(built_in, (s, p, o)))
            or (s == o and name in reflexive)
            or (o == OWL("Thing") and name in ("type", "subClassOf", "domain", "range"))
            or (s == OWL("Nothing") and name == "subClassOf")
        )

    def keep(facts):
        valid = (f for f in facts if not isinstance(f[0], Literal) and isinstance(f[1], NamedNode))
        return {fact for fact in valid if CELL not in fact and not is_noise(*fact)}

    return keep


def follows(step):
    """Whether one step of a proof is an instance of the rule that it names."""
    s, _, o = step.triple
    match step.rule:
        case "eq-ref":
            return step.triple == (s, SAME, s)
        case "dt-type1":
            return s in DATATYPES
        case "dt-type2":
            return contains(o, value(s))
        case "dt-eq" | "dt-diff":
            return value(s) and value(o) and (value(s) == value(o)) == (step.rule == "dt-eq")
    for rule in (each for each in PLAIN_RULES if each.name == step.rule):
        premises = [premise for premise in rule.premises if premise[1] != CELL]
        binding = {} if len(premises) == len(step.premises) else None
        for pattern, premise in zip(premises, step.premises, strict=False):
            binding = None if binding is None else unify(pattern, premise.triple, binding)
        if binding is not None and step.triple in [filled(c, binding) for c in rule.conclusions]:
            return True
    return False


@pytest.fixture(scope="session")
def check_proof():
    """Assert that a proof gives the triple from the stated ones, by the rules, without circles."""

    def check(proof, triple, stated):
        assert proof.triple == triple
        stack = [(proof, frozenset())]
        while stack:
            step, above = stack.pop()
            assert step.triple not in above, str(proof)
            assert follows(step) if step.rule else step.triple in stated, f"{step}\n\nin\n\n{proof}"
            stack += [(premise, above | {step.triple}) for premise in step.premises]

    return check
