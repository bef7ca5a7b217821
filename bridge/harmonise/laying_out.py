"""A source's table in a layout: which of its columns fill each field."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from ..extract.values.conventions import Conventions
from ..layouts import Layout, LayoutField
from ..layouts.constraints import FieldRules
from ..layouts.model import Bound
from ..layouts.types import NumberType
from ..mapping import Reading
from ..mapping.decided import DecidedReading
from .cleaning import CleanTable, cleaned
from .code_lists import CodeLists, Schemes
from .field_values import FieldColumn, FieldFiller
from .forms import meaning_of
from .model import Cell, Column, SourceColumn, SourceTable, atoms, cell_of
from .target import Target

_WIDEST_ANGLES = {"latitude": 90, "longitude": 180}


def rules_of(layout: Layout, target: Target) -> dict[Column, FieldRules]:
    """What each field asks. A template states nothing, so it asks only that places be on earth."""
    rules = {}
    for field in layout.fields:
        is_lenient = layout.kind == "template"
        if is_lenient and (most := _WIDEST_ANGLES.get(meaning_of(field.iri, target))):
            bounds = Bound(Decimal(-most), False, False), Bound(Decimal(most), True, False)
            field, is_lenient = replace(field, type=NumberType(), bounds=bounds), False
        rules[Column((field.iri,))] = FieldRules(field, is_lenient=is_lenient)
    return rules


class LayoutFiller:
    """Cleans tables for a layout, so that each field has the values of its own type."""

    def __init__(
        self, rules: Mapping[Column, FieldRules], target: Target, as_typed: bool, schemes: Schemes
    ) -> None:
        self._rules = rules
        self._target = target
        self._as_typed = as_typed
        money = (c for c in rules if meaning_of(c.path[0], target) == "currency")
        self._currency = next(money, None)
        self._priced: dict[Column, None] = {}
        self._fillers: dict[Column, FieldFiller] = {}
        self.code_lists = CodeLists(rules, target, schemes)

    def columns_for(self, table: SourceTable) -> list[SourceColumn]:
        """A column whose term is no field has none."""
        return [
            c
            if c.is_concept or c.column in self._rules
            else replace(c, column=Column((), c.heading))
            for c in table.columns
        ]

    def together(self) -> list[list[Column]]:
        """The fields that make one value between them: a point, and a sum with its currency."""
        point = [c for c in self._rules if meaning_of(c.path[0], self._target) in _WIDEST_ANGLES]
        if not self._currency:
            return [point]
        numbers = [c for c, each in self._rules.items() if isinstance(each.field.type, NumberType)]
        sums = [*self._priced] or [each for each in numbers if each not in point]
        return [point, [*sums, self._currency]]

    def cleaned(
        self, table: SourceTable, readings: Mapping[str, Reading], conventions: Conventions
    ) -> CleanTable:
        """`readings` has each heading's, which say which of two columns is the surer."""
        own = [each for each in table.columns if not each.is_concept]
        others = replace(table, columns=[each for each in own if each.column not in self._rules])
        found = cleaned(others, self._target, as_typed=self._as_typed, conventions=conventions)
        offered: dict[Column, list[FieldColumn]] = defaultdict(list)
        for source in (each for each in own if each.column in self._rules):
            forms = self.code_lists.forms_of(source, table, found.doubts.append)
            offered[source.column].append(read := self._read(source, forms, conventions))
            if read.currencies:
                self._priced[source.column] = None
        priced = [each for columns in offered.values() for each in columns if each.currencies]
        if self._currency and priced and self._currency not in offered:
            offered[self._currency] = [
                FieldColumn(each.heading, each.currencies) for each in priced
            ]
        for column, columns in offered.items():
            field = self._rules[column].field
            columns.sort(key=lambda each: _sureness(each.heading, field, readings), reverse=True)
            found.cells[column], used = _joined(columns, field, readings, found.doubts)
            found.headings[column] = {each.heading: None for each in used}
            found.doubts += (doubt for each in used for doubt in each.doubts)
        return found

    def _read(
        self, source: SourceColumn, forms: Sequence[SourceColumn], conventions: Conventions
    ) -> FieldColumn:
        if source.column not in self._fillers:
            self._fillers[source.column] = FieldFiller(
                self._rules[source.column], self._target, has_currency_field=bool(self._currency)
            )
        filler = self._fillers[source.column]

        def read(column: SourceColumn) -> FieldColumn:
            return (
                filler.as_typed(column) if self._as_typed else filler.cleaned(column, conventions)
            )

        return self.code_lists.filled(source, forms, filler, read) if forms else read(source)


def _sureness(
    heading: str, field: LayoutField, readings: Mapping[str, Reading]
) -> tuple[bool, bool, float]:
    reading = readings.get(heading)
    return _is_decided(reading), heading == field.name, reading.score if reading else 1


def _is_decided(reading: Reading | None) -> bool:
    return isinstance(reading, DecidedReading) and reading.decision.manual


def _joined(
    columns: Sequence[FieldColumn],
    field: LayoutField,
    readings: Mapping[str, Reading],
    doubts: list[str],
) -> tuple[Sequence[Cell], list[FieldColumn]]:
    """The surest column. Another fills its gaps if a person chose both, or they never differ."""
    first, *others = columns
    cells, used = first.cells, [first]
    for other in others:
        pairs = list(zip(cells, other.cells, strict=True))
        if field.repetition:
            cells = [cell_of((*atoms(a), *atoms(b))) for a, b in pairs]
            used.append(other)
            continue
        clashes = sum(a != b for a, b in pairs if a != "" != b)
        if clashes and not _is_decided(readings.get(other.heading)):
            cause = f"{other.heading} differs from it in {clashes:,} record(s) and is left out"
            doubts.append(f"{field.name} is taken from {first.heading}; {cause}")
            continue
        gaps = sum(a == "" != b for a, b in pairs)
        cells = [b if a == "" else a for a, b in pairs]
        used.append(other)
        cause = f"and from {other.heading} where that is empty: in {gaps:,} record(s)"
        doubts.append(f"{field.name} is taken from {first.heading}, {cause}")
    return cells, used
