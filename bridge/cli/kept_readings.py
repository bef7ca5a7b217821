"""What `--sssom` keeps of each input, until the last has been read."""

from dataclasses import dataclass, field

from ..mapping.documents import MappedDocument
from ..mapping.review.uses import LabelUse, label_uses
from ..mapping.review.verdicts import Review
from ..review.sssom import RowCells


@dataclass
class KeptReadings:
    """It holds none of a table's cells, and can be sent to another process."""

    uses: list[LabelUse] = field(default_factory=list)
    rows: list[RowCells] = field(default_factory=list)
    """About values and records, with whole IRIs."""

    def add(self, document: MappedDocument) -> None:
        self.uses += label_uses(document)
        if any(each.concepts for each in document.record_sets):
            from ..reconciling.scored_columns import rows_for_values

            self.rows += rows_for_values(document)

    def write(self, review: Review, path: str, *, samples: bool) -> None:
        from ..mapping.review.export import write_sssom

        write_sssom(self.uses, review, path, samples=samples, values=self.rows)
