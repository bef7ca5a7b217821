from pathlib import Path

import pytest

from kakehashi import align

PREFIXES = """
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""


@pytest.fixture(scope="session")
def libraries():
    """A Japanese vocabulary and an English one, which disagree on what a library is."""
    return [Path(__file__).with_name(f"library-{language}.ttl") for language in ("ja", "en")]


@pytest.fixture(scope="session")
def library_links(libraries):
    return align(*libraries)


@pytest.fixture
def written(tmp_path):
    """Write two vocabularies, in which ":" is urn:a: and urn:b:."""

    def write(*texts):
        files = [tmp_path / "a.ttl", tmp_path / "b.ttl"]
        for file, text in zip(files, texts, strict=True):
            file.write_text(f"{PREFIXES}@prefix : <urn:{file.stem}:> .\n{text}", "utf-8")
        return files

    return write


@pytest.fixture
def said():
    """Links as text: "図書 = Book"."""
    return lambda links: {f"{e.source.label} {e.relation} {e.target.label}" for e in links}
