"""A layout and its fields, whichever kind of file they were read from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Literal, NamedTuple, Self
from urllib.parse import quote

from ..extract.errors import InputError
from ..extract.rdf.terms import SCHEMA, XSD
from ..lexicon.vocabulary import OLD_SCHEMA, Definition, Vocabulary, keywords
from .types import FieldType, Scalar, TextType, plain_text

NAMESPACE = "https://layout.kakehashi.invalid/"
"""A field's IRI has this, its file's name, and its own. So a mapping file holds on any machine."""
MOST_FIELDS = 16_384
"""As many as a worksheet has columns."""

LayoutKind = Literal["Table Schema", "JSON Schema", "template"]


class Bound(NamedTuple):
    """A minimum or a maximum."""

    value: Scalar
    is_upper: bool
    is_exclusive: bool


class Repetition(NamedTuple):
    """How a field holds several values."""

    delimiter: str = ""
    """What parts them in a cell. Without one, the cell is a JSON array."""
    fewest: int = 0
    most: int | None = None
    is_distinct: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class LayoutField:
    """One column of a layout. If it has several values, its type and limits are those of each."""

    name: str
    iri: str = ""
    title: str = ""
    description: str = ""
    examples: Sequence[str] = ()
    type: FieldType = field(default_factory=TextType)
    repetition: Repetition | None = None
    missing: Sequence[str] = ("",)
    """What stands for no value. The first is written."""
    is_required: bool = False
    bounds: Sequence[Bound] = ()
    shortest: int = 0
    longest: int | None = None
    pattern: str = ""
    """A regular expression that must be found in each value."""
    shown_pattern: str = ""
    """The same, as the layout has it."""
    step: Scalar | None = None
    """What each value is a multiple of."""
    allowed: Mapping[Scalar, str] = field(default_factory=dict)
    """The only values that it may have, each with its label if it has one."""
    is_null_if_empty: bool = True
    """Whether JSON has it as null where it has no value, or leaves it out."""
    path: Sequence[str] = ()
    """The keys that lead to it, if JSON has it in a nested object."""


@dataclass(frozen=True)
class Layout(Vocabulary):
    """The columns that records must have, in order. As a vocabulary, each is a property."""

    is_layout = True
    kind: LayoutKind
    fields: Sequence[LayoutField]
    primary_key: Sequence[str] = ()
    unique_keys: Sequence[Sequence[str]] = ()
    unchecked: Sequence[str] = ()
    """What the file demands and we do not check, each with its field."""

    @classmethod
    def of(
        cls,
        name: str,
        kind: LayoutKind,
        fields: Sequence[LayoutField],
        *,
        primary_key: Sequence[str] = (),
        unique_keys: Sequence[Sequence[str]] = (),
        unchecked: Sequence[str] = (),
    ) -> Self:
        """Give each field its IRI and its term. Raises `InputError` if they make no table."""
        names = Counter(each.name for each in fields)
        if not 0 < len(fields) <= MOST_FIELDS:
            raise InputError(name, f"a layout has 1 to {MOST_FIELDS:,} fields, not {len(fields):,}")
        if twice := [each for each, count in names.items() if count > 1]:
            raise InputError(name, f"field {twice[0]!r}: two fields have this name")
        keyed = (each for key in (primary_key, *unique_keys) for each in key)
        if unknown := [each for each in keyed if each not in names]:
            raise InputError(name, f"field {unknown[0]!r}: a key names it, and there is none")
        stem = PurePosixPath(name.replace("\\", "/")).name.partition(".")[0]
        namespace = f"{NAMESPACE}{_escaped(stem)}#"
        uses = Counter(_current(each.iri) for each in fields)
        named, terms = [], {}
        for each in fields:
            # Two fields of one rdfType, such as two telephones, must stay two terms.
            given = _current(each.iri)
            is_own = bool(given) and uses[given] == 1
            iri = given if is_own else namespace + _escaped(each.name)
            named.append(replace(each, iri=iri))
            terms[iri] = _definition(named[-1], [given] if given and not is_own else [])
        terms = dict(sorted(terms.items()))
        return cls(name, terms, kind, named, primary_key, unique_keys, unchecked)


def _current(iri: str) -> str:
    return iri.replace(OLD_SCHEMA, SCHEMA)


def _escaped(name: str) -> str:
    """For an IRI's last part, which may have letters of any script."""
    return "".join(c if c.isalnum() or c in "・、" else quote(c, safe="") for c in name)


def _definition(field: LayoutField, parents: Sequence[str]) -> Definition:
    spells_name = field.iri.endswith(f"#{field.name}")
    labels = dict.fromkeys(filter(None, ("" if spells_name else field.name, field.title)))
    return Definition(
        field.iri,
        "property",
        labels=list(labels),
        keywords=sorted(keywords(field.description)),
        domains=[],
        ranges=[XSD + field.type.xsd] if field.type.xsd else [],
        parents=parents,
        literal=bool(field.type.xsd),
        status="",
        comment=field.description,
        allowed=[label or plain_text(value) for value, label in field.allowed.items()],
        examples=field.examples,
    )
