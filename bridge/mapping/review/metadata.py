"""Moved to `kakehashi.review`."""

from ...review.metadata import header

__all__ = ["header"]
