"""A table as the ranking sees it: its headings, the look of its values, and its captions."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ...data import word_list
from ..labels.forms import HeadingForm, form_of
from ..model import Question, TableQuestion
from .captions import Caption, CaptionReader
from .values import SAMPLE, ValueProfile, ValueReader

_MOST_SIBLINGS = 40
_NAMES_READ = 8
_SAMPLE_LETTERS = 80
_FEW = 3


@dataclass(frozen=True, slots=True)
class ColumnContext:
    """One heading, with the look of the values under it."""

    form: HeadingForm
    values: ValueProfile = ValueProfile()  # noqa: RUF009 - it is frozen.
    sample: tuple[str, ...] = ()
    """Some distinct values, kept only for a user's own target, whose fields may list theirs."""


@dataclass(frozen=True)
class TableContext:
    """All that bears on how a table is read. Tables that look alike have equal contexts."""

    columns: tuple[ColumnContext, ...]
    """The columns that are asked about, in their order."""
    siblings: tuple[HeadingForm, ...]
    """Other headings, which are only evidence."""
    captions: tuple[Caption, ...]
    title: Caption | None
    """The page's, which may be about something else."""
    endings: tuple[tuple[int, float], ...]
    """The topics that the first column of names names, each with its share of them."""
    instances: tuple[tuple[int, float], ...]
    """The same, by what the lexicon says that those names are."""

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.columns, self.siblings, self.captions, self.title))

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(form.key for form in self.forms)

    @cached_property
    def forms(self) -> list[HeadingForm]:
        return [*(column.form for column in self.columns), *self.siblings]

    @property
    def is_bare(self) -> bool:
        """Whether it is one label, with nothing to say what the rows are."""
        return len(self.columns) < 2 and not (self.siblings or self.captions or self.title)

    @cached_property
    def caption_words(self) -> frozenset[str]:
        return frozenset().union(*(caption.words for caption in self.captions))

    @cached_property
    def first_names(self) -> int | None:
        """The place of the first column that could name the rows."""
        return _first_names(self.columns)


def table_context(
    table: TableQuestion, reader: CaptionReader, values: ValueReader, *, sampled: bool = False
) -> TableContext:
    columns = tuple(_column(question, values, sampled) for question in table.columns)
    own = {question.label for question in table.columns}
    others = (text for question in table.columns[:1] for text in question.siblings[:_MOST_SIBLINGS])
    siblings = dict.fromkeys(form_of(text) for text in others if text not in own)
    texts = dict.fromkeys([*(question.context for question in table.columns[:1]), *table.names])
    captions = (reader.caption(text) for text in texts if text)
    title = reader.caption(table.title) if table.title and table.title not in texts else None
    first = _first_names(columns)
    names = table.columns[first].values[:_NAMES_READ] if first is not None else ()
    return TableContext(
        columns,
        tuple(form for form in siblings if form.key),
        tuple(caption for caption in captions if caption.noun),
        title if title and title.noun else None,
        tuple(sorted(reader.endings(names).items())),
        tuple(sorted(reader.instances(names).items())),
    )


def _column(question: Question, reader: ValueReader, sampled: bool) -> ColumnContext:
    form, values = form_of(question.label), reader.profile(question.values)
    # A title can be anything, so a few that look like years or weekdays (1984, Mon) say nothing.
    is_few = len(question.values) <= _FEW and not values.may_be_names
    if is_few and values.sort != "url" and form.key in word_list("title-words"):
        values = ValueProfile("words")
    texts = (value.strip()[:_SAMPLE_LETTERS] for value in question.values[:SAMPLE] if sampled)
    return ColumnContext(form, values, tuple(dict.fromkeys(filter(None, texts)))[:_NAMES_READ])


def _first_names(columns: Sequence[ColumnContext]) -> int | None:
    fit = (c.values.kind and c.values.may_be_names and not c.values.repeats for c in columns)
    return next((place for place, each in enumerate(fit) if each), None)
