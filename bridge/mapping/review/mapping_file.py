"""Moved to `kakehashi.review`."""

from ...review.mapping_file import FileRow, MappingFile

__all__ = ["FileRow", "MappingFile"]
