"""`--values` under a layout: a field gets its scheme's codes or labels, and no other value."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import TypeAlias

from ..layouts.constraints import FieldRules
from ..layouts.types import TextType
from ..mapping.documents import ReconciledColumn
from .concepts import CONCEPT_CODE, CONCEPT_IRI, CONCEPT_LABEL, concept_columns
from .field_values import FieldColumn, FieldFiller
from .forms import meaning_of
from .model import Cell, Column, SourceColumn, SourceTable, Typed, atoms, pieces
from .target import Target

Schemes: TypeAlias = Mapping[
    str, Callable[[str, Sequence[Typed], Callable[[str], None]], ReconciledColumn]
]
"""For each name in `--values`, what reconciles the cells under a heading, and warns of the rest."""


class CodeLists:
    """Writes concepts as their fields want them, and knows the values that have none."""

    def __init__(
        self, rules: Mapping[Column, FieldRules], target: Target, schemes: Schemes
    ) -> None:
        self._schemes = {
            Column((iri,)): each
            for name, each in schemes.items()
            if (iri := target.find(name, "property"))
        }
        self._rules = rules
        self._target = target
        self._listed: dict[Column, set[Cell]] = defaultdict(set)
        self._strays: dict[Column, set[Cell]] = defaultdict(set)

    def unlisted(self) -> dict[Column, set[Cell]]:
        """For each field, the cells that name no concept of its scheme."""
        return {c: cells - self._listed[c] - {""} for c, cells in self._strays.items()}

    def forms_of(
        self, text: SourceColumn, table: SourceTable, warn: Callable[[str], None]
    ) -> list[SourceColumn]:
        """The concepts of a column's values, if its heading or its field has a scheme.

        A source's own columns were reconciled as it was read, but not what `--set` made.
        """
        forms = [c for c in table.columns if c.is_concept and c.heading == text.heading]
        is_own = any(each.column == text.column.under(CONCEPT_IRI) for each in forms)
        if not is_own and (reconcile := self._schemes.get(text.column)):
            found = reconcile(text.heading, text.texts, warn)
            return list(concept_columns(text, found, with_codes=True))
        return forms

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
            fitting = {cell for cell in set(exact) if rules.is_as_asked(atoms(cell))}
            cells = zip(are_known, exact, found.cells, strict=True)
            found.cells = [
                own if known and own in fitting else clean for known, own, clean in cells
            ]
            faults = sum(
                not rules.is_as_asked(atoms(c)) for c in set(compress(found.cells, are_known))
            )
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
