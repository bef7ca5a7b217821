"""From one column of a source to the values of one field of a layout."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import compress
from typing import cast

from ..extract.values.conventions import Conventions
from ..extract.values.spelling import narrowed
from ..layouts import LayoutField, types
from ..layouts.constraints import FieldRules, quoted
from .allowed import AllowedValues, truth_of
from .cleaning import cleaned
from .field_units import FieldUnit
from .fills import SET_HEADING
from .forms import form_of_values
from .model import Atom, Cell, Column, SourceColumn, SourceTable, Typed, atoms, pieces
from .target import Target

_MONEY = ("priceCurrency", "currency")
_UNITS = ("unitText", *_MONEY)
_TEXT_TYPES = (types.TextType(), types.FieldType())
_FLOAT_ENDING = re.compile(r"(?<=^\d)\.0$|(?<=\d\d)\.0$")
"""What pandas adds to whole numbers in a column that has a gap."""


@dataclass(slots=True)
class FieldColumn:
    """What one column of a source gives a field."""

    heading: str
    cells: Sequence[Cell]
    currencies: Sequence[Cell] = ()
    doubts: list[str] = field(default_factory=list)


class FieldFiller:
    """Cleans columns for one field. A value that cannot be made to fit stays as typed."""

    def __init__(self, rules: FieldRules, target: Target, *, has_currency_field: bool) -> None:
        self._rules = rules
        self._field: LayoutField = rules.field
        self._target = target
        self._allowed = AllowedValues(rules.field) if rules.field.allowed else None
        self._unit = FieldUnit(rules.field)
        self._has_currency_field = has_currency_field
        examples = set(rules.field.examples)
        self._marks_with_digits = rules.is_lenient and bool(examples) and examples <= {"0", "1"}

    def as_typed(self, source: SourceColumn) -> FieldColumn:
        """Only the layout's own spellings are read."""
        changes = {typed: self._cell(self._as_spelt(typed)) for typed in set(source.texts)}
        return FieldColumn(source.heading, list(map(changes.__getitem__, source.texts)))

    def cleaned(self, source: SourceColumn, conventions: Conventions) -> FieldColumn:
        settled = self._settled(source)
        rest = source
        if settled:
            blanks = dict.fromkeys(settled, "")
            rest = replace(source, texts=list(map(blanks.get, source.texts, source.texts)))
        if source.heading == SET_HEADING:
            rest = replace(rest, heading=self._field.name)
        table = SourceTable((), [()] * len(rest.texts), [rest])
        found = cleaned(table, self._target, as_typed=False, conventions=conventions)
        cells = found.cells.pop(source.column, None) or [""] * len(table)
        result = FieldColumn(source.heading, cells, doubts=found.doubts)
        cells = self._with_parts(rest, cells, found.cells, result)
        form = form_of_values(rest, self._target)
        suspects = suspect_cells(cells, self._rules, strictly=True)
        if form == "flag":
            suspects.add("")  # Cleaning may have taken a word for no as a mark for no value.
        are_suspect = map(suspects.__contains__, cells) if suspects else ()
        pairs = dict(compress(zip(rest.texts, cells, strict=True), are_suspect))
        changes = {typed: self._fitted(typed, cell, form) for typed, cell in pairs.items()}
        changes |= settled
        if self._allowed and (alike := self._allowed.reconciled):
            named = (f"{quoted(text)} as {quoted(value)}" for text, value in alike.items())
            result.doubts.append(f"{source.heading}: read {', '.join(named)}")
            alike.clear()
        result.cells = list(map(changes.get, source.texts, cells)) if changes else cells
        return result

    @property
    def _is_text(self) -> bool:
        return self._field.type in _TEXT_TYPES

    def _settled(self, source: SourceColumn) -> dict[Typed, Cell]:
        """The texts whose meaning the layout itself gives, whatever they would mean elsewhere."""
        field, type = self._field, self._field.type
        is_own = source.heading in (field.name, SET_HEADING)
        is_json = isinstance(type, types.ObjectType) or (
            is_own and isinstance(type, types.PointType)
        )
        marks: dict[Typed, Cell] = dict.fromkeys(filter(None, field.missing), "")
        if source.heading == SET_HEADING and self._is_text and len(set(source.texts)) == 1:
            marks[source.texts[0]] = self._fitted(source.texts[0], source.texts[0], "text")
        if not (
            is_json or field.allowed or field.repetition or isinstance(type, types.BooleanType)
        ):
            return marks
        for typed in set(source.texts).difference(marks, [""]):
            values = self._as_spelt(typed)
            is_whole = not field.repetition or (is_own and field.repetition.delimiter)
            is_array = isinstance(typed, str) and types.json_items(typed) is not None
            is_date = isinstance(type, types.MomentType)
            if (is_whole or is_array) and not is_date and self._rules.is_as_asked(values):
                marks[typed] = self._cell(values)
        return marks

    def _as_spelt(self, typed: Typed) -> Sequence[Atom]:
        field, repetition = self._field, self._field.repetition
        if typed in field.missing:
            return ()
        texts = pieces(typed)
        if repetition and isinstance(typed, str) and typed:
            if (items := types.json_items(typed)) is not None:
                return [self._item(each) if isinstance(each, str) else each for each in items]
            texts = tuple(typed.split(repetition.delimiter)) if repetition.delimiter else texts
        return [self._item(each.strip()) for each in texts if each.strip()]

    def _item(self, text: str) -> Atom:
        value = self._field.type.read(text)
        return text if value is None else value

    def _cell(self, values: Sequence[Atom]) -> Cell:
        if len(values) > 1 and not self._field.repetition and self._is_text:
            return " | ".join(map(types.plain_text, values))
        return tuple(values) if len(values) > 1 else values[0] if values else ""

    def _with_parts(
        self,
        source: SourceColumn,
        cells: Sequence[Cell],
        parts: Mapping[Column, Sequence[Cell]],
        result: FieldColumn,
    ) -> Sequence[Cell]:
        """Account for what cleaning put beside the values: units, the end of a range."""
        by_term = {column.term: each for column, each in parts.items()}
        if {"latitude", "longitude"} <= by_term.keys():
            axes = zip(by_term.pop("longitude"), by_term.pop("latitude"), cells, strict=True)
            cells = [cell if x == "" else f"{x},{y}" for x, y, cell in axes]
        by_term.pop("valueAddedTaxIncluded", None)
        for term, beside in by_term.items():
            if term in _MONEY and self._has_currency_field:
                result.currencies = beside
                continue
            kept = {each: term in _UNITS and self._takes(each) for each in dict.fromkeys(beside)}
            if strays := [each for each, is_kept in kept.items() if each != "" and not is_kept]:
                cells = [
                    cell if each == "" or kept[each] else _with_unit(typed, each, term)
                    for typed, cell, each in zip(source.texts, cells, beside, strict=True)
                ]
                count = sum(map(beside.count, strays))
                cause = f"{self._field.name} has no place for {strays[0]!s}"
                cause += f": its numbers are in {self._unit.unit}" * (term in _UNITS)
                result.doubts.append(f"{source.heading}: {count:,} left as typed, because {cause}")
            elif term in _UNITS and self._unit.unit and not self._unit.is_stated:
                cause = f"{self._field.name} has the numbers without their unit, {self._unit.unit}"
                result.doubts.append(f"{source.heading}: {cause}")
        if self._unit.scale != 1:
            cells = [_divided(cell, self._unit.scale) for cell in cells]
        return cells

    def _takes(self, units: Cell) -> bool:
        return all(self._unit.takes(str(each)) for each in atoms(units) if each != "")

    def _fitted(self, typed: Typed, cell: Cell, form: str) -> Cell:
        if cell == "":
            is_no = form == "flag" and isinstance(typed, str) and truth_of(typed) is False
            return False if is_no else ""
        if self._field.repetition:
            return self._cell([self._value(types.plain_text(a), a, form) for a in atoms(cell)])
        if isinstance(typed, str):
            return self._value(typed, typed if isinstance(cell, tuple) else cell, form)
        values = [self._value(types.plain_text(each), each, form) for each in atoms(cell)]
        return self._cell(values)

    def _value(self, typed: str, clean: Atom, form: str) -> Atom:
        """The first reading that the field takes, else the first of its type, else the text."""
        first = None
        for value in self._readings(typed, clean, form):
            if value is not None:
                if not self._rules.breach(value):
                    return value
                first = value if first is None else first
        return first if first is not None else clean if isinstance(clean, str) else typed

    def _readings(self, typed: str, clean: Atom, form: str) -> Iterator[Atom | None]:
        type = self._field.type
        yield type.adopt(clean)
        # A number that cleaning read, or refused for its unit, is not read again from its digits.
        if form != "amount" or clean == typed:
            yield from map(type.read, (typed, _FLOAT_ENDING.sub("", narrowed(typed))))
        if form in ("telephone", "postal_code", "isbn") and re.fullmatch(r"[\d-]+", str(clean)):
            yield type.read(str(clean).replace("-", ""))
        if (truth := truth_of(typed)) is not None:
            yield int(truth) if self._marks_with_digits else truth if form == "flag" else None
        if self._allowed:
            yield self._allowed.find(typed)


