"""Layouts: the table that a user must deliver, as a Table Schema, a JSON Schema or a template.

A `Layout` is a vocabulary, so whatever maps to a vocabulary maps to it. `harmonise` fills it.
"""

from .model import Layout, LayoutField

__all__ = ["Layout", "LayoutField"]
