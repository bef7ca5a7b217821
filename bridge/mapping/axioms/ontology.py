"""The `jp:` ontology: Japanese classes and properties, with their readings, senses and terms."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode

from ...data import knowledge
from ...extract.errors import UsageError
from ...extract.model import log
from ...extract.options import DEFAULTS, Options
from ...extract.rdf.names import label_iri, language, local_name
from ...extract.rdf.terms import (
    KH,
    LABEL,
    OWL,
    PREFIXES,
    PWN30,
    RDFS,
    SCHEMA,
    SKOS,
    TYPE,
    Triple,
)
from ...extract.records import Field, Label
from ...output.progress import progress
from ..documents import MappedDocument
from ..labels.phrases import SenseGuess
from ..model import ASSERT, RELATE, RELATE_SENSE, Mapping, Question, Reading, Role
from ..ranking.readings import only_related
from ..ranking.stages import RankingStages
from ..runs import BATCH
from .document import RELATION, SUB, Axioms
from .publication import Publication
from .row_kinds import RowKind, row_kind

_PROPERTY = OWL("AnnotationProperty")
_DEFINITION = SKOS("definition")
_DOMAIN = SCHEMA("domainIncludes")
_KATAKANA = re.compile("([\u30a1-\u30fc]+)")
_BODIES = frozenset(SCHEMA + name for name in ("Organization", "Person", "Place"))
_UNNAMED = Publication()
_SOURCES = {
    "precedent": ("tableSense",),
    "gloss": ("edictSense",),
    "wnja": ("wnjaSense",),
    "both": ("edictSense", "wnjaSense"),
    "gloss head": ("broaderSense",),
    "compound head": ("headSense",),
    "reviewed": ("reviewedSense",),
}
_COMMENTS = {
    "tableSense": "The sense that the word has as a heading.",
    "edictSense": "A sense of one of the word's EDICT translations, chosen by Kakehashi.",
    "wnjaSense": "A sense that the Japanese WordNet lists for the word.",
    "broaderSense": "A sense of the last noun in an EDICT translation, so a broader one.",
    "headSense": "A sense of the compound's head, so a broader one.",
    "reviewedSense": "A sense that a mapping file accepts.",
    "reading": "How the word is read, in kana.",
    "head": "The part of a compound that says what kind of thing it is.",
}


class LabelGroup(NamedTuple):
    """The Japanese labels of one table, or of one part of a page, without their values."""

    mappings: tuple[Mapping, ...]
    kind: RowKind | None
    rows: Mapping | None
    """The readings of its rows' class."""


def label_groups(
    document: MappedDocument, mapper: RankingStages, options: Options
) -> Iterator[LabelGroup]:
    for each in document.record_sets:
        own = (m for field, m in each if field.label.iri.value.startswith(options.jp_namespace))
        if mappings := tuple(own):
            rows = each.row_type.mapping if each.row_type else None
            yield LabelGroup(mappings, row_kind(each, mapper), rows)


def prefixes(options: Options, publication: Publication = _UNNAMED) -> dict[str, str]:
    return PREFIXES | {"jp": options.jp_namespace, "sense": publication.sense_namespace}


def build_ontology(
    words: Iterable[str],
    mapper: RankingStages,
    options: Options = DEFAULTS,
    *,
    groups: Iterable[LabelGroup] = (),
    everything: bool = False,
    publication: Publication = _UNNAMED,
) -> Iterator[Triple]:
    """The header, the tables' classes and properties, the words, and every noun if `everything`."""
    chosen = sorted(set(words))
    if foreign := [word for word in chosen if language(word) != "ja" or not local_name(word)]:
        raise UsageError(f"{foreign[0]!r} has no kana or kanji, so it is no jp: term; try `map`")
    yield from publication.header(options.jp_namespace, mapper.lexicon)
    yield from publication.declared(_body(chosen, list(groups), mapper, options, everything))


