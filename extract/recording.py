"""Putting labels and their values into an `Extraction`, the same way for every dialect."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple
from typing import Literal as OneOf

from pyoxigraph import Literal, NamedNode

from .model import Extraction
from .options import Options
from .rdf.names import label_iri, language, local_name
from .rdf.terms import DC, DCTERMS, FOAF, LABEL, RDFS, SCHEMA, SKOS, Node, Term
from .records import (
    Cells,
    Field,
    FixedMeaning,
    Label,
    RecordIds,
    RecordKind,
    RecordSet,
    Value,
    marked_up,
)
from .values.languages import column_language, may_be_in

if TYPE_CHECKING:
    from .values.conventions import Conventions

SHARED = (DC, DCTERMS, SCHEMA, FOAF, SKOS, RDFS)
"""The vocabularies whose names are taken at their word."""
_SIBLINGS = 15
"""How many labels on each side count as siblings, so that a wide table costs no more for each."""

# The first of these that a column uses is its separator. A comma is last: "Brander, Michael".
_SEPARATORS = (r"[;；\n]", r"[|｜]", r"[、，／]|\s/\s", r",(?!\d{3}\b)|\s(?:and|&)\s")


class _Namespaces(NamedTuple):
    """The part of the options that a label's name depends on."""

    namespace: str
    jp_namespace: str


_label_iri = lru_cache(maxsize=4096)(label_iri)  # A site's tables repeat their headings.


@dataclass(frozen=True, slots=True)
class Recorder:
    """Records what one part of a document says."""

    found: Extraction
    options: Options
    part: str
    language: str | None = None
    """The one that the page declares for the part."""
    records: RecordSet | None = None
    """The records that it adds columns to. Without them, what it records is markup."""
    conventions: "Conventions | None" = None
    """How its table writes numbers and dates, if the options ask for types."""

    def of_records(
        self,
        kind: RecordKind,
        ids: RecordIds,
        headings: Sequence[str] = (),
        names: Sequence[str] = (),
        sheet: str = "",
        meaning: FixedMeaning | None = None,
    ) -> "Recorder":
        """Begin a record set, and give the recorder of its columns."""
        records = RecordSet(self.part, kind, ids, [], headings, names, sheet, meaning)
        self.found.record_sets.append(records)
        return replace(self, records=records)

    def with_conventions(
        self, headings: Sequence[str], columns: Sequence[Sequence[str]]
    ) -> "Recorder":
        """A recorder that types each column by how the whole table writes numbers and dates."""
        if not self.options.typed:
            return self
        from .values.conventions import Conventions, Evidence

        evidence = list(map(Evidence, headings, columns))
        return replace(self, conventions=Conventions(evidence, self.found.separator))

    def add_property(
        self,
        text: str,
        values: Sequence[Value],
        context: str = "",
        siblings: Sequence[str] = (),
        unit: str = "",
        *,
        is_numeric: bool = False,
        meaning: FixedMeaning | None = None,
    ) -> None:
        """Record a label's values, split, typed and tagged as the options ask."""
        if not values:
            return
        iri = self.iri(text, "property")
        label = Label(text, iri, "property", context, tuple(siblings), meaning=meaning)
        cells = self._as_asked(text, values, is_numeric)
        self._add(Field(label, cells, self.part, unit, is_numeric))
        self._label_links(zip(cells.objects or (), cells.texts, strict=False))

    def add_column(self, field: Field) -> None:
        """As `add_property`, for a reader that knows more of a column. It always stays a column."""
        values = self._as_asked(field.label.text, field.values, field.is_numeric)
        self._keep(replace(field, values=values))

    def add_class(
        self, text: str, members: Sequence[Value], context: str = "", siblings: Sequence[str] = ()
    ) -> None:
        """Record that the members' subjects are of the kind that a label names."""
        if members:
            iri = self.iri(text, "class")
            values = [member._replace(object=iri, text=text) for member in members]
            label = Label(text, iri, "class", context, tuple(siblings))
            self._add(Field(label, self._cells(values), self.part))

    def add_statements(self, predicate: NamedNode, values: Sequence[Value]) -> None:
        """Record values of a property that is in a shared vocabulary already."""
        if self.options.lang or isinstance(values, Cells):
            cells = self._converted(self._cells(values), {})
            self.found.statements += cells.triples(predicate)
            self._label_links(zip(cells.objects or (), cells.texts, strict=False))
        else:
            self.found.statements += [(each.subject, predicate, each.object) for each in values]
            self._label_links((each.object, each.text) for each in values)

    def _cells(self, values: Sequence[Value]) -> Cells:
        if isinstance(values, Cells):
            return values
        if self.records:
            return Cells.of(values, self.records.ids)
        return Cells.of(values, RecordIds.of(dict.fromkeys(value.subject for value in values)))

    def _as_asked(self, text: str, values: Sequence[Value], is_numeric: bool) -> Cells:
        cells = self._cells(self._split(text, values))
        if tag := column_language(text, cells.texts):
            return _with_literals(cells, partial(_translation, tag))
        if self.options.typed or self.options.lang:
            return self._converted(cells, self._typed(text, cells, is_numeric))
        return cells

    def _add(self, field: Field) -> None:
        if field.label.iri.value.startswith(SHARED):
            self.found.statements += field.values.triples(field.predicate)
        else:
            self._keep(field)

    def _keep(self, field: Field) -> None:
        records = self.records or self.of_records("markup", field.values.ids).records
        assert records
        records.fields.append(field)
        iri, text = field.label.iri, field.label.text
        if not iri.value.startswith(SHARED):
            self.found.statements.append((iri, LABEL, Literal(text, language=language(text))))
        if field.unit:
            self.found.statements.append(field.unit_note(self.found.base))

    def iri(self, text: str, role: OneOf["property", "class"]) -> NamedNode:
        """What a label is named, in the namespaces that the options give."""
        iri = _label_iri(text, role, _Namespaces(self.options.namespace, self.options.jp_namespace))
        # In a vocabulary that exists, startDate and MusicEvent must keep their capitals.
        if iri.value.startswith(SHARED) and re.fullmatch(r"[A-Za-z][a-z]+(?:[A-Z][a-z]+)+", text):
            return NamedNode(iri.value[: 1 - len(text)] + text[1:])
        return iri

    def _label_links(self, values: Iterable[tuple[Term, str]]) -> None:
        self.found.statements += [
            (link, LABEL, _literal({}, self.options.lang, self.language, text))
            for link, text in values
            if type(link) is NamedNode and text
        ]

    def _split(self, text: str, values: Sequence[Value]) -> Sequence[Value]:
        for request in self.options.split:
            name, _, separator = request.partition("=")
            if local_name(name) != local_name(text):
                continue
            texts = "\0".join(value.text for value in values if isinstance(value.object, Literal))
            used = next((each for each in _SEPARATORS if re.search(each, texts)), "\n")
            pattern = re.escape(separator.replace("\\n", "\n")) or used
            values = [piece for value in values for piece in _pieces(value, pattern)]
        return values

    def _typed(self, text: str, cells: Cells, is_numeric: bool) -> dict[str, Literal]:
        """The typed literal for each text, if the options ask for types and the column has one."""
        if not self.options.typed or NamedNode in map(type, cells.objects or ()):
            return {}
        from .values.typed_columns import AmbiguousError, typed_column

        try:
            texts = list(filter(None, cells.texts))
            return typed_column(text, texts, self.conventions, is_numeric=is_numeric)
        except AmbiguousError as doubt:
            self.found.warn(f"{self.part}, {text}: left as text, because {doubt}")
            return {}

    def _converted(self, cells: Cells, typed: dict[str, Literal]) -> Cells:
        """The values with their types, or else with the language that the options ask for."""
        if not typed and not self.options.lang:
            return cells
        return _with_literals(cells, partial(_literal, typed, self.options.lang, self.language))


