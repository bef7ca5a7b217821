"""The mapper, made from the settings, and the functions that use it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Unpack

from ..extract.errors import UsageError
from ..extract.model import uncollected
from ..lexicon import Lexicon
from ..review.judge import Answerer, Judge
from ..settings import MappingArguments, Settings
from .hierarchy import Hierarchy
from .mappings import Mappings
from .model import TOP, Question, TableMapping, TableQuestion
from .ranking.stages import RankingStages
from .review.judging import SHORTLIST, ColumnJudge
from .review.verdicts import Review
from .vocabulary_files import digest_of, read_vocabulary


class Mapper(RankingStages):
    """Reads labels with the lexicon and files that the settings name. Make one and reuse it."""

    review: Review

    def __init__(self, settings: Settings | None = None, *, judge: Answerer | None = None) -> None:
        """A `judge` stands in for the one that the settings name."""
        settings = settings or Settings()
        lexicon = Lexicon.open(settings.lexicon)
        vocabularies = [
            *map(lexicon.vocabulary, settings.targets),
            *map(read_vocabulary, settings.vocab_files),
        ]
        hierarchy = Hierarchy(lexicon, vocabularies)
        review = Review.read(settings.mapping_files, lexicon, hierarchy, vocabularies)
        review.is_all = settings.only_reviewed
        super().__init__(
            lexicon, hierarchy, vocabularies, review, wnja="wnja" not in settings.without
        )
        judge = judge or Judge.of(settings)
        self._judge = ColumnJudge(judge, review, hierarchy, vocabularies) if judge else None

    def map_table(self, table: TableQuestion, *, top: int = TOP) -> TableMapping:
        """The readings of a table's columns and the class of its rows, chosen together."""
        return next(self.map_tables([table], top=top))

    def map_tables(
        self, tables: Sequence[TableQuestion], *, top: int = TOP
    ) -> Iterator[TableMapping]:
        """As `map_table` for each, but in far less time."""
        if self._judge is None:
            yield from self._tables(tables, top)
            return
        for table, guessed in zip(tables, self._tables(tables, SHORTLIST), strict=True):
            classes = [each.iri for each in guessed.rows.terms if each.asserted]
            yield from self._tables([table], top, self._judge.verdicts(guessed.columns, classes))

    def map_each(self, questions: Iterable[Question], *, top: int = TOP) -> Mappings:
        """As `map` for each label, but the judge is asked, once for those of each table."""
        asked = list(questions)
        if self._judge is None:
            with uncollected():
                return Mappings(self.ranked(asked, top))
        guessed = list(self.ranked(asked, SHORTLIST))
        tables = defaultdict(list)
        for place, each in enumerate(mapping.question for mapping in guessed):
            headings = frozenset([each.label, *each.siblings] if each.siblings else ())
            tables[each.role, each.context, each.table, headings].append(place)
        judged = {
            places[n]: verdict
            for places in tables.values()
            for n, verdict in self._judge.verdicts([guessed[place] for place in places]).items()
        }
        return Mappings(self.ranked(asked, top, judged))


def map_labels(
    labels: str | Iterable[str | Question],
    *,
    context: str = "",
    siblings: Sequence[str] = (),
    top: int = TOP,
    **settings: Unpack[MappingArguments],
) -> Mappings:
    """The ranked readings of each label.

    Args:
        labels: One label or many. A `Question` brings its own context and siblings, and may bring
            values.
        context: The table's caption, or the kind of thing that it describes.
        siblings: The table's other headings.
        top: The most terms, and the most senses, to give for a label. Any that is linked is kept.
        **settings: `to`, `vocab`, `mappings`, `only_reviewed`, `lexicon`, `without`, `judge`,
            `judge_model` and `judge_timeout`, as the commands' options of those names.

    >>> [mapping] = map_labels(["著者"], to="dc")
    >>> mapping.terms[0].name, mapping.terms[0].link
    ('dcterms:creator', 'subPropertyOf')
    """
    if top < 1:
        raise UsageError("top must be at least 1")
    mapper = mapper_for(Settings(**settings))
    given = [labels] if isinstance(labels, str) else labels
    asked = (
        each if isinstance(each, Question) else Question(each, context, siblings) for each in given
    )
    return mapper.map_each(asked, top=top)


def mapper_for(settings: Settings) -> Mapper:
    """A mapper for these settings, reused while the vocabularies that they name are unchanged."""
    names = tuple(map(str, settings.vocab_files))
    contents = tuple(map(digest_of, names))
    # Each reading of a mapping file has warnings of its own to give.
    if settings.mapping_files or settings.judge is not None or None in contents:
        return Mapper(settings)
    lexicon = Lexicon.open(settings.lexicon)
    kept = Settings(
        to=settings.targets, without=settings.without, vocab=names, lexicon=lexicon.path
    )
    return _shared_mapper(kept, lexicon, contents)


@lru_cache(4)
def _shared_mapper(settings: Settings, *versions: object) -> Mapper:
    return Mapper(settings)
