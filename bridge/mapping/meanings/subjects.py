"""Whether a table is about what its target is about, and what its headings leave unsaid."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..runs import Array
from .comparison import ColumnComparison
from .fields import FieldIndex, subject_vector
from .vectors import normalised
from .words import NameWord

_MET = 0.6


class SubjectFeatures(NamedTuple):
    """The axes are the table's columns and their candidates."""

    headings_cosine: float
    """Between the table's headings and the whole target."""
    caption_cosine: float
    values_cosine: float
    caption_cover: float
    """How much of the caption the target has."""
    has_caption: float
    field_cosine: Array
    """Between the table's headings and caption, and the field."""
    names_rows: Array
    heading_gap_in_table: Array
    """How far the words that the field lacks are the caption's, or many headings' prefix."""
    field_gap_in_table: Array
    """The same for the words that the heading lacks."""


def subject_features(
    index: FieldIndex, columns: Sequence[ColumnComparison], caption: str, names: int | None
) -> SubjectFeatures:
    """`names` is the place of the column that names the rows."""
    told = index.reader.prose(caption)
    words = (word for each in columns for p in each.wording.phrases[:2] for word in p.words)
    headings, captioned = subject_vector(words, index.reader), subject_vector(told, index.reader)
    values = normalised(np.sum([each.values_vector for each in columns], axis=0))
    fields, both = np.array([each.fields for each in columns]), normalised(headings + captioned)
    covers = [index.words.likeness(word)[0].max() for word in told if not word.is_plain]
    subject = _subject(columns, told)
    heading_gap, field_gap = np.stack([_gaps_in(subject, index, each) for each in columns], axis=1)
    return SubjectFeatures(
        headings_cosine=float(headings @ index.subject_vector),
        caption_cosine=float(captioned @ index.subject_vector),
        values_cosine=float(values @ index.subject_vector),
        caption_cover=sum(covers) / max(1, len(covers)),
        has_caption=bool(covers),
        field_cosine=(index.name_vectors @ both + index.definition_vectors @ both)[fields],
        names_rows=np.arange(len(columns))[:, None] == names,
        heading_gap_in_table=heading_gap,
        field_gap_in_table=field_gap,
    )


def _subject(columns: Sequence[ColumnComparison], caption: Sequence[NameWord]) -> dict[str, float]:
    """What the table is about: the caption's words, and those that several headings have."""
    counts = Counter(name for column in columns for name in column.wording.senses)
    found = {name: min(1, (count - 1) / 3) for name, count in counts.items() if count > 1}
    return found | {name: 1 for word in caption for name, x in word.senses.items() if x > _MET}


def _gaps_in(subject: dict[str, float], index: FieldIndex, column: ColumnComparison) -> Array:
    own = column.wording
    found = np.zeros((2, len(column.fields)))
    for place, number in enumerate(column.fields.tolist()):
        theirs = index.fields[number].wordings[-1]
        for row, (one, other) in enumerate(((own, theirs), (theirs, own))):
            if not subject.keys().isdisjoint(one.senses):
                left = [w for w in one.phrases[0].words if other.senses.isdisjoint(w.senses)]
                shares = (w.weight * max(subject.get(name, 0) for name in w.senses) for w in left)
                found[row, place] = sum(shares) / (sum(w.weight for w in left) + 0.2)
    return found