def _with_literals(cells: Cells, literal: Callable[[str], Literal]) -> Cells:
    objects = cells.objects and [
        literal(text) if each == Literal(text) else each
        for each, text in zip(cells.objects, cells.texts, strict=True)
    ]
    return replace(cells, objects=objects, term=literal)


def _translation(tag: str, text: str) -> Literal:
    return Literal(text, language=tag if may_be_in(tag, text) else None)


def gather_markup(found: Extraction) -> None:
    """Once a page is read, put the labels of each part's markup that share subjects together."""
    gathered: list[RecordSet] = []
    parts: dict[str, list[tuple[Label, Sequence[Value]]]] = defaultdict(list)
    for each in found.record_sets:
        if each.kind == "markup":
            parts[each.part] += [(field.label, field.values) for field in each.fields]
    for each in found.record_sets:
        gathered += (
            marked_up(each.part, parts.pop(each.part, ())) if each.kind == "markup" else [each]
        )
    found.record_sets = gathered


def _literal(
    typed: Mapping[str, Literal], tag: str | None, declared: str | None, text: str
) -> Literal:
    if text in typed:
        return typed[text]
    if not tag or not _has_words(text):
        return Literal(text)
    if tag == "auto":
        tag = declared or ("ja" if language(text) == "ja" else None)
    try:
        return Literal(text, language=tag.replace("_", "-") if tag else None)
    except ValueError:  # The page's own tag is malformed.
        return Literal(text)


def value_of(subject: Node, text: str, resource: NamedNode | None = None, line: int = 0) -> Value:
    """A value that stands in no table."""
    return Value(subject, resource or Literal(text), text, line=line)


def siblings_of(labels: Sequence[str], index: int) -> list[str]:
    """The other labels near one."""
    near = dict.fromkeys(labels[max(0, index - _SIBLINGS) : index + _SIBLINGS + 1])
    return [label for label in near if label and label != labels[index]]


def _pieces(value: Value, separator: str) -> list[Value]:
    if not isinstance(value.object, Literal):
        return [value]
    pieces = filter(None, map(str.strip, re.split(separator, value.text)))
    tag = value.object.language
    return [value._replace(object=Literal(piece, language=tag), text=piece) for piece in pieces]


def _has_words(text: str) -> bool:
    """A number, a code or an address is in no language."""
    is_code = text.isascii() and " " not in text and re.search(r"\d|://|@", text)
    return not is_code and any(map(str.isalpha, text))
