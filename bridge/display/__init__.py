"""Results as HTML: for notebooks, and as a report in which to correct the readings."""

from .notebook import enrichment_html, mappings_html
from .report import write_report

__all__ = ["enrichment_html", "mappings_html", "write_report"]
