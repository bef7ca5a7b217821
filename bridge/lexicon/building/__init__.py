"""Compiling a lexicon from its sources."""

from .assembly import Sources, build

__all__ = ["Sources", "build"]
