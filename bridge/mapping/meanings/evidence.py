"""Why a column is taken for a field, in words. No value of the column is quoted."""

from collections.abc import Iterator

from .comparison import ColumnComparison
from .fields import FieldIndex

_CITED_FROM = 0.45


def field_evidence(index: FieldIndex, column: ColumnComparison, place: int) -> Iterator[str]:
    """The evidence for the column's candidate at `place`."""
    field = index.fields[column.fields[place]]
    shared = {
        name: strength * wording.meanings.get(name, 0)
        for wording in field.wordings
        for name, strength in column.wording.meanings.items()
        if name in wording.meanings
    }
    is_spelt = column["spelt"][place] or column["spelt_like_others"][place]
    if is_spelt:
        yield "the term has this very name"
    elif column["meaning"][place] > _CITED_FROM:
        verb = "mean" if column["meaning"][place] > 0.6 else "can mean"
        yield f"the heading and the term both {verb} “{max(shared, key=shared.__getitem__)}”"
    else:
        yield from _words(index, column, place)
        yield f"the term is called “{field.names[0]}”"
    if not is_spelt and column["definition_cover"][place] > _CITED_FROM:
        yield "the term's definition has the heading's words"
    if column["values_listed"][place] > _CITED_FROM:
        yield "its values are among those that the term lists"
    elif column["values_typical"][place] > _CITED_FROM:
        yield "its values are typical of such a term"
    elif column["values_suit"][place]:
        yield f"the values look like {column.column.values}"
    elif column["values_defy"][place]:
        yield f"but the values look like {column.column.values}"


def _words(index: FieldIndex, column: ColumnComparison, place: int) -> Iterator[str]:
    rows = index.phrase_words[index.owners == column.fields[place]].ravel()
    for word in column.wording.phrases[0].words:
        known, guessed = index.words.likeness(word)[:, rows]
        if guessed.max() > _CITED_FROM:
            other = index.words.all[rows[guessed.argmax()]].text
            how = "can mean" if known[guessed.argmax()] == guessed.max() else "is like"
            yield f"both have “{other}”" if other == word.text else f"“{word.text}” {how} “{other}”"
