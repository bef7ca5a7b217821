"""The compiled lexicon, tables of knowledge, stylesheets and example pages, with their licences."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
EXAMPLE = FOLDER / "examples" / "page.xhtml"


@cache
def knowledge(name: str) -> dict[str, Any]:
    """One of the TOML tables in this folder."""
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


@cache
def word_list(name: str) -> frozenset[str]:
    """One of the lists in `words.toml`."""
    return frozenset(knowledge("words")[name].split())