def _body(
    chosen: list[str],
    groups: list[LabelGroup],
    mapper: RankingStages,
    options: Options,
    everything: bool,
) -> Iterator[Triple]:
    yield from _own_properties()
    writer = _Writer(mapper, options)
    said = [triple for group in groups for triple in writer.describe_group(group)]
    # The order of the inputs must not change the bytes.
    said = sorted(set(said), key=lambda triple: (triple[1] != TYPE, *map(str, triple)))
    said += writer.describe(chosen)
    yield from dict.fromkeys(said)
    labels = sorted({mapping.label for group in groups for mapping in group.mappings})
    linked = {s for s, p, o in said if p == RELATION and o.value.startswith(PWN30)}
    lost = [w for w in (*chosen, *labels) if label_iri(w, options=options) not in linked]
    if lost:
        log.warning("no link to WordNet: %s", ", ".join(f"“{w}”" for w in dict.fromkeys(lost)))
    if everything:
        rest = progress(sorted(set(mapper.lexicon.headwords()) - {*chosen, *labels}), "words")
        entries = ((word, mapper.analyser.japanese.entry(word)) for word in rest)
        nouns = (w for w, entry in entries if entry and entry.is_noun and language(w) == "ja")
        yield from writer.describe(nouns, in_bulk=True)


def describe_words(
    words: Iterable[str], mapper: RankingStages, options: Options
) -> Iterator[Triple]:
    """What the ontology says of each word, without its header."""
    return _Writer(mapper, options).describe(words)


def links_of(word: str, mapper: RankingStages) -> list[SenseGuess]:
    """A word's sense in tables, or else its likely ones and all that the Japanese WordNet lists."""
    japanese = mapper.analyser.japanese
    entry = japanese.entry(word)
    listed = japanese.senses(entry) if entry else ()
    if usual := mapper.chooser.finder.usual_sense(word):
        same = [sense for sense in listed if sense.synset == usual and sense.source != "gloss head"]
        return [*same, SenseGuess(usual, 1, "precedent")]
    if not listed:
        choice = mapper.chooser.unaided(mapper.analyser.analyse(word))
        likely = (sense for sense in choice.senses[:1] if sense.chance >= RELATE_SENSE)
        return [each._replace(source="compound head") if choice.head else each for each in likely]
    return [
        sense
        for place, sense in enumerate(listed)
        if not place or sense.chance >= RELATE or sense.source in ("both", "wnja")
    ]


