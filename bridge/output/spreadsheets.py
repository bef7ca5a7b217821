"""What to guard against in a file that a spreadsheet will open."""

import re

FORMULA = re.compile(r"(?![+-][\d.,]*(?:[eE][+-]?\d+)?\Z)\s*[=+\-@＝＋－＠]")
"""What a spreadsheet would run. A signed number and a lone dash are only data."""
