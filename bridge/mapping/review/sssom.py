"""Moved to `kakehashi.review`."""

from ...review.sssom import GUESSED, MANUAL, Prefixes, guarded
from .columns import BELOW, PREDICATES

__all__ = ["BELOW", "GUESSED", "MANUAL", "PREDICATES", "Prefixes", "guarded"]
