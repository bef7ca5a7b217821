"""Several mappings together, and the forms that they are handed over in."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..extract.errors import import_extra
from .model import Mapping

if TYPE_CHECKING:
    import pandas


class Mappings(tuple[Mapping, ...]):
    """The mappings of several labels."""

    __slots__ = ()

    def to_pandas(self) -> pandas.DataFrame:
        """One row for each reading, and one for each label that has none."""
        rows = [
            {"label": mapping.label, "context": mapping.question.context, "sort": sort, **reading}
            for mapping in self
            for sort, reading in (
                [("term", each.as_json()) for each in mapping.terms]
                + [("synset", each.as_json()) for each in mapping.synsets]
            )
            or [("", {"link": "none"})]
        ]
        columns = ["label", "context", "sort", "name", "score", "link", "iri", "evidence", "via"]
        frame: pandas.DataFrame = import_extra("pandas", "pandas").DataFrame(rows, columns=columns)
        return frame

    def to_sssom(self, *, samples: bool = False) -> str:
        """The readings that `enrich` would assert, as an SSSOM file to review.

        Args:
            samples: Put a few of each label's values in it.
        """
        from .review.export import as_sssom
        from .review.uses import LabelUse

        return as_sssom(map(LabelUse, self), samples=samples)

    def _repr_html_(self) -> str:
        from ..drawing.notebook import mappings_html

        return mappings_html(self)
