"""A field's cells as its layout spells them: in text, in JSON and in a worksheet."""

import json
import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from ..layouts import LayoutField, types
from ..output.workbooks import SheetValue
from .formats import Inert, text_of
from .model import Atom, Cell, atoms

_ONLY_FIGURES = re.compile(r"[+-][\d ().,+-]*")
_SELF_SPELT = (types.FieldType, types.TextType, types.DurationType, types.ObjectType)


class FieldSpelling:
    """A value that is not of the field's type, as a rejected one may be, is written as it is."""

    def __init__(self, field: LayoutField) -> None:
        self._field = field
        self._type = field.type
        self._is_constrained = bool(
            field.pattern or field.longest is not None or isinstance(field.type, types.PointType)
        )

    def texts(self, cells: Sequence[Cell]) -> Sequence[Cell]:
        """For CSV. What comes back as a number is spelt as any number is."""
        field, kind = self._field, self._type
        is_usual = type(kind) in _SELF_SPELT or kind in (types.NumberType(), types.IntegerType())
        is_usual = is_usual or (isinstance(kind, types.MomentType) and not kind.pattern)
        if is_usual and not (field.repetition or field.missing[0]):
            may_be_inert = (field.allowed or self._is_constrained) and any(
                cell.startswith(("+", "-")) for cell in cells if isinstance(cell, str)
            )
            if not may_be_inert:
                return cells
        changes = {cell: self._guarded(cell, self.text(cell)) for cell in set(cells)}
        return list(map(changes.__getitem__, cells))

    def _guarded(self, cell: Cell, text: str) -> str:
        """An apostrophe would break the layout, so a text that can run nothing gets none."""
        is_own = cell == "" or isinstance(cell, bool) or cell in self._field.allowed
        is_inert = (is_own or self._is_constrained) and _ONLY_FIGURES.fullmatch(text)
        return Inert(text) if is_inert else text

    def text(self, cell: Cell) -> str:
        if cell == "":
            return self._field.missing[0]
        if repetition := self._field.repetition:
            if not repetition.delimiter:
                return types.JsonText.of(self.json(cell))
            return repetition.delimiter.join(map(self._text, atoms(cell)))
        return text_of(cell) if isinstance(cell, tuple) else self._text(cell)

    def _text(self, value: Atom) -> str:
        return self._type.write(value) if self._type.holds(value) else text_of(value)

    def json(self, cell: Cell) -> Any:
        if cell == "":
            return None
        if self._field.repetition or isinstance(cell, tuple):
            return list(map(self._json, atoms(cell)))
        return self._json(cell)

    def _json(self, value: Atom) -> Any:
        if not isinstance(value, str):
            return float(value) if isinstance(value, Decimal) else value
        text = value if type(self._type) in _SELF_SPELT else self._text(value)
        return json.loads(text) if isinstance(text, types.JsonText) else str(text)

    def in_sheet(self, cell: Cell) -> SheetValue:
        kind = self._type
        if cell == "" or self._field.repetition or isinstance(cell, tuple):
            return self.text(cell)
        if isinstance(cell, bool):
            return cell if kind in (types.BooleanType(), types.FieldType()) else self.text(cell)
        if (
            isinstance(kind, types.DateType)
            and kind.pattern in ("", "%Y-%m-%d")
            and kind.holds(cell)
        ):
            return date.fromisoformat(str(cell))
        return self.text(cell) if isinstance(cell, str) else cell
