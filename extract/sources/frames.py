"""A pandas DataFrame as the CSV file that it stands for."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas

FRAME_TYPE = "text/csv; header=present; rows=records"
"""The media type of a frame's text, whose delimiter, header and records need no guessing."""


def is_frame(source: object) -> bool:
    """Whether something is a DataFrame. Whoever has one has imported pandas already."""
    return "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame)


def frame_text(frame: pandas.DataFrame) -> str:
    """One header row, then the records. An index counts unless it only numbers the rows."""
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        unnamed = [name or "" for name in frame.index.names]
        frame = frame.reset_index(names=unnamed, allow_duplicates=True)
    headings = [_heading(name) for name in frame.columns]
    # A column of years with a gap in it is float in pandas, and 1914.0 is no year.
    frame = frame.set_axis(range(len(headings)), axis="columns").convert_dtypes()
    for column in frame.columns[frame.dtypes == "object"]:
        frame[column] = frame[column].map(_joined, na_action="ignore")
    return str(frame.to_csv(index=False, header=headings, lineterminator="\r\n"))


def _heading(name: Any) -> str:
    levels = map(str, name if isinstance(name, tuple) else (name,))
    # pandas itself writes "Unnamed: 3" where a file had no heading.
    return " / ".join(dict.fromkeys(n for n in levels if n and not n.startswith("Unnamed: ")))


def _joined(value: Any) -> Any:
    is_list = isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1
    return "; ".join(map(str, value)) if is_list else value
