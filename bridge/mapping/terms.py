"""Ranking a vocabulary's properties for a label. The features' weights are in data/weights.toml."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat
from operator import mul

from ..data import knowledge
from ..extract.terms import XSD
from ..lexicon import Definition
from .alignment import Alignment, align, identical, match_name
from .anchors import Anchor, Anchors
from .classes import match_classes
from .english import tokens
from .kinds import Kinds, Shares
from .labels import Analyser
from .phrases import DIRECTIONS, GENERIC, Analysis, SenseGuess
from .surroundings import Surroundings, Topic
from .targets import Target, squeezed

_SHAPE_WORDS = frozenset({"isbn", "email", "telephone", "price", "url"})
_ALSO_FITS = {
    "event": {"date": 0.6, "place": 0.3},
    "name": {"agent": 0.6, "place": 0.6},
    "number": {"code": 0.5, "date": 0.3},
    "date": {"number": 0.4},
    "code": {"number": 0.5},
    "image": {"url": 0.6},
    "agent": {"name": 0.5},
    "place": {"name": 0.3, "agent": 0.3},
}
"""How well a label of one kind suits a term of another: an event's column holds its date."""


@dataclass(frozen=True)
class Inheritance:
    """An anchor that one of the label's senses lies under."""

    anchor: Anchor
    strength: float
    synset: str
    distance: int


@dataclass(frozen=True)
class Candidate:
    term: Definition
    match: Alignment
    inherited: Inheritance | None
    features: Mapping[str, float]


