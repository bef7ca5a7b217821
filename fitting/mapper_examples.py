"""The examples that the mapper's networks are fitted on, made from the precedents' own tables."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from kakehashi.extract.rdf.names import language
from kakehashi.lexicon import Definition
from kakehashi.lexicon.vocabulary import split_iri
from kakehashi.mapping.context.table import ColumnContext, TableContext
from kakehashi.mapping.labels.forms import form_of
from kakehashi.mapping.model import Question, TableQuestion
from kakehashi.mapping.precedents.compiling import MeaningWriter
from kakehashi.mapping.precedents.corpus import Collection, Precedent
from kakehashi.mapping.precedents.topics import DBPEDIA, STATISTICS, THING, UNTOLD
from kakehashi.mapping.ranking.features import BY_ORDER
from kakehashi.mapping.ranking.joint import VocabularyRanking
from kakehashi.mapping.ranking.network import stacked
from kakehashi.mapping.ranking.precedent_votes import NAMESPACES, TermPath
from kakehashi.mapping.ranking.row_classes import RowClass
from kakehashi.mapping.ranking.stages import RankingStages
from kakehashi.mapping.ranking.targets import squeezed

from . import folds, gold
from .networks import Choices

Answer = list[tuple[set[TermPath], float]]
"""The sets of right terms, each with its weight. An arguable term counts both ways."""

CHANCE = random.Random(0)
SAMPLES = {"date": ("2001-04-01",), "year": ("1984",), "integer": ("6", "14"), "double": ("2.5",)}
GROUPS = ("Characteristics", "Identification", "Facts", "Figures", "諸元", "登録内容")
"""Upper headings that only group columns."""
OF_ANY_ROW = {
    f"schema:{name}"
    for names in (
        ("identifier", "description", "url", "image", "telephone", "faxNumber", "email"),
        ("address", "postalCode", "addressLocality", "addressRegion", "latitude", "longitude"),
    )
    for name in names
}


@dataclass(frozen=True)
class Example:
    """A table of the precedents, and a reader that has not seen it."""

    reader: RankingStages
    topic: int
    caption: str
    columns: tuple[Precedent, ...]
    siblings: tuple[str, ...] = ()

    def context(self) -> TableContext:
        asked = [Question(each.heading, "", self.siblings, each.values) for each in self.columns]
        return self.reader.context(TableQuestion(asked, [self.caption]))

    def varied(self) -> "Example":
        """The same table as another publisher might have it: fewer columns, or another name."""
        keep = CHANCE.choice((1, 0.8, 0.6, 3 / len(self.columns)))
        kept = (
            c for c in self.columns if CHANCE.random() < keep + 0.6 * ("schema:name" in c.terms)
        )
        columns = tuple(kept) or self.columns
        if CHANCE.random() < 0.06:
            columns = tuple(
                replace(c, heading=f"{CHANCE.choice(GROUPS)} / {c.heading}") for c in columns
            )
        elif CHANCE.random() < 0.25 and (word := self.class_word()):
            columns = tuple(_of_the_rows(each, word) for each in columns)
        if CHANCE.random() < 0.1:
            columns = tuple(replace(each, values=()) for each in columns)
        caption = CHANCE.choices((self.caption, "", self.class_word()), (5, 4, 1))[0]
        return replace(self, caption=caption, columns=columns)

    def class_word(self) -> str:
        """A caption that is no more than a word for the rows."""
        called = self.reader.precedents.topics.called
        return CHANCE.choice([word for word, each in called.items() if self.topic in each] or [""])

    def one_label(self, *, is_bare: bool = False) -> "Example":
        """One of its columns as `map` is asked about it: alone, or with a caption or siblings."""
        column = CHANCE.choice(self.columns)
        column = replace(column, values=column.values * (CHANCE.random() < 0.5))
        if is_bare:
            return replace(self, caption="", columns=(column,))
        caption = CHANCE.choice((self.caption, "", self.class_word(), self.class_word()))
        share = CHANCE.choice((0, 0.3, 1)) if caption else CHANCE.choice((0.3, 1))
        siblings = tuple(each.heading for each in self.columns if CHANCE.random() < share)
        return replace(self, caption=caption, columns=(column,), siblings=siblings)


def _of_the_rows(column: Precedent, word: str) -> Precedent:
    """Some publishers say whose each column is: "museum_phone", 公園の住所."""
    is_short = len(form_of(column.heading).words) == 1 and column.heading.isalpha()
    if is_short and column.terms[0] in OF_ANY_ROW and column.heading.isascii() == word.isascii():
        joint = " " if word.isascii() else CHANCE.choice(("", "", "の"))
        if len(column.heading) <= (11 if word.isascii() else 4) and CHANCE.random() < 0.7:
            return replace(column, heading=word + joint + column.heading)
    return column


def examples_of(fold: int, reader: RankingStages) -> Iterator[Example]:
    writer, topics = MeaningWriter(folds.corpus(), folds.vocabulary("schema")), reader.precedents
    for group, table in enumerate(folds.corpus()):
        if group % folds.FOLDS == fold and is_own_table(table):
            topic = int(topics.group_topics[group])
            known = topics.topics.all[topic]
            columns = (
                replace(each, terms=(*writer.complete(each, known).split(),))
                for each in table.precedents
            )
            yield Example(reader, topic, table.caption, tuple(columns))


def is_own_table(collection: Collection) -> bool:
    return collection.is_table and not folds.is_mapped_in_public(collection)


def topic_choices(example: Example) -> Iterator[Choices]:
    context = example.context()
    if not context.is_bare:
        # A page's title may say as much as a caption, or be about something else.
        if context.captions and CHANCE.random() < 0.3:
            context = replace(context, captions=(), title=context.captions[0])
        elif CHANCE.random() < 0.07:
            other = CHANCE.choice([each for each in folds.corpus() if each.caption])
            context = replace(context, title=example.reader.captions.caption(other.caption))
        topics, are_allowed, features = example.reader.tables.evidence.shortlists([context])
        rows, topics = stacked(features, topics.shape)[are_allowed], topics[are_allowed]
        line = [*example.reader.precedents.topics.line(example.topic), THING]
        if right := [topic for topic in line if topic in topics]:
            yield Choices(rows, topics == right[0])


def same_words(heading: str, ranker: VocabularyRanking) -> set[TermPath]:
    """DBpedia prefers one of its near-identical terms, but a user expects the one so worded."""
    matches = ranker.finder.find(ColumnContext(form_of(heading))).matches
    return {TermPath(iri) for iri, match in matches.items() if match.fit > 0.85}


def answer(column: Precedent, ranker: VocabularyRanking, has_dbpedia: bool) -> Answer:
    prefix, terms = ranker.target.prefix or "dbo", ranker.target.vocabulary.terms
    disguised = ranker.target.vocabulary.name == "disguised"
    namespace = folds.DISGUISE if disguised else NAMESPACES[prefix]
    own = [term for term in column.terms if term.lstrip("~").startswith(f"{prefix}:")]
    if not own:
        # A term that is spelt as the heading may only have been overlooked.
        is_spelt = squeezed(column.heading) in ranker.target.spelt
        return [(set(), 0.7)] if has_dbpedia and "schema:-" in column.terms and not is_spelt else []
    steps = [[namespace + name for name in term.partition(":")[2].split("/")] for term in own]
    right = {TermPath(iri, *via[:1]) for *via, iri in steps if iri in terms}
    if disguised:
        right |= same_words(column.heading, ranker)
    return [(right, 0.3), (set(), 0.5)] if own[0][0] == "~" else [(right, 1)]


def column_choices(
    ranker: VocabularyRanking,
    context: TableContext,
    guess: RowClass,
    answers: list[Answer],
    weight: float,
) -> Iterator[Choices]:
    in_order = CHANCE.random() < 0.7
    options = ranker.options([context], [[guess]])
    options.features[:, BY_ORDER] *= in_order
    for found, own, each in zip(
        options.measured.found, options.runs.slices(), answers, strict=True
    ):
        for right, share in each if found.paths else ():
            are_right = np.array([path in right for path in found.paths])
            yield Choices(options.features[own], are_right, weight * share)


def drawn_topic(reader: RankingStages, context: TableContext) -> int:
    topics = reader.tables.topics([context])[0] or {UNTOLD: 1}
    return CHANCE.choices(list(topics), list(topics.values()))[0]


def own_choices(example: Example) -> Iterator[Choices]:
    """The columns under the right class or, as when a table is read, under a likely one."""
    context, reader = example.context(), example.reader
    topic = (
        example.topic
        if CHANCE.random() < 0.7 and not context.is_bare
        else drawn_topic(reader, context)
    )
    has_dbpedia = example.topic == STATISTICS or bool(
        reader.precedents.topics.all[example.topic].dbpedia
    )
    for ranker in reader.rankers:
        answers = [answer(column, ranker, has_dbpedia) for column in example.columns]
        if any(answers) and (ranker.target.prefix == "schema" or CHANCE.random() < 0.6):
            yield from column_choices(ranker, context, ranker.classes.of_topic(topic), answers, 1)


def case_choices(
    case: gold.Case, reader: RankingStages, ranker: VocabularyRanking, weight: float
) -> Iterator[Choices]:
    context = reader.context(TableQuestion([case.question]))
    topic = drawn_topic(reader, context)
    guess = ranker.classes.of_topic(topic)
    named = ranker.guesses(context, {topic: 1})[1:2] if not ranker.target.prefix else []
    guess = CHANCE.choice([guess, *named])
    disguised = ranker.target.vocabulary.name == "disguised"
    right = {
        TermPath(iri.replace(DBPEDIA, folds.DISGUISE) if disguised else iri) for iri in case.right
    }
    return column_choices(
        ranker,
        context,
        guess,
        [[(right | (same_words(case.question.label, ranker) if disguised else set()), 1)]],
        weight,
    )


def with_wrong_values(example: Example) -> Iterator[Choices]:
    """A heading over dates that should have names, or the reverse, does not mean its term."""
    sorts = [column.values.sort for column in example.context().columns]
    dates = [c for c, sort in zip(example.columns, sorts, strict=True) if sort == "date"]
    agents = [
        c for c, sort in zip(example.columns, sorts, strict=True) if sort in ("agent", "place")
    ]
    if dates and agents:
        date, agent = CHANCE.choice(dates), CHANCE.choice(agents)
        swapped = [replace(date, values=agent.values), replace(agent, values=date.values)]
        context = replace(example, columns=(*swapped, *example.columns[:2])).context()
        ranker = example.reader.rankers[CHANCE.choice((0, 0, 1, 2))]
        answers: list[Answer] = [
            [(set(), 0.5)] if n < 2 else [] for n in range(len(context.columns))
        ]
        yield from column_choices(
            ranker, context, ranker.classes.of_topic(example.topic), answers, 1
        )


def told_by_values(example: Example) -> Iterator[Choices]:
    """The columns whose headings have several meanings, each alone with its values."""
    for column in example.columns:
        shares = example.reader.rankers[0].borrowing.exact_shares(form_of(column.heading).key) or {}
        own = sum(
            x for path, x in shares.items() if column.terms[0].endswith(split_iri(path.iri)[1])
        )
        if column.values and len(shares) > 1 and CHANCE.random() > own + 0.1 and own:
            yield from own_choices(replace(example, caption="", columns=(column,)))


def homonyms(reader: RankingStages) -> Iterator[Choices]:
    """A heading that means other things elsewhere has, in a class, the meaning written for it."""
    writer, ranker = MeaningWriter(folds.corpus(), folds.vocabulary("schema")), reader.rankers[0]
    for collection, topic in zip(
        folds.corpus(), reader.precedents.group_topics.tolist(), strict=True
    ):
        for each in collection.precedents if topic > THING and not collection.is_table else ():
            shares = ranker.borrowing.exact_shares(form_of(each.heading).key) or {}
            own = max(
                (x for path, x in shares.items() if path.iri.endswith(f"/{each.terms[0]}")),
                default=1,
            )
            if own < 0.4 and CHANCE.random() < 1 / folds.FOLDS:
                known = reader.precedents.topics.all[topic]
                column = replace(each, terms=(*writer.complete(each, known).split(),))
                context = Example(reader, topic, known.name, (column,)).context()
                for other in reader.rankers[:2]:
                    answers = [answer(column, other, False)]
                    yield from column_choices(
                        other, context, other.classes.of_topic(topic), answers, 0.7
                    )


def made_to_measure(example: Example) -> Iterator[Choices]:
    """A user's own vocabulary is often made for their tables, whose headings are its labels."""
    ranker = example.reader.rankers[2]
    guess = ranker.classes.of_topic(example.topic)
    above = {*ranker.target.above(guess.iri)} if guess.iri else set()
    terms = [ranker.target.vocabulary.terms[iri] for iri in ranker.target.names]
    terms = [t for t in terms if t.labels and (not t.domains or not above or above & {*t.domains})]
    chosen = CHANCE.sample(terms, min(len(terms), 2))
    kept = example.columns[: CHANCE.randrange(4)]
    japanese = [each for each in terms if squeezed(each.labels[0]) in in_japanese()]
    headings = [each.labels[0] for each in chosen]
    for each in CHANCE.sample(japanese, min(len(japanese), 1)):
        chosen, headings = (
            [each, *chosen[1:]],
            [in_japanese()[squeezed(each.labels[0])], *headings[1:]],
        )
    if CHANCE.random() < 0.25:
        chosen, headings, kept, example = chosen[:1], headings[:1], (), replace(example, caption="")
        guess = RowClass()
    added = (
        Precedent(text, (), sample_values(t)) for text, t in zip(headings, chosen, strict=True)
    )
    context = replace(example, columns=(*kept, *added)).context()
    answers: list[Answer] = [[] for _ in kept] + [[({TermPath(t.iri)}, 0.6)] for t in chosen]
    return column_choices(ranker, context, guess, answers, 1)


