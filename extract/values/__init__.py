"""What a value is: a number, a date, an address and the like."""

from .kinds import KINDS, column_kind, kind_of

__all__ = ["KINDS", "column_kind", "kind_of"]
