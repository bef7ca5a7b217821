"""From a question to its ranked readings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from ...extract.rdf.terms import PWN30
from ...lexicon import Lexicon, Vocabulary
from ..context.surroundings import ContextReader, Surroundings
from ..decided import Decisions, Verdict, overruled
from ..hierarchy import Hierarchy
from ..labels.affinity import Thesaurus
from ..labels.analyser import Analyser
from ..labels.anchors import Anchors
from ..labels.kinds import Kinds
from ..labels.phrases import Analysis
from ..model import RELATE, Mapping, Question, Reading, Role
from .ambiguity import Ambiguity
from .classes import class_readings
from .links import term_readings
from .senses import SenseChooser, SenseRanking
from .targets import Target
from .terms import Ranker

_NAMES = {("name",), ("full", "name")}


class LabelReader:
    """Reads labels against one lexicon and some vocabularies."""

    def __init__(
        self,
        lexicon: Lexicon,
        hierarchy: Hierarchy,
        vocabularies: Sequence[Vocabulary],
        review: Decisions,
        *,
        wnja: bool,
    ) -> None:
        self.lexicon = lexicon
        self.hierarchy = hierarchy
        self.vocabularies = vocabularies
        self.review = review
        self.analyser = Analyser(lexicon, wnja=wnja)
        self.anchors = Anchors(self.analyser)
        thesaurus, kinds = Thesaurus(self.analyser), Kinds(self.lexicon)
        self.observer = ContextReader(self.analyser, self.anchors, kinds)
        self.chooser = SenseChooser(self.analyser, self.anchors, kinds)
        self.rankers = [
            Ranker(
                Target(vocabulary, self.analyser, thesaurus, self.anchors, kinds),
                self.analyser,
                self.anchors,
                kinds,
            )
            for vocabulary in self.vocabularies
        ]
        self.ambiguity = Ambiguity(
            self.analyser, self.observer, self.chooser, self.rankers, self.review
        )
        # A site's pages repeat their tables, with values that differ but look alike.
        self._read = lru_cache(2_000)(self._readings)
        self._hypernyms = lru_cache(10_000)(self._line_above)

    def map(self, question: Question, *, top: int = 5) -> Mapping:
        """The label's readings: `top` of each sort, and whatever else would be asserted."""
        around = self.observer.observe(question)
        verdict = self._verdict(question, around.rows)
        read = self._read(
            self.analyser.analyse(question.label), question.role, around, verdict, top
        )
        return replace(read, question=question)

    def _readings(
        self, analysis: Analysis, role: Role, around: Surroundings, verdict: Verdict, top: int
    ) -> Mapping:
        rejected = verdict.rejected
        choice = self.chooser.choose(analysis, around)
        terms: list[Reading] = []
        is_name = any(phrase.words in _NAMES for phrase in analysis.phrases[:1])
        for ranker in self.rankers:
            if role == "class":
                terms += class_readings(
                    analysis, choice.senses, ranker.target, self.analyser, rejected
                )
                continue
            # A rejected term keeps its share, so the runner-up does not inherit its confidence.
            ranked = ranker.rank(analysis, choice.senses, around)
            ranked = [pair for pair in ranked if pair[0].term.iri not in rejected][:top]
            readings = list(term_readings(ranked, analysis, around, self.lexicon))
            terms += readings
            if readings and readings[0].asserted:
                best, kinds = ranked[0][0], ranker.target.value_kinds(readings[0].iri)
                choice = self.chooser.agreeing(choice, best.match, best.anchor, kinds)
                is_name |= best.term.name in ("name", "title")
        terms = sorted((self._without(rejected, each) for each in terms), key=lambda r: -r.score)
        terms = overruled(verdict.terms, terms)
        synsets = overruled(verdict.synsets, list(self._synsets(choice, rejected, top)))
        return Mapping(
            Question(analysis.text),
            terms=tuple(r for place, r in enumerate(terms) if place < top or r.link != "none"),
            synsets=tuple(synsets[:top]),
            hypernyms=self._hypernyms(synsets[0].id) if synsets else (),
            glosses=self._glosses(choice, synsets),
            head=choice.head if synsets else "",
            denotes=self._denotes(analysis, synsets),
            is_name=is_name,
            rows=around.rows,
        )

    def _verdict(self, question: Question, rows: str) -> Verdict:
        verdict = self.review.verdict(question, rows)
        row = verdict.unscoped
        if row and row.role == "property" and self.ambiguity.is_ambiguous(question.label):
            self.review.warn(
                row,
                f"“{question.label}” has several meanings, and this row applies to every table: "
                "put a kind of row, such as work or person, or a caption in subject_category",
            )
        return verdict

    def _without(self, rejected: frozenset[str], reading: Reading) -> Reading:
        """A reading, but not asserted if a rejected term would follow from it."""
        if rejected and reading.asserted and rejected & {*self.hierarchy.above(reading.iri)}:
            reasons = (*reading.evidence, "only related: it implies a term that was rejected")
            return replace(reading, link="relation", evidence=reasons)
        return reading

    def _synsets(
        self, choice: SenseRanking, rejected: frozenset[str], top: int
    ) -> Iterator[Reading]:
        senses = [sense for sense in choice.senses if PWN30 + sense.synset not in rejected]
        for place, sense in enumerate(senses[:top]):
            synset = self.lexicon.synset(sense.synset)
            yield Reading(
                synset.iri,
                ", ".join(synset.lemmas[:3]),
                round(sense.chance, 3),
                "relation" if place == 0 and sense.chance >= RELATE else "none",
                self.chooser.evidence(choice, sense),
            )

    def _line_above(self, synset: str) -> tuple[Reading, ...]:
        above = [self.lexicon.synset(synset)]
        while above[-1].hypernyms:
            above.append(self.lexicon.synset(above[-1].hypernyms[0]))
        return tuple(Reading(each.iri, ", ".join(each.lemmas[:3]), 1) for each in above[1:])

    def _glosses(self, choice: SenseRanking, synsets: Sequence[Reading]) -> tuple[str, ...]:
        if not synsets:
            return ()
        found = next((s.glosses for s in choice.senses if s.synset == synsets[0].id), ())
        return found or tuple(self.lexicon.synset(synsets[0].id).lemmas[:1])

    def _denotes(self, analysis: Analysis, synsets: Sequence[Reading]) -> tuple[str, ...]:
        if (named := self.chooser.named(analysis)) and not (synsets and synsets[0].reviewed):
            scored = [(sense.synset, sense.chance) for sense in named.senses]
        else:
            scored = [(reading.id, reading.score) for reading in synsets]
        return tuple(key for key, score in scored[:3] if score >= 0.6 * scored[0][1])