@cache
def in_japanese() -> dict[str, str]:
    """Wikidata's Japanese name for each of its properties' English ones."""
    [wikidata] = (each for each in folds.corpus() if each.source == "public/wikidata")
    japanese = (each for each in reversed(wikidata.precedents) if language(each.heading) == "ja")
    return {squeezed(each.terms[-1].removeprefix("like:")): each.heading for each in japanese}


def sample_values(term: Definition) -> tuple[str, ...]:
    datatype = "".join(term.ranges).rpartition("#")[2].lower()
    found = (values for word, values in SAMPLES.items() if word in datatype)
    return next(found, ("Alder", "Birch Row")) * (CHANCE.random() < 0.7)


def class_choices(example: Example) -> Iterator[Choices]:
    context, reader = example.context().without_twins, example.reader
    topics = dict(reader.tables.topics([context])[0])
    if CHANCE.random() < 0.12:  # A vocabulary may have a class that the precedents lack.
        topics.pop(example.topic, None)
        topics = {topic: chance / sum(topics.values()) for topic, chance in topics.items()}
    for ranker in reader.rankers if topics and not context.is_bare else ():
        wanted = ranker.classes.of_topic(example.topic).iri
        if ranker.target.prefix == "dcterms" or not (wanted or example.topic == STATISTICS):
            continue
        guesses = ranker.guesses(context, topics)
        iris = [guess.iri for guess in guesses]
        line = [*(ranker.target.above(wanted) if wanted else ()), None]
        if len(set(iris)) > 1 and (right := [iri for iri in line if iri in iris]):
            options = ranker.options([context], [guesses])
            chances = ranker.scorer.chances(options, in_order=False)
            features = ranker.class_features(options, [topics], chances)
            yield Choices(
                stacked(features, (len(iris),)), np.array([iri == right[0] for iri in iris])
            )
