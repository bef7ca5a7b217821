"""`--values` under a layout: a field gets its scheme's codes or labels, and no other value."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import compress

from ..layouts.constraints import FieldRules
from ..layouts.types import TextType
from .concepts import CONCEPT_CODE, CONCEPT_IRI, CONCEPT_LABEL
from .field_values import FieldColumn, FieldFiller
from .forms import meaning_of
from .model import Cell, Column, SourceColumn, atoms, pieces
from .target import Target


class CodeLists:
    """Writes concepts as their fields want them, and knows the values that have none."""

    def __init__(self, rules: Mapping[Column, FieldRules], target: Target) -> None:
        self._rules = rules
        self._target = target
        self._listed: dict[Column, set[Cell]] = defaultdict(set)
        self._strays: dict[Column, set[Cell]] = defaultdict(set)

    def unlisted(self) -> dict[Column, set[Cell]]:
        """For each field, the cells that name no concept of its scheme."""
        return {c: cells - self._listed[c] - {""} for c, cells in self._strays.items()}

    def filled(
        self,
        text: SourceColumn,
        forms: Sequence[SourceColumn],
        filler: FieldFiller,
        read: Callable[[SourceColumn], FieldColumn],
    ) -> FieldColumn:
        """`forms` has the concepts of a column's values: as IRIs, as labels and as codes."""
        rules = self._rules[text.column]
        iris = next(each.texts for each in forms if each.column.path[-1] == CONCEPT_IRI)
        are_known = [bool(each) and all(pieces(each)) for each in iris]
        best: tuple[int, FieldColumn] | None = None
        for form in self._preferred(text.column, forms):
            rows = zip(are_known, form.texts, text.texts, strict=True)
            texts = [
                own if known and own and all(pieces(own)) else typed for known, own, typed in rows
            ]
            source = replace(text, texts=texts)
            found, exact = read(source), filler.as_typed(source).cells
            # Cleaning is for what people type, and would take the code NA for no value.
            fitting = {cell for cell in set(exact) if not rules.fault(atoms(cell))}
            cells = zip(are_known, exact, found.cells, strict=True)
            found.cells = [
                own if known and own in fitting else clean for known, own, clean in cells
            ]
            faults = sum(bool(rules.fault(atoms(c))) for c in set(compress(found.cells, are_known)))
            best = (faults, found) if best is None or faults < best[0] else best
            if not faults:
                break
        assert best
        for is_known, cell in zip(are_known, best[1].cells, strict=True):
            (self._listed if is_known else self._strays)[text.column].add(cell)
        return best[1]

    def _preferred(self, column: Column, forms: Sequence[SourceColumn]) -> list[SourceColumn]:
        """First what looks like the field's examples, and then what its format or name asks for."""
        field = self._rules[column].field
        order = [CONCEPT_LABEL, CONCEPT_CODE, CONCEPT_IRI]
        if field.type == TextType("uri"):
            order.reverse()
        elif meaning_of(field.iri, self._target) == "code":
            order = [CONCEPT_CODE, CONCEPT_LABEL, CONCEPT_IRI]
        shown = set(map(_shape, field.examples))

        def rank(form: SourceColumn) -> tuple[bool, int]:
            shapes = {_shape(text) for cell in set(form.texts) for text in pieces(cell) if text}
            return not (shapes and shapes <= shown), order.index(form.column.path[-1])

        return sorted(forms, key=rank)


def _shape(text: str) -> str:
    """The same for the codes of one list, such as JP-29 and JP-13, and for any two words."""
    if "://" in text:
        return "://"
    is_code = re.fullmatch(r"[A-Z\d\W]+|.*\d.*", text, re.ASCII) and text.isascii()
    return re.sub(r"[A-Za-z]", "A", re.sub(r"\d+", "9", text)) if is_code else ""
