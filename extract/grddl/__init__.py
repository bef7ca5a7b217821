"""GRDDL, and what the other dialects that a page declares have in common with it.

`register` serves a transformation's URI with a Python function.
"""

from .transforms import register

__all__ = ["register"]
