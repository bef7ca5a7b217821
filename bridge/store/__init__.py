"""Many pages on disk: indexing them, crawling for them, and finding a value by what it means."""

from .model import Report
from .search import Hit
from .store import Store

__all__ = ["Hit", "Report", "Store"]