class Ranker:
    """Finds and scores the candidates in one vocabulary."""

    def __init__(self, target: Target, analyser: Analyser, anchors: Anchors, kinds: Kinds) -> None:
        self.target = target
        self._analyser = analyser
        self._anchors = anchors
        self._kinds = kinds
        self._aligned = lru_cache(5_000)(lambda phrases: align(phrases, target))
        self._neighbours = lru_cache(100)(self._shared_domains)
        self._wider = lru_cache(None)(self._above_domains)
        self._domains = lru_cache(2_000)(self._classes_of_rows)

    def rank(
        self,
        analysis: Analysis,
        senses: Sequence[SenseGuess],
        around: Surroundings,
        rejected: frozenset[str] = frozenset(),
    ) -> list[tuple[Candidate, float]]:
        """Each candidate with its chance of being right, best first."""
        weights = knowledge("weights")["terms"]
        candidates = self.candidates(analysis, senses, around)
        odds = [
            math.exp(
                sum(map(mul, map(weights.get, each.features, repeat(0)), each.features.values()))
            )
            for each in candidates
        ]
        total = 1 + sum(odds)
        chances = (odd / total for odd in odds)
        ranked = sorted(zip(candidates, chances, strict=True), key=lambda pair: -pair[1])
        # A rejected term keeps its share, so that the runner-up does not inherit its confidence.
        return [pair for pair in ranked if pair[0].term.iri not in rejected]

    def candidates(
        self, analysis: Analysis, senses: Sequence[SenseGuess], around: Surroundings
    ) -> list[Candidate]:
        if not analysis.phrases:
            return []
        matches = dict(self._aligned(analysis.phrases + around.shortened))
        inherited = self._inherited(senses)
        spelt = {term.iri for term in self.target.spelt.get(squeezed(analysis.text), ())}
        shaped = self.target.spelt.get(around.look.shape, ()) if _has_own_term(around) else ()
        for iri in sorted(spelt):
            if self.target.names[iri]:
                matches[iri] = identical(analysis.phrases[0], self.target.names[iri][0])
        for iri in (*inherited, *(term.iri for term in shaped)):
            if iri not in matches and self.target.names[iri]:
                matches[iri] = match_name(
                    analysis.phrases[0], self.target.names[iri][0], self.target
                )
        taken = {
            term.iri
            for sibling in around.siblings
            for term in self.target.spelt.get(squeezed(sibling.text), ())
        }
        kinds = self._kinds.of_label(analysis)
        best = max((match.fit for match in matches.values()), default=0)
        meant = self._anchors_meant(analysis, senses)
        plain = (m for m in matches.values() if m.name.standing in ("own", "same"))
        anchored = max((m.fit for m in plain if m.name.term.iri in self.target.anchors), default=0)
        neighbours = self._neighbours(around.siblings)
        curated = self.target.curated
        found = []
        for iri, match in matches.items():
            term = match.name.term
            features = {
                "any": 1.0,
                "spelt the same": iri in spelt,
                "spelt the same, plural and all": iri in spelt
                and term.name[-1:] == analysis.text[-1:],
                "a sibling is spelt so": iri in taken and iri not in spelt,
                "behind the best fit": best - match.fit,
                "an anchored term fits too": curated
                and anchored > 0.85
                and iri not in self.target.anchors,
                "borrowed, though a term is spelt so": bool(
                    not curated and match.name.anchor and spelt
                ),
                "borrowed name": not curated and bool(match.name.anchor),
                "siblings share the domain": min(
                    3, max((neighbours[d] for d in term.domains), default=0)
                )
                * (1 - self.target.breadth(term.iri))
                / 3,
                "means another anchor": bool(meant)
                and iri not in spelt
                and meant.isdisjoint(self.target.anchors.get(iri, ())),
                "says another kind": self._says_another_kind(analysis, match),
                "a unit suits it": analysis.measured and "number" in self.target.value_kinds(iri),
                "anchored sense": inherited[iri].strength if iri in inherited else 0,
                **self._of_words(match, around.topic),
                **self._of_term(term),
                **self._of_values(term, kinds, around),
                **self._of_rows(match, around),
            }
            found.append(Candidate(term, match, inherited.get(iri), features))
        return found

    def _shared_domains(self, siblings: tuple[Analysis, ...]) -> Counter[str]:
        """How many of the siblings name a term of each domain."""
        found: Counter[str] = Counter()
        for sibling in siblings:
            terms = (
                t for each in sibling.phrases for t in self.target.by_words.get(each.words, ())
            )
            found.update({domain for term in terms for domain in term.domains})
        return found

    def _anchors_meant(self, analysis: Analysis, senses: Sequence[SenseGuess]) -> set[Anchor]:
        """The anchors that the label plainly is: 電話番号 is a telephone number, not any number."""
        names = (phrase.words for phrase in analysis.phrases if phrase.weight > 0.9)
        found = {anchor for words in names for anchor in self._anchors.by_name.get(words, ())}
        above = self._anchors.above(senses[0].synset) if senses and analysis.whole else None
        return found | ({above[0]} if above and not above[2] and senses[0].chance > 0.6 else set())

    def _says_another_kind(self, analysis: Analysis, match: Alignment) -> bool:
        """Whether the label ends in a word such as "count" that the term's values are not."""
        last = analysis.parts[-1].word if analysis.parts else ""
        said = GENERIC.get(last, "") if last not in ("number", "value") else ""
        if last == "time":
            return match.name.term.name.endswith("Date")
        kinds = self.target.value_kinds(match.name.term.iri)
        return said in ("date", "number", "code", "place") and bool(kinds) and said not in kinds

    def _inherited(self, senses: Sequence[SenseGuess]) -> dict[str, Inheritance]:
        found: dict[str, Inheritance] = {}
        for sense in senses[:8]:
            if sense.chance > 0.04 and (above := self._anchors.above(sense.synset)):
                anchor, synset, distance = above
                distance += sense.source in ("gloss head", "compound head")
                for term in self.target.anchored.get(anchor, ()):
                    before = found.get(term.iri, Inheritance(anchor, 0, synset, distance))
                    strength = before.strength + sense.chance * 0.85**distance
                    found[term.iri] = Inheritance(
                        before.anchor, strength, before.synset, before.distance
                    )
        return found

    def _of_words(self, match: Alignment, topic: Topic) -> dict[str, float]:
        name, phrase = match.name, match.phrase
        missed = [s for s, met in zip(phrase.slots, match.slots, strict=True) if not met]
        extra = [w for w, met in zip(name.words, match.words, strict=True) if not met]
        keywords = _with_singulars(tuple(name.term.keywords))
        hints = keywords | _class_words((*name.term.domains, *name.term.ranges))
        explained = [s for s in missed if hints.intersection(s.words) or s.word in topic.words]
        return {
            "fit": match.fit,
            "fit squared": match.fit**2,
            "perfect fit": match.fit > 0.89,
            "label covered": match.label_cover,
            "name covered": match.name_cover,
            "label's head matched": match.head,
            "name's head matched": match.words[name.head],
            "words of the label missed": sum(slot.weight for slot in missed if slot.weight > 0.5),
            "words of the name missed": sum(
                w not in GENERIC and w not in DIRECTIONS for w in extra
            ),
            "direction differs": sum(w in DIRECTIONS for w in (*extra, *(s.word for s in missed))),
            "missed words are in the comment": len(explained) / len(missed) if missed else 0,
            "missed words are in the caption": bool(topic.words.intersection(extra)),
            "label is in the comment": sum(
                max(map(slot.words.__getitem__, keywords.intersection(slot.words)), default=0)
                for slot in phrase.content
            )
            / len(phrase.content),
            "open to qualifiers": bool(missed)
            and match.head > 0.5
            and any(anchor.open for anchor in self.target.anchors.get(name.term.iri, ())),
            "rarity of the words missed": sum(map(self.target.rarity, extra)),
            "rarity of the words matched": sum(
                t.strength * self.target.rarity(w) for _, w, t in match.ties
            ),
            "the domain is in the caption": bool(
                topic.words & _class_words(tuple(name.term.domains))
            ),
            "only the word date is unsaid": extra == ["date"],
            "same order": bool(match.ties) and _in_order(match),
            f"name is {name.standing}": 1,
        }

    def _of_term(self, term: Definition) -> dict[str, float]:
        return {
            "anchored term": self.target.curated and term.iri in self.target.anchors,
            "takes only strings": term.ranges == [XSD + "string"],
            "takes resources": not self.target.curated and bool(term.ranges) and not term.literal,
            "is in a hierarchy": term.iri in self.target.related,
            "superseded": term.status == "superseded",
            "extension": term.status == "extension",
        }

    def _of_values(self, term: Definition, label: Shares, around: Surroundings) -> dict[str, float]:
        kinds, look = self.target.value_kinds(term.iri), around.look
        agreeing = sum(
            share * max(1 if k == kind else _ALSO_FITS.get(kind, {}).get(k, 0) for k in kinds)
            for kind, share in (label.items() if kinds else ())
        )
        return {
            "kind agrees": agreeing,
            "kind differs": sum(label.values()) - agreeing if kinds else 0,
            "values agree": look.kind in kinds,
            "values differ": look.rules_out(kinds),
            "values have its shape": _has_own_term(around) and squeezed(term.name) == look.shape,
        }

    def _of_rows(self, match: Alignment, around: Surroundings) -> dict[str, float]:
        term = match.name.term
        classes = self._domains(around.topic, around.rows)
        fits = max((classes.get(domain, 0) for domain in term.domains), default=0)
        within = max(map(classes.__getitem__, self._wider(term.iri) & classes.keys()), default=0)
        breadth = self.target.breadth(term.iri)
        anchor = self.anchor_of(match) if self.target.curated else match.name.anchor
        allowed = anchor.rows if anchor else ()
        return {
            "domain fits": fits,
            "narrow domain fits": fits * (1 - breadth),
            "domain is within the rows' class": within * (not fits),
            "domain differs": bool(term.domains) * max(classes.values(), default=0) * (not fits),
            "breadth": breadth,
            "no domain": not term.domains,
            "suits the rows": around.rows in allowed,
            "does not suit the rows": bool(around.rows and allowed) and around.rows not in allowed,
        }

    def anchor_of(self, match: Alignment) -> Anchor | None:
        """The meaning in which the term was matched."""
        anchors = self.target.anchors.get(match.name.term.iri, ())
        return match.name.anchor or next(iter(anchors), None)

    def _above_domains(self, iri: str) -> set[str]:
        """The classes above a term's domains, but for the root, which says nothing."""
        domains = self.target.vocabulary.terms[iri].domains
        return {each for d in domains for each in self.target.above(d) if not _is_root(each)}

    def _classes_of_rows(self, topic: Topic, rows: str) -> dict[str, float]:
        """How surely the rows belong to each class."""
        senses = topic.nouns[0].senses if topic.nouns else ()
        matches = match_classes(topic.text, topic.phrase, senses, self.target, self._analyser)
        seeds = [(match.iri, match.score) for match in matches if match.score > 0.25]
        for name in knowledge("headings")["subjects"][rows]["classes"] if rows else ():
            seeds += [(iri, 0.8) for iri in self.target.classes.get(tuple(name.split()), ())]
        found: dict[str, float] = {}
        for iri, score in seeds:
            for above in self.target.above(iri):
                found[above] = max(found.get(above, 0), score)
        return found


def _in_order(match: Alignment) -> bool:
    places = sorted(
        (match.phrase.slots.index(s), match.name.words.index(w)) for s, w, _ in match.ties
    )
    return len(places) > 1 and places == sorted(places, key=lambda pair: pair[1])


def _has_own_term(around: Surroundings) -> bool:
    return around.look.shape in _SHAPE_WORDS


def _is_root(iri: str) -> bool:
    return iri.endswith(("/Thing", "#Thing", "#Resource"))


@lru_cache(20_000)
def _with_singulars(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset((*words, *(word.removesuffix("s") for word in words)))


@lru_cache(20_000)
def _class_words(classes: tuple[str, ...]) -> frozenset[str]:
    return frozenset(word for iri in classes for word in tokens(iri.rpartition("/")[2]))
