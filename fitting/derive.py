"""Write data/precedents/public/ and fitting/public/ from people's own mappings."""

import gzip
import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from kakehashi.extract.rdf.terms import DCTERMS, OWL, RDF, RDFS, SCHEMA
from kakehashi.extract.sources.rdf_files import stream_rdf
from kakehashi.mapping.precedents.corpus import CORPUS
from kakehashi.mapping.precedents.topics import DBPEDIA

from .gold import HERE, ONTOLOGY, PUBLIC

PREFIXES = {
    SCHEMA: "schema:",
    "http://schema.org/": "schema:",
    DCTERMS: "dcterms:",
    DBPEDIA: "dbo:",
}
SHARED = Path(os.environ.get("KAKEHASHI_SHARED", HERE.parents[1] / "shared"))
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


def labels() -> list[list[object]]:
    """Each public label once for each vocabulary: its set, surroundings and right terms."""
    files = {path.stem: path for path in sorted(SHARED.glob("gold/*.jsonl"))}
    files["infobox-dbpedia"] = SHARED / "precedents" / "dbpedia-infoboxes.jsonl"
    found: dict[tuple[str, str, str], list[object]] = {}
    for name, path in files.items():
        for row in rows(path):
            case = [name, row["label"], row["context"], row["siblings"], row["gold"]]
            found.setdefault((name.rpartition("-")[2], row["label"], row["context"]), case)
    return list(found.values())


def write_fitting_data() -> None:
    """What a refit needs, so that it works from a clone."""
    names = ("en", "ja", "en_aliases", "ja_aliases", "datatype", "id", "description", "_of")
    properties = [
        {key: value for key, value in row.items() if key.endswith(names)}
        for row in rows(SHARED / "precedents/wikidata-properties.jsonl")
        if "ja" in row
    ]
    for name, table in {"labels": labels(), "wikidata": properties}.items():
        text = json.dumps(table, ensure_ascii=False)
        (PUBLIC / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    triples = stream_rdf(SHARED / "gold" / "dbpedia-ontology.ttl")
    lines = (f"{s} {p} {o} .\n" for s, p, o in triples if p.value.startswith((RDF, RDFS, OWL)))
    ONTOLOGY.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    write_fitting_data()
    (CORPUS / "public").mkdir(exist_ok=True)
    for name, lines in (mapped() | {"wikidata": list(wikidata())}).items():
        text = "\n".join([f"# {CREDITS[name]}", *lines, ""])
        (CORPUS / "public" / f"{name}.txt").write_text(text, "utf-8")
