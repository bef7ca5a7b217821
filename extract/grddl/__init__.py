"""GRDDL: finding the transformations that a page names, and running them.

`register` serves a transformation's URI with a Python function.
"""

from .transforms import register

__all__ = ["register"]
