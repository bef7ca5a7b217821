"""Write data/precedents/public/ from the outside files of people's own mappings."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from gold import SHARED

from kakehashi.extract.rdf.terms import DCTERMS, SCHEMA
from kakehashi.mapping.precedents.corpus import CORPUS
from kakehashi.mapping.precedents.topics import DBPEDIA

PREFIXES = {
    SCHEMA: "schema:",
    "http://schema.org/": "schema:",
    DCTERMS: "dcterms:",
    DBPEDIA: "dbo:",
}
CREDITS = {
    "dbpedia": "Infobox labels, mapped by the DBpedia mappings volunteers. CC BY-SA 3.0.",
    "crosswalks": "Names of terms, by Omeka's Japanese translators, JPCOAR and the editors of "
    "Japan's\n# Government Interoperability Framework.",
    "wikidata": "The labels, aliases and equivalents of properties, by Wikidata's editors. CC0.",
}


def rows(path: Path) -> Iterator[dict[str, Any]]:
    return map(json.loads, path.read_text("utf-8").splitlines())


def curies(iris: Iterable[str]) -> list[str]:
    found = (
        p + iri.removeprefix(ns) for iri in iris for ns, p in PREFIXES.items() if iri.startswith(ns)
    )
    return [curie for curie in found if "/" not in curie and curie.partition(":")[2][:1].islower()]


def mapped() -> dict[str, list[str]]:
    """The lines of the infoboxes and of the crosswalks."""
    tables: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    files = [SHARED / "precedents/dbpedia-infoboxes.jsonl", *sorted(SHARED.glob("gold/*.jsonl"))]
    for row in (row for file in files for row in rows(file)):
        source = row.get("source", "dbpedia")
        key = ("dbpedia", row["context"]) if source == "dbpedia" else ("crosswalks", source)
        tables[key][" ".join(row["label"].split())].update(curies(row["gold"]))
    lines = defaultdict(list)
    for (file, caption), labels in sorted(tables.items()):
        lines[file] += ["", f"== ? | {caption}"]
        lines[file] += (f"{k} => ? {' '.join(sorted(v))}" for k, v in labels.items() if v)
    return lines


def wikidata() -> Iterator[str]:
    yield from ("", "== ?")
    for row in rows(SHARED / "precedents/wikidata-properties.jsonl"):
        terms = curies(row.get("equivalent", ()))
        if row["datatype"] != "external-id" and len(row["en"].split()) <= 4:
            names = [
                row["en"],
                *row.get("en_aliases", ()),
                row.get("ja", ""),
                *row.get("ja_aliases", ()),
            ]
            short = [each for each in names if each and len(each) < 32 and not {"|", "="} & {*each}]
            name = "_".join("".join(c if c.isalnum() else " " for c in row["en"]).split())
            if len(short) > 1:
                yield f"? {' '.join([*terms, f'like:{name}'])} = {' | '.join(short)}"


if __name__ == "__main__":
    (CORPUS / "public").mkdir(exist_ok=True)
    for name, lines in (mapped() | {"wikidata": list(wikidata())}).items():
        text = "\n".join([f"# {CREDITS[name]}", *lines, ""])
        (CORPUS / "public" / f"{name}.txt").write_text(text, "utf-8")