def suspect_cells(cells: Sequence[Cell], rules: FieldRules, *, strictly: bool = False) -> set[Cell]:
    """The filled cells that may not be right for a field. Most columns have few or none."""
    if rules.field.repetition:
        return set(cells) - {""}
    classes = set(map(type, cells))
    if rules.takes_any_value and classes == {str} and rules.field.type in _TEXT_TYPES:
        return set()
    # Hashing a Decimal takes longer than checking it again.
    values = [cell for cell in (cells if Decimal in classes else set(cells)) if cell != ""]
    lists = {cell for cell in values if type(cell) is tuple} if tuple in classes else set()
    singles = cast(
        Sequence[Atom], [each for each in values if each not in lists] if lists else values
    )
    return {*lists, *rules.failing(singles, strictly=strictly)}


def _with_unit(typed: Typed, beside: Cell, term: str) -> Cell:
    """A bare number gets its heading's unit, without which it would pass for the field's."""
    is_bare = term in _UNITS and isinstance(typed, str) and not re.search(r"[^\d\s.,+-]", typed)
    return f"{typed} {beside!s}" if is_bare else typed


def _divided(cell: Cell, scale: Decimal) -> Cell:
    return cell / scale if isinstance(cell, int | Decimal) and not isinstance(cell, bool) else cell
