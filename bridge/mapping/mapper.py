"""The mapper: from a question to its ranked readings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Unpack

from ..data import knowledge
from ..extract.errors import InputError, UsageError
from ..extract.terms import PWN30
from ..lexicon import Lexicon, Vocabulary
from ..settings import File, MappingArguments, Settings
from .affinity import Thesaurus
from .anchors import Anchors
from .classes import match_classes
from .evidence import evidence
from .hierarchy import Hierarchy
from .kinds import Kinds
from .labels import Analyser
from .links import ASSERT, RELATE, objection
from .model import LinkType, Mapping, Mappings, Question, Reading, Role, term_name
from .phrases import Analysis
from .review import Review, overruled
from .senses import Choice, Chooser
from .surroundings import Observer, Surroundings
from .targets import Target
from .terms import Candidate, Ranker

if TYPE_CHECKING:
    from .decisions import Decision

_NAMES = {("name",), ("title",), ("full", "name")}


class Mapper:
    """Reads labels against one lexicon and some vocabularies. Make one and ask it many times."""

    def __init__(self, settings: Settings | None = None) -> None:
        settings = settings or Settings()
        self.lexicon = Lexicon.open(settings.lexicon)
        self.analyser = Analyser(self.lexicon, wnja="wnja" not in settings.without)
        self.anchors = Anchors(self.analyser)
        thesaurus, kinds = Thesaurus(self.analyser), Kinds(self.lexicon)
        self.observer = Observer(self.analyser, thesaurus, self.anchors, kinds)
        self.chooser = Chooser(self.analyser, self.anchors, kinds)
        self.vocabularies = [
            *map(self.lexicon.vocabulary, settings.targets),
            *map(_read_vocabulary, settings.vocab_files),
        ]
        self.hierarchy = Hierarchy(self.lexicon, self.vocabularies)
        self.review = Review(_decisions(settings.mapping_files), self.lexicon, self.hierarchy)
        self.rankers = [
            Ranker(
                Target(vocabulary, self.analyser, thesaurus, self.anchors, kinds),
                self.analyser,
                self.anchors,
                kinds,
            )
            for vocabulary in self.vocabularies
        ]
        self._asserted_by_rows = lru_cache(1_000)(self._terms_for_any_rows)
        self._hypernyms = lru_cache(10_000)(self._line_above)
        self.sole_readings = lru_cache(10_000)(self._sole_readings)

    def map(self, question: Question, *, top: int = 5) -> Mapping:
        """The label's readings: `top` of each sort, and whatever else would be asserted."""
        analysis = self.analyser.analyse(question.label)
        around = self.observer.observe(question)
        verdict = self.review.verdict(question, around.rows)
        if verdict.unscoped and question.role == "property" and self._is_ambiguous(question):
            self.review.warn(
                verdict.unscoped,
                f"“{question.label}” has several meanings, and this row applies to every table: "
                "put a kind of row, such as work or person, or a caption in subject_category",
            )
        choice = self.chooser.choose(analysis, around)
        terms: list[Reading] = []
        is_name = False
        for ranker in self.rankers:
            if question.role == "class":
                terms += self._classes(analysis, choice, ranker.target, verdict.rejected, top)
                continue
            ranked = ranker.rank(analysis, choice.senses, around, verdict.rejected)
            readings = list(self._readings(ranked[:top], analysis, around, ranker))
            terms += readings
            if readings and readings[0].asserted:
                best, kinds = ranked[0][0], ranker.target.value_kinds(readings[0].iri)
                choice = self.chooser.agreeing(
                    choice, best.match, ranker.anchor_of(best.match), kinds
                )
                is_name |= best.term.name in ("name", "title")
        terms = [self._without(verdict.rejected, reading) for reading in terms]
        terms = overruled(verdict.terms, sorted(terms, key=lambda r: (-r.asserted, -r.score)))
        synsets = overruled(verdict.synsets, list(self._synsets(choice, verdict.rejected, top)))
        return Mapping(
            question,
            terms=tuple(r for n, r in enumerate(terms) if n < top or r.link != "none"),
            synsets=tuple(synsets[:top]),
            hypernyms=self._hypernyms(synsets[0].id) if synsets else (),
            glosses=self._glosses(choice, synsets),
            head=choice.head if synsets else "",
            denotes=self._denotes(analysis, synsets),
            is_name=is_name or any(p.words in _NAMES for p in analysis.phrases[:1]),
            rows=around.rows,
        )

    def _without(self, rejected: frozenset[str], reading: Reading) -> Reading:
        """A reading, but not asserted if a rejected term would follow from it."""
        if rejected and reading.asserted and rejected & {*self.hierarchy.above(reading.iri)}:
            reasons = (*reading.evidence, "only related: it implies a term that was rejected")
            return replace(reading, link="relation", evidence=reasons)
        return reading

    def _readings(
        self,
        ranked: Sequence[tuple[Candidate, float]],
        analysis: Analysis,
        around: Surroundings,
        ranker: Ranker,
    ) -> Iterator[Reading]:
        for place, (candidate, score) in enumerate(ranked):
            reasons = list(evidence(candidate, around, self.lexicon))
            link: LinkType = "none"
            if place == 0 and score >= RELATE and not candidate.features["does not suit the rows"]:
                doubt = objection(candidate, analysis, around, ranker)
                doubt = doubt or ("the reading is not sure enough" if score < ASSERT else None)
                link = "relation" if doubt else "subPropertyOf"
                reasons += [f"only related: {doubt}"] if doubt else []
            iri = candidate.term.iri
            yield Reading(iri, term_name(iri), round(score, 3), link, tuple(reasons))

    def _classes(
        self, analysis: Analysis, choice: Choice, target: Target, rejected: frozenset[str], top: int
    ) -> Iterator[Reading]:
        phrase = analysis.phrases[0] if analysis.phrases else None
        matches = match_classes(analysis.text, phrase, choice.senses, target, self.analyser)
        allowed = [match for match in matches if match.iri not in rejected]
        left = 1.0
        for place, (iri, score, reason) in enumerate(allowed[:top]):
            link: LinkType = "subClassOf" if score >= ASSERT else "relation"
            link = link if place == 0 and score >= RELATE else "none"
            yield Reading(iri, term_name(iri), round(left * score, 3), link, (reason,))
            left *= 1 - score

    def _synsets(self, choice: Choice, rejected: frozenset[str], top: int) -> Iterator[Reading]:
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

    def _glosses(self, choice: Choice, synsets: Sequence[Reading]) -> tuple[str, ...]:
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

    def _sole_readings(self, label: str, role: Role) -> frozenset[str]:
        """The terms that a label means on every page, which a direct axiom can therefore state."""
        decisions = self.review.about(label, role)
        accepted: dict[str, set[str]] = {each.scope: set() for each in decisions}
        for each in decisions:
            accepted[each.scope] |= {each.iri} if each.link.startswith("sub") else set()
        rejected = {each.iri for each in decisions if each.link == "none"}
        if accepted.keys() == {""} and accepted[""] and not self._is_ambiguous(Question(label)):
            return frozenset(accepted[""] - rejected)
        return (
            frozenset(self._plain_readings(label, role)).intersection(*accepted.values()) - rejected
        )

    def _plain_readings(self, label: str, role: Role) -> Iterator[str]:
        """The terms of a word that has one plausible reading."""
        analysis = self.analyser.analyse(label)
        choice = self.chooser.unaided(analysis)
        around = self.observer.observe(Question(label))
        single = len(choice.senses) == 1
        for ranker in self.rankers:
            if role == "class":
                readings = self._classes(analysis, choice, ranker.target, frozenset(), 1)
                yield from (each.iri for each in readings if each.asserted and single)
                continue
            for best, score in ranker.rank(analysis, choice.senses, around)[:1]:
                anchored = best.inherited and best.inherited.strength >= 0.7
                # A compound is its own context, unless a part of it was dropped.
                exact = analysis.parts and best.match.phrase in analysis.phrases
                plain = single or anchored or (exact and best.match.fit > 0.75)
                if plain and score >= 0.7 and not objection(best, analysis, around, ranker):
                    rivals = self._asserted_by_rows(label) & ranker.target.vocabulary.terms.keys()
                    yield from rivals if rivals == {best.term.iri} else ()

    def _terms_for_any_rows(self, label: str) -> set[str]:
        """Every term that the label would be taken for, whatever the rows are."""
        analysis = self.analyser.analyse(label)
        senses = self.chooser.unaided(analysis).senses
        plain = self.observer.observe(Question(label))
        found = set()
        for rows in knowledge("headings")["subjects"]:
            around = replace(plain, rows=rows)
            for ranker in self.rankers:
                ranked = ranker.rank(analysis, senses, around)[:1]
                found |= {
                    r.iri for r in self._readings(ranked, analysis, around, ranker) if r.asserted
                }
        return found

    def _is_ambiguous(self, question: Question) -> bool:
        """Whether the label means different terms of one vocabulary on different tables."""
        terms = self._asserted_by_rows(question.label)
        if any(len(terms & each.terms.keys()) > 1 for each in self.vocabularies):
            return True
        analysis = self.analyser.analyse(question.label)
        senses = analysis.whole.senses if analysis.whole else ()
        likely = {self.lexicon.synset(s.synset).category for s in senses if s.chance >= 0.15}
        return len(likely) > 1


