"""What `align` returns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, overload

from ..extract.errors import UsageError, import_extra
from ..extract.rdf.terms import Triple
from ..output.files import replacing
from ..output.views import view
from . import formats
from .model import Correspondence, Entity, Terminology
from .review import LinkDecisions

if TYPE_CHECKING:
    import pandas
    import rdflib

_WRITERS = {
    "table": formats.as_table,
    "sssom": formats.as_sssom,
    "oaei": formats.as_oaei,
    "ttl": formats.as_turtle,
}
_EXTENSIONS = {".tsv": "sssom", ".rdf": "oaei", ".xml": "oaei", ".ttl": "ttl"}


@dataclass(frozen=True, eq=False, repr=False)
class Alignment(Sequence[Correspondence]):
    """The correspondences between two vocabularies: equivalences first, and the surest first."""

    source: Terminology
    target: Terminology
    correspondences: Sequence[Correspondence]
    withdrawn: Sequence[Correspondence]
    """The links that made a term unsatisfiable. The evidence of each ends with the proof."""
    runners_up: Sequence[Correspondence]
    """The equivalences that were possible but not likely enough, best first."""
    decisions: LinkDecisions
    why_empty: str
    """Why nothing matches, or "" if something does."""

    @overload
    def __getitem__(self, index: int) -> Correspondence: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Correspondence]: ...
    def __getitem__(self, index: int | slice) -> Correspondence | Sequence[Correspondence]:
        return self.correspondences[index]

    def __iter__(self) -> Iterator[Correspondence]:
        return iter(self.correspondences)

    def __len__(self) -> int:
        return len(self.correspondences)

    def __repr__(self) -> str:
        return (
            f"<Alignment of {self.source.short_name} and {self.target.short_name}: {self.summary}>"
        )

    @property
    def unmatched(self) -> list[Entity]:
        """The source terms that have no link."""
        linked = {link.source for link in self}
        return [entity for entity in self.source.entities if entity not in linked]

    @property
    def summary(self) -> str:
        relations: list[str] = [link.relation for link in self]
        same, broader, narrower = map(relations.count, "=<>")
        total = len(self.source.entities)
        return (
            f"{same:,} equivalent, {broader:,} broader, {narrower:,} narrower, "
            f"{len(self.withdrawn):,} withdrawn; "
            f"{total - len(self.unmatched):,} of {total:,} source terms are linked"
        )

    @property
    def axioms(self) -> list[Triple]:
        """The links as OWL, RDFS and SKOS, for `enrich` and `reason` to apply."""
        has_concepts = any(link.kind == "concept" for link in self)
        return [*(link.axiom for link in self), *(formats.skos_axioms() if has_concepts else ())]

    @property
    def graph(self) -> rdflib.Graph:
        """The axioms as an rdflib graph."""
        from ..extract.rdf.rdflib_terms import to_graph

        return to_graph(self.axioms)

    def serialize(self, format: str = "table") -> str:
        """As "table", "sssom", "oaei" or "ttl"."""
        if format not in _WRITERS:
            raise UsageError(f"there is no format {format!r}: choose from {', '.join(_WRITERS)}")
        return _WRITERS[format](self)

    def write(self, path: str | PathLike[str] | None = None, format: str | None = None) -> None:
        """Write to a file or standard output. The format defaults to the extension's."""
        text = self.serialize(format or _EXTENSIONS.get(Path(path or "").suffix.lower(), "table"))
        with replacing(path) as stream:
            stream.write(text.encode(errors="replace"))

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each correspondence."""
        return import_extra("pandas", "pandas").DataFrame([link.as_json() for link in self])

    def write_report(self, path: str | PathLike[str]) -> None:
        """Write one self-contained HTML page, in which to see and correct the links."""
        view("write_alignment_report")(self, path)

    def _repr_html_(self) -> str:
        return str(view("alignment_html")(self))
