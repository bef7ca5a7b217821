"""A table as the ranking sees it: its headings, the look of its values, and its captions."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...data import word_list
from ...extract.patterns import lazy_pattern
from ..labels.forms import HeadingForm, form_of
from ..labels.qualifiers import plain_form
from ..model import Question, TableQuestion
from .captions import Caption, CaptionReader
from .twins import Twin, twins_of
from .values import NO_VALUES, SAMPLE, ValueProfile, ValueReader

_MOST_SIBLINGS = 40
_NAMES_READ = 8
_SAMPLE_LETTERS = 80
_FEW = 3
_DEFAULT_NAME = lazy_pattern(
    r"(?:copy of )?(?:(?:(?:work)?book|document|presentation|image|map|mappe|classeur|libro"
    r"|ブック|文書)[ _-]?\d{1,3}"
    r"|(?:untitled|無題|名称未設定|新規 ?microsoft|新しいテキスト|new microsoft|new text).*"
    r"|download|export|output)(?:[ _-]*(?:\(\d+\)|copy|の?コピー))*",
    re.IGNORECASE,
)
"""What programs call a file that nobody has named. Book1.csv is no list of books."""


@dataclass(frozen=True, slots=True)
class ColumnContext:
    """One heading, with the look of the values under it."""

    form: HeadingForm
    values: ValueProfile = NO_VALUES
    sample: tuple[str, ...] = ()
    """Some distinct values, kept only for a user's own target, whose fields may list theirs."""

    @property
    def could_name(self) -> bool:
        """Whether its values could be the names of the rows."""
        return bool(self.values.kind) and self.values.may_be_names and not self.values.repeats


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
    names: int | None
    """The place of the column that is likeliest to name the rows, wherever it stands."""
    endings: tuple[tuple[int, float], ...]
    """The topics that the last words of that column's values name, each with its share of them."""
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
        return next((place for place, each in enumerate(self.columns) if each.could_name), None)

    @cached_property
    def twins(self) -> list[Twin]:
        return twins_of([(each.form, each.values) for each in self.columns], self.names)

    @cached_property
    def leaders(self) -> list[int]:
        """The places of the columns that `without_twins` keeps."""
        return list(dict.fromkeys(twin.leader for twin in self.twins))

    @property
    def without_twins(self) -> "TableContext":
        """The table with one column for Creator_1 and Creator_2, or for a title in any language."""
        return self._merged or self

    @cached_property
    def _merged(self) -> "TableContext | None":
        twins, leaders = self.twins, self.leaders
        if all(twin[:2] == (n, self.columns[n].form) for n, twin in enumerate(twins)):
            return None
        columns = tuple(replace(self.columns[n], form=twins[n].form) for n in leaders)
        names = None if self.names is None else leaders.index(twins[self.names].leader)
        return replace(self, columns=columns, names=names)


def table_context(
    table: TableQuestion, reader: CaptionReader, values: ValueReader, *, sampled: bool = False
) -> TableContext:
    columns = tuple(_column(question, values, sampled) for question in table.columns)
    own = {question.label for question in table.columns}
    others = (text for question in table.columns[:1] for text in question.siblings[:_MOST_SIBLINGS])
    siblings = dict.fromkeys(form_of(text) for text in others if text not in own)
    named = (name for name in table.names if not _DEFAULT_NAME.fullmatch(name))
    texts = dict.fromkeys([*(question.context for question in table.columns[:1]), *named])
    captions = (reader.caption(text) for text in texts if text)
    is_titled = (
        table.title and table.title not in texts and not _DEFAULT_NAME.fullmatch(table.title)
    )
    title = reader.caption(table.title) if is_titled else None
    place = _names_column(columns, reader)
    names = table.columns[place].values if place is not None else ()
    # A list is often sorted by kind, with all the schools first.
    names = names[:: math.ceil(len(names) / _NAMES_READ) or 1]
    return TableContext(
        columns,
        tuple(form for form in siblings if form.key),
        tuple(caption for caption in captions if caption.noun),
        title if title and title.noun else None,
        place,
        tuple(sorted(reader.endings(names).items())) if names else (),
        tuple(sorted(reader.instances(names).items())) if names else (),
    )


def _column(question: Question, reader: ValueReader, sampled: bool) -> ColumnContext:
    form, values = form_of(question.label), reader.profile(question.values)
    # A title can be anything, so a few that look like years or weekdays (1984, Mon) say nothing.
    is_few = len(question.values) <= _FEW and not values.may_be_names
    if is_few and values.sort != "url" and form.key in word_list("title-words"):
        values = ValueProfile("words")
    if not sampled:
        return ColumnContext(form, values)
    texts = (value.strip()[:_SAMPLE_LETTERS] for value in question.values[:SAMPLE])
    return ColumnContext(form, values, tuple(dict.fromkeys(filter(None, texts)))[:_NAMES_READ])


def _names_column(columns: Sequence[ColumnContext], reader: CaptionReader) -> int | None:
    def likelihood(place: int) -> tuple[float, bool, str]:
        form, others = columns[place].form, [*plain[:place], *plain[place + 1 :]]
        return reader.naming_score(plain[place], others), plain[place] is form, form.text

    places = [place for place, each in enumerate(columns) if each.could_name]
    if len(places) < 2:
        return next(iter(places), None)
    plain = [plain_form(column.form) for column in columns]
    return max(places, key=likelihood)