def map_labels(
    labels: str | Iterable[str | Question],
    *,
    context: str = "",
    siblings: Sequence[str] = (),
    top: int = 5,
    **settings: Unpack[MappingArguments],
) -> Mappings:
    """The ranked readings of each label.

    `context` is the caption or the kind of thing described, and `siblings` the other headings.
    A `Question` brings its own, and may bring values.

    >>> [mapping] = map_labels(["著者"], to="dc")
    >>> mapping.terms[0].name, mapping.terms[0].link
    ('dcterms:creator', 'subPropertyOf')
    """
    if top < 1:
        raise UsageError("top must be at least 1")
    mapper = mapper_for(Settings(**settings))
    return Mappings(
        mapper.map(
            each if isinstance(each, Question) else Question(each, context, siblings), top=top
        )
        for each in ([labels] if isinstance(labels, str) else labels)
    )


def mapper_for(settings: Settings) -> Mapper:
    """A mapper for these settings, reused while they name no file that could have changed."""
    if settings.vocab_files or settings.mapping_files:
        return Mapper(settings)
    lexicon = Lexicon.open(settings.lexicon)
    return _shared_mapper(lexicon, tuple(settings.targets), tuple(settings.without))


@lru_cache(4)
def _shared_mapper(lexicon: Lexicon, to: tuple[str, ...], without: tuple[str, ...]) -> Mapper:
    return Mapper(Settings(to=to, without=without, lexicon=lexicon.path))


def _decisions(files: Sequence[File]) -> Iterator["Decision"]:
    for file in files:
        from .decisions import read_decisions

        yield from read_decisions(file)


def _read_vocabulary(file: File) -> Vocabulary:
    from ..extract.rdf import stream_rdf

    vocabulary = Vocabulary.from_triples(str(file), stream_rdf(file))
    if not vocabulary.terms:
        raise InputError(str(file), "defines no RDFS or OWL properties or classes")
    return vocabulary