class _Writer:
    """Describes words and tables, and writes each shared axiom once."""

    def __init__(self, mapper: RankingStages, options: Options) -> None:
        self._mapper = mapper
        self._options = options
        self._axioms = Axioms(mapper, options)

    def describe(self, words: Iterable[str], *, in_bulk: bool = False) -> Iterator[Triple]:
        """Each word by itself, as a property. Their terms are ranked a batch at a time."""
        waiting = iter(words)
        while True:
            senses, asked = {}, []
            for word in waiting:
                senses[word] = self._reviewed(word, links_of(word, self._mapper))
                if not in_bulk or self._may_be_heading(word, senses[word]):
                    asked.append(Question(word))
                if len(asked) == BATCH:
                    break
            if not senses:
                return
            mappings = {each.label: each for each in self._mapper.ranked(asked, 1)}
            for word, found in senses.items():
                yield from self._word(word, found, mappings.get(word), in_bulk=in_bulk)

    def _word(
        self, word: str, senses: list[SenseGuess], mapping: Mapping | None, *, in_bulk: bool
    ) -> Iterator[Triple]:
        term = label_iri(word, options=self._options)
        if not in_bulk:
            yield term, TYPE, _PROPERTY
        yield from self._spelling(term, word, is_headword=in_bulk)
        for sense in senses:
            yield from _sourced(term, sense)
            reading_of = Reading(PWN30 + sense.synset, sense.synset, sense.chance)
            self._axioms.add_synset(term, reading_of, sense.glosses)
        if senses and not in_bulk:
            is_broader = senses[0].source in ("gloss head", "compound head")
            yield from self._defined(term, senses[0].synset, is_broader=is_broader)
        if mapping:
            for each in mapping.terms:
                self._axioms.add_term(term, mapping, each)
        yield from self._drained()

    def describe_group(self, group: LabelGroup) -> Iterator[Triple]:
        """A table's kind of row and its headings, each as it is read there."""
        kind = label_iri(group.kind.word, "class", self._options) if group.kind else None
        if kind and group.kind:
            yield from self._row_class(kind, group.kind, group.rows)
        for mapping in group.mappings:
            term = label_iri(mapping.label, mapping.role, self._options)
            yield term, TYPE, OWL("Class") if mapping.role == "class" else _PROPERTY
            yield from self._spelling(term, mapping.label, is_heading=True)
            readings = list(self._linked_terms(term, mapping))
            for sense in (each for each in mapping.synsets if each.link != "none"):
                yield from self._heading_sense(term, mapping, sense)
            if kind and mapping.role == "property":
                yield from ((each, _DOMAIN, kind) for each in (term, *readings))
        yield from self._drained()

    def _row_class(self, term: NamedNode, kind: RowKind, rows: Mapping | None) -> Iterator[Triple]:
        yield term, TYPE, OWL("Class")
        yield from self._spelling(term, kind.word, is_heading=True)
        for iri in kind.classes:
            yield term, SUB["class"], NamedNode(iri)
            self._axioms.add_hierarchy(iri)
        if kind.broader:
            above = label_iri(kind.broader.word, "class", self._options)
            yield term, SUB["class"], above
            yield from self._row_class(above, kind.broader, None)
        choice = self._mapper.chooser.unaided(self._mapper.analyser.analyse(kind.word))
        for sense in self._reviewed(kind.word, list(choice.senses[:1]), "class"):
            if sense.chance >= ASSERT and not self._is_about(sense.synset, kind):
                yield term, SUB["class"], PWN30(sense.synset)
                yield from self._defined(term, sense.synset, is_broader=bool(choice.head))
                self._axioms.add_slice(sense.synset)
        # `enrich` types rows with a class named after their caption, which so has this word.
        if rows and kind.is_in_caption:
            caption = Label(rows.label, label_iri(rows.label, "class", self._options), "class")
            self._axioms.restatements.clear()
            self._axioms.add_row_type(Field.of(caption), rows)
            for each in self._axioms.restatements:
                yield from [(each.constant, SUB["class"], term)] if each.constant else ()

    def _is_about(self, synset: str, kind: RowKind) -> bool:
        """Whether a sense is something that the rows have, and not what they are.

        Rows that are listed as 銘柄 or 所属 are bodies, and not their names or a state.
        """
        lexicon, hierarchy = self._mapper.lexicon, self._mapper.hierarchy
        is_body = any(_BODIES.intersection(hierarchy.above(iri)) for iri in kind.classes)
        unfit = lexicon.ids("name.n.01 attribute.n.02" if is_body else "name.n.01")
        return not lexicon.ancestors(synset).keys().isdisjoint(unfit)

    def _linked_terms(self, term: NamedNode, mapping: Mapping) -> Iterator[NamedNode]:
        """Link a heading to its terms, and give the properties for its readings."""
        for each in mapping.terms:
            # A term of a related thing is not true of the row, which is what has the heading.
            reading = only_related(each, "it is about a related thing") if each.via else each
            if sense := self._axioms.add_term(term, mapping, reading):
                yield sense

    def _heading_sense(self, term: NamedNode, mapping: Mapping, sense: Reading) -> Iterator[Triple]:
        self._axioms.add_synset(term, sense, mapping.glosses)
        source = "reviewed" if sense.reviewed else "compound head" if mapping.head else "precedent"
        listed = (each for each in links_of(mapping.label, self._mapper) if each.synset == sense.id)
        for each in (SenseGuess(sense.id, sense.score, source), *listed):
            yield from _sourced(term, each)
        yield from self._defined(term, sense.id, is_broader=source == "compound head")

    def _spelling(
        self,
        term: NamedNode,
        word: str,
        *,
        is_headword: bool = False,
        is_heading: bool = False,
    ) -> Iterator[Triple]:
        japanese = self._mapper.analyser.japanese
        yield term, LABEL, Literal(word, language="ja")
        # The analysis of 著者2 or 面積(ha) is that of the word without its number or its unit.
        text = word if is_headword else self._mapper.analyser.analyse(word).text
        headword = word if is_headword else japanese.headword(text)
        entry = japanese.entry(headword) if headword else None
        for variant in entry.variants if entry else ():
            yield term, SKOS("altLabel"), Literal(variant, language="ja")
        readings = entry.readings if entry else ()
        if is_heading and readings:
            readings = [knowledge("heading-readings").get(text, readings[0])]
        for reading in readings or filter(None, [not is_headword and self._reading(text)]):
            yield term, KH("reading"), Literal(reading, language="ja-hrkt")
        if len(parts := japanese.constituents(word)) > 1:
            head = label_iri(parts[-1], options=self._options)
            yield term, KH("head"), head
            yield head, LABEL, Literal(parts[-1], language="ja")

    def _reading(self, text: str) -> str:
        """The kana of what no dictionary has whole, from its parts."""
        analyser = self._mapper.analyser
        pieces: list[str] = []
        for run in filter(None, _KATAKANA.split(text)):
            parts = [part.text for part in analyser.analyse(run).parts]
            is_split = "".join(parts) == run and not analyser.japanese.entry(run)
            pieces += parts if is_split else [run]
        usual, japanese = knowledge("heading-readings"), analyser.japanese
        for split in (pieces, japanese.constituents(text)):
            # One kanji is read in another way once it is part of a compound.
            if kana := japanese.reading([usual.get(p, p) if p[1:] else p for p in split]):
                return kana
        return ""

    def _defined(self, term: NamedNode, synset: str, *, is_broader: bool) -> Iterator[Triple]:
        lexicon = self._mapper.lexicon
        if text := lexicon.definition(synset):
            kind = f"a kind of {lexicon.synset(synset).lemmas[0]}: " if is_broader else ""
            yield term, _DEFINITION, Literal(kind + text, language="en")

    def _drained(self) -> Iterator[Triple]:
        """The new axioms, with the definition of each synset that they bring in."""
        for subject, predicate, value in self._axioms.drained():
            yield subject, predicate, value
            if predicate == LABEL and isinstance(subject, NamedNode):
                synset = subject.value.removeprefix(PWN30)
                yield from self._defined(subject, synset, is_broader=False)

    def _reviewed(
        self, word: str, senses: list[SenseGuess], role: Role = "property"
    ) -> list[SenseGuess]:
        verdict = self._mapper.review.verdict(Question(word, role=role), "")
        if verdict.synsets:
            return [SenseGuess(each.id, 1, "reviewed") for each in verdict.synsets]
        return [sense for sense in senses if PWN30 + sense.synset not in verdict.rejected]

    def _may_be_heading(self, word: str, senses: list[SenseGuess]) -> bool:
        """Ranking terms for every word would take ten minutes, and most words have none."""
        mapper = self._mapper
        entry = mapper.analyser.japanese.entry(word)
        glosses = entry.senses[0].glosses[:3] if entry and entry.senses else ()
        above = mapper.anchors.above(senses[0].synset) if senses else None
        is_anchored = above and not above.distance and senses[0].source in ("both", "gloss", "wnja")
        return bool(is_anchored) or mapper.may_be_heading(word, glosses)


def _own_properties() -> Iterator[Triple]:
    for key, comment in _COMMENTS.items():
        yield KH(key), RDFS("comment"), Literal(comment, language="en")
        if key.endswith("Sense"):
            yield KH(key), SUB["property"], RELATION


def _sourced(term: NamedNode, sense: SenseGuess) -> Iterator[Triple]:
    return ((term, KH(name), PWN30(sense.synset)) for name in _SOURCES.get(sense.source, ()))
