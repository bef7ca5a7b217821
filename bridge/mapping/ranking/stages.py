"""From questions to their ranked readings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain, islice

from ...data import word_list
from ...extract.rdf.names import local_name
from ...extract.rdf.terms import term_name
from ...lexicon import Lexicon, Vocabulary
from ..context.captions import CaptionReader
from ..context.table import TableContext, table_context
from ..context.values import ValueProfile, ValueReader
from ..decided import Decision, Decisions, Verdict, overruled
from ..hierarchy import Hierarchy
from ..labels.affinity import Thesaurus
from ..labels.analyser import Analyser
from ..labels.anchors import Anchors
from ..labels.forms import form_of
from ..labels.kinds import Kinds
from ..model import TOP, Mapping, Question, Reading, TableMapping, TableQuestion
from ..precedents.library import Precedents
from ..runs import BATCH, Array
from .ambiguity import Ambiguity
from .claims import displaced
from .classes import class_readings
from .joint import VocabularyRanking
from .readings import ReadingWriter, only_related, reconciled
from .row_classes import class_words
from .senses import SenseChooser, Subject
from .similar import SimilarDecisions, Suggestion, with_suggestion
from .synset_readings import SynsetWriter
from .tables import AskedTable, TableRanking, TableReading
from .targets import TermIndex, squeezed

Judged = dict[int, Verdict]

_NO_VERDICTS: Judged = {}
_ANY_QUESTION = Question("")
_SIBLING_SENSES = 5
_NAMES = word_list("name-words")


class RankingStages:
    """The steps behind `Mapper`, which is the way in: analysis, ranking, senses and review."""

    def __init__(
        self,
        lexicon: Lexicon,
        hierarchy: Hierarchy,
        vocabularies: Sequence[Vocabulary],
        review: Decisions,
        *,
        wnja: bool = True,
        hidden: Array | None = None,
    ) -> None:
        """`hidden` marks precedents to do without, for cross-validation."""
        self.lexicon = lexicon
        self.hierarchy = hierarchy
        self.vocabularies = vocabularies
        self.review = review
        self.analyser = Analyser(lexicon, wnja=wnja)
        self.anchors = Anchors(self.analyser)
        self._thesaurus, self._kinds = Thesaurus(self.analyser), Kinds(lexicon)
        self.chooser = SenseChooser(self.analyser, self.anchors, self._kinds)
        self.precedents = Precedents(self.analyser, self._thesaurus, hidden=hidden)
        self.captions = CaptionReader(self.analyser, self.precedents.topics)
        self._values = ValueReader(self.analyser)
        self.rankers = list(map(self._ranker, vocabularies))
        self.tables = TableRanking(
            self.precedents, self.captions, self.rankers, lambda: self._schema
        )
        self.ambiguity = Ambiguity(
            self.analyser, self.precedents, self.rankers, review, self._unreviewed
        )
        self._similar = SimilarDecisions(review, self.analyser, self._thesaurus)
        self._writer = ReadingWriter(self.precedents, self.captions, self.analyser)
        self._synsets = SynsetWriter(lexicon, self.chooser)
        # A site's pages repeat their tables, with values that differ but look alike.
        self._column = lru_cache(2_000)(self._read_column)
        self._rows = lru_cache(200)(self._read_rows)

    def map(self, question: Question, *, top: int = TOP) -> Mapping:
        """The label's readings: `top` of each sort, and whatever else would be asserted."""
        return next(self.ranked([question], top))

    def ranked(
        self, questions: Sequence[Question], top: int, judged: Judged = _NO_VERDICTS
    ) -> Iterator[Mapping]:
        """As `map` for each, in far less time. `judged` has verdicts by their questions' places."""
        for start in range(0, len(questions), BATCH):
            batch = dict(enumerate(questions[start : start + BATCH], start))
            tables = {n: TableQuestion([q]) for n, q in batch.items() if q.role != "class"}
            found = self.tables.read([AskedTable(self.context(each)) for each in tables.values()])
            read = dict(zip(tables, found, strict=True))
            for place, each in batch.items():
                verdict = judged.get(place)
                if place in read:
                    own = {0: verdict} if verdict else {}
                    yield from self._columns(tables[place], read[place], top, own)
                else:
                    yield self._read_class(each, verdict or self.review.verdict(each, ""), top)

    def _tables(
        self, tables: Sequence[TableQuestion], top: int, judged: Judged = _NO_VERDICTS
    ) -> Iterator[TableMapping]:
        """`judged` has the judge's verdicts on a single table, by the places of its columns."""
        for start in range(0, len(tables), BATCH):
            batch = [self._with_rows(each) for each in tables[start : start + BATCH]]
            given = (tuple(r.iri for r in v.terms or () if r.asserted) for _, _, v in batch)
            contexts = (self.context(table) for table, _, _ in batch)
            found = self.tables.read(list(map(AskedTable, contexts, given)))
            for place, (table, question, verdict) in enumerate(batch):
                columns = self._columns(table, found[place], top, judged)
                yield TableMapping(
                    tuple(columns), self._of_rows(question, verdict, found[place], top)
                )

    def rows_label(self, table: TableQuestion) -> str:
        """What a table's rows are called: as a mapping file calls them, or else by its caption."""
        labels = table.labels
        return next((each for each in labels if self.review.about(each, "class")), labels[0])

    def _with_rows(self, table: TableQuestion) -> tuple[TableQuestion, Question, Verdict]:
        """A table whose columns know its name, the question of its rows, and what is decided."""
        siblings, name = tuple(each.label for each in table.columns), table.labels[0]
        question = Question(self.rows_label(table), siblings=siblings, role="class")
        table = replace(table, columns=[replace(each, table=name) for each in table.columns])
        verdict = self.review.verdict(question, "")
        return (
            table,
            question,
            Verdict(tuple(map(self._given, table.rows))) if table.rows else verdict,
        )

    def _of_rows(
        self, question: Question, verdict: Verdict, read: TableReading, top: int
    ) -> Mapping:
        found = self._rows(read, top + len(verdict.rejected) + len(verdict.terms or ()))
        classes = (each for each in found if each.iri not in verdict.rejected)
        terms = overruled(verdict.terms, [self._without(verdict.rejected, c) for c in classes])
        kind = next(iter(read.kinds), "")
        return Mapping(question, _kept(terms, top), rows=kind, row_kinds=read.kinds)

    def under_heading(self, mapping: Mapping, heading: Mapping) -> Mapping:
        """The readings of a column's class name, less what is rejected for the column's heading."""
        rejected = self.review.verdict(heading.question, "|".join(heading.row_kinds)).rejected
        if not rejected or any(
            each.manual for each in self.review.about(mapping.label, "property")
        ):
            return mapping
        kept = (each for each in mapping.terms if each.iri not in rejected)
        return replace(mapping, terms=tuple(self._without(rejected, each) for each in kept))

    def context(self, table: TableQuestion) -> TableContext:
        return table_context(table, self.captions, self._values, sampled=self.tables.reads_values)

    def may_be_heading(self, word: str, glosses: Sequence[str]) -> bool:
        """A quick test of whether a word is worth ranking terms for."""
        named = (
            squeezed(gloss) in each.target.spelt and each.borrowing.exact_shares(form_of(gloss).key)
            for gloss in glosses
            for each in self.rankers
        )
        known = (each.borrowing.exact_shares(form_of(word).key) for each in self.rankers)
        return any(known) or any(named) or bool(self.review.about(word, "property"))

    @cached_property
    def _schema(self) -> VocabularyRanking:
        known = (ranker for ranker in self.rankers if ranker.target.prefix == "schema")
        return next(known, None) or self._ranker(self.lexicon.vocabulary("schema"))

    def _ranker(self, vocabulary: Vocabulary) -> VocabularyRanking:
        name = vocabulary.name
        built_in = name in ("dc", "schema") and vocabulary is self.lexicon.vocabulary(name)
        target = TermIndex(
            vocabulary, self.analyser, self._thesaurus, self.anchors, self._kinds, built_in=built_in
        )
        return VocabularyRanking(
            target, self.precedents, self.captions, self.analyser, self.anchors, self._kinds
        )

    def _given(self, iri: str) -> Reading:
        return Reading(iri, term_name(iri), 1, "subClassOf", ("--rows says so",), reviewed=True)

    def _unreviewed(self, question: Question) -> Mapping:
        if question.role == "class":
            return self._read_class(question, Verdict(), TOP)
        [read] = self.tables.read([AskedTable(self.context(TableQuestion([question])))])
        # In some table it may stand beside a column that a person has given the same term.
        name = local_name(question.label)
        claims = () if any(each.name == name for each in self._claims) else tuple(self._claims)
        return self._column(read, 0, Verdict(claims=claims), Suggestion(), TOP)[0]

    @cached_property
    def _claims(self) -> list[Decision]:
        return [each for each in self.review.decisions if each.is_claim]

    def _columns(
        self, table: TableQuestion, read: TableReading, top: int, judged: Judged
    ) -> list[Mapping]:
        rows = "|".join(read.kinds)
        claims = self._claims_in(table, rows)
        mappings = []
        for place, each in enumerate(table.columns):
            verdict = judged.get(place) or self._verdict(each, rows)
            if others := tuple(claim for claim in claims if claim.name != local_name(each.label)):
                verdict = replace(verdict, claims=others)
            suggestion = self._similar.suggest(each, rows)
            mapping, lost_to = self._column(read, place, verdict, suggestion, top)
            mappings.append(replace(mapping, question=each))
            if lost_to:
                given_to = f"{term_name(lost_to.iri)} is for “{lost_to.label}”"
                advice = f"it is not guessed for “{each.label}” too: add a row to keep both"
                self.review.warn(lost_to, f"{given_to}, so {advice}", each.label)
        return mappings

    def _claims_in(self, table: TableQuestion, rows: str) -> list[Decision]:
        if not self._claims:
            return []
        columns = table.columns
        if len(columns) == 1:
            labels = (columns[0].label, *columns[0].siblings)
            columns = [replace(columns[0], label=each, siblings=labels) for each in labels]
        return [claim for each in columns for claim in self.review.claims(each, rows)]

    def _read_rows(self, read: TableReading, most: int) -> list[Reading]:
        choices = zip(read.choices, self.rankers, strict=True)
        found = (islice(self._writer.of_rows(read.table, *pair), most) for pair in choices)
        return sorted(chain.from_iterable(found), key=lambda reading: -reading.score)

    def _read_column(
        self, read: TableReading, place: int, verdict: Verdict, suggestion: Suggestion, top: int
    ) -> tuple[Mapping, Decision | None]:
        """A column's readings, and the decision on another column that displaced its guess."""
        table, column = read.table, read.table.columns[place]
        analysis = self.analyser.analyse(column.form.text)
        classes = [each for each in read.classes if each]
        subject = Subject(
            next((each.text for each in table.captions), term_name(classes[0]) if classes else ""),
            table.caption_words | class_words(tuple(classes)),
        )
        words = (form.text for form in table.forms if len(form.words) == 1)
        siblings = map(self.analyser.analyse, islice(words, _SIBLING_SENSES))
        senses = self.chooser.choose(analysis, subject, column.values, siblings)
        terms: list[Reading] = []
        targets = zip(self.rankers, read.choices, read.classes, read.fields, strict=True)
        for ranker, choice, iri, fields in targets:
            if fields:
                found = fields.readings(place, verdict.rejected)
            else:
                found = self._writer.of_column(table, choice, place, ranker, iri, verdict.rejected)
            terms += islice(found, top)
        terms = with_suggestion(suggestion, reconciled(terms))
        terms.sort(key=lambda reading: -reading.score)
        terms = overruled(verdict.terms, [self._without(verdict.rejected, each) for each in terms])
        lost_to = None
        if verdict.claims:
            left = list(displaced(terms, verdict.claims, self.hierarchy))
            terms, lost_to = [each for each, _ in left], next((by for _, by in left if by), None)
        is_name = False
        for reading in (each for each in terms if each.asserted):
            for ranker in (each for each in self.rankers if reading.iri in each.target.names):
                senses = self.chooser.agreeing(senses, analysis, reading.iri, ranker.target)
                is_name |= reading.iri in ranker.finder.name_terms
        is_open = not (lost_to or verdict.maker == "person" or any(r.asserted for r in terms))
        is_name |= is_open and self._is_termless_name(table, place)
        mapping = Mapping(
            _ANY_QUESTION,
            _kept(terms, top),
            *self._synsets.readings(analysis, senses, verdict, top),
            is_name=is_name,
            rows=next(iter(read.kinds), ""),
            row_kinds=read.kinds,
            judge=verdict.model,
        )
        return mapping, lost_to

    def _is_termless_name(self, table: TableContext, place: int) -> bool:
        """Whether a column names the rows, in vocabularies that may have no term for that."""
        form = table.columns[place].form
        is_first = place == table.first_names and not any(
            r.target.prefix == "schema" for r in self.rankers
        )
        return form.key in _NAMES or (is_first and bool(self.captions.named_by(form)))

    def _read_class(self, question: Question, verdict: Verdict, top: int) -> Mapping:
        analysis, caption = (
            self.analyser.analyse(question.label),
            self.captions.caption(question.context),
        )
        siblings = map(self.analyser.analyse, question.siblings[:_SIBLING_SENSES])
        subject = Subject(caption.text, caption.words)
        senses = self.chooser.choose(analysis, subject, ValueProfile(), siblings)
        found = (
            self._without(verdict.rejected, each)
            for ranker in self.rankers
            for each in class_readings(
                analysis, senses.senses, ranker.target, self.analyser, verdict.rejected
            )
        )
        terms = overruled(verdict.terms, sorted(found, key=lambda reading: -reading.score))
        synsets = self._synsets.readings(analysis, senses, verdict, top)
        return Mapping(question, _kept(terms, top), *synsets, judge=verdict.model)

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
            return only_related(reading, "it implies a term that was rejected")
        return reading


def _kept(terms: Sequence[Reading], top: int) -> tuple[Reading, ...]:
    return tuple(each for place, each in enumerate(terms) if place < top or each.link != "none")
