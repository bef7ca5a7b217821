"""Derive the readings, the aliases and the antonyms in `data/names/` from their public sources.

    python -m fitting.name_data IPADIC UNIHAN_READINGS CLDR_COMMON WORDNET

Debian has them as mecab-ipadic, unicode-data, unicode-cldr-core and wordnet-base.
"""

import argparse
import bz2
import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import marisa_trie
from lxml import etree

from kakehashi.data import FOLDER
from kakehashi.lexicon.sounds import hepburn
from kakehashi.names.folding import plain

_KANJI = re.compile("[一-鿿]")
_DIVIDED = ("jp", "us", "ca", "au")
_MOST_READINGS = 5
_LONGEST = 5
"""Longer names are read piece by piece."""


def readings(ipadic: Path, unihan: Path) -> dict[str, list[str]]:
    """The readings of proper names and of single kanji, in Latin letters, commonest first."""
    costs: dict[str, dict[str, int]] = defaultdict(dict)
    for part in ("name", "place", "org", "proper"):
        with (ipadic / f"Noun.{part}.csv").open(encoding="euc_jp") as file:
            for row in csv.reader(file):
                name, cost, reading = plain(row[0]), int(row[3]), hepburn(row[11])
                if _KANJI.search(name) and len(name) <= (_LONGEST if part == "name" else 3):
                    costs[name][reading] = min(cost, costs[name].get(reading, cost))
    found = {name: sorted(each, key=each.get)[:_MOST_READINGS] for name, each in costs.items()}
    with bz2.open(unihan, "rt", encoding="utf-8") as file:
        for code, field, text in (line.split("\t") for line in file if line.startswith("U+")):
            kanji = chr(int(code[2:], 16))
            if field in ("kJapaneseOn", "kJapaneseKun") and kanji.encode("cp932", "ignore"):
                spelt = (re.sub("o[ou]", "o", r).replace("uu", "u") for r in text.lower().split())
                found[kanji] = list(dict.fromkeys([*found.get(kanji, ()), *list(spelt)[:4]]))
    return found


def aliases(cldr: Path) -> Iterator[list[str]]:
    """The codes and the names of each country, region, language and currency."""
    names: dict[tuple[str, str], list[str]] = defaultdict(list)
    paths = {
        "country": "//territory",
        "language": "//languages/language",
        "currency": "//currency/displayName[not(@count)]",
    }
    for language in ("en", "ja"):
        tree = etree.parse(cldr / "main" / f"{language}.xml")
        for kind, path in paths.items():
            for each in tree.xpath(path):
                names[kind, each.get("type") or each.getparent().get("type")].append(each.text)
    for each in etree.parse(cldr / "supplemental/supplementalMetadata.xml").iter(
        "territoryAlias", "languageAlias"
    ):
        key = "country" if each.tag == "territoryAlias" else "language", each.get("replacement")
        is_code = each.get("reason") in ("overlong", "bibliographic") and each.get("type").isalpha()
        if is_code and key in names:
            names[key].append(each.get("type"))
    for language in ("en", "ja"):
        for each in etree.parse(cldr / "subdivisions" / f"{language}.xml").iter("subdivision"):
            country, code = each.get("type")[:2], each.get("type")[2:]
            if country in _DIVIDED:
                names[f"region of {country.upper()}", code.upper()].append(each.text)
    for (kind, code), found in names.items():
        if code not in ("ZZ", "XXX", "und"):
            codes = [code] if code.isalpha() else []
            yield [kind, *dict.fromkeys([*found, *codes])]


def antonyms(wordnet: Path) -> set[tuple[str, ...]]:
    """WordNet's pairs of opposite words, from the "!" pointers of its data files."""
    words, pointers = {}, []
    for part, name in (("n", "noun"), ("v", "verb"), ("a", "adj")):
        for line in (wordnet / f"data.{name}").read_text("utf-8").splitlines():
            if not line.startswith(" "):
                offset, _, _, count, *rest = line.partition("|")[0].split()
                own = words[part, offset] = [
                    w.partition("(")[0] for w in rest[: 2 * int(count, 16) : 2]
                ]
                found = re.findall(r" ! (\d+) ([nva]) (\w\w)(\w\w)", line)
                pointers += [(own[int(a, 16) - 1], (p, o), int(b, 16) - 1) for o, p, a, b in found]
    pairs = ((word, words[synset][place]) for word, synset, place in pointers)
    return {tuple(sorted(pair)) for pair in pairs if re.fullmatch("[a-z]+", "".join(pair))}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for source in ("ipadic", "unihan", "cldr", "wordnet"):
        parser.add_argument(source, type=Path)
    args = parser.parse_args()
    table = readings(args.ipadic, args.unihan)
    trie = marisa_trie.BytesTrie((name, " ".join(each).encode()) for name, each in table.items())
    trie.save(str(FOLDER / "names" / "readings.marisa"))
    lines = ("\t".join(row) + "\n" for row in aliases(args.cldr))
    (FOLDER / "names" / "standard-aliases.tsv").write_text("".join(lines), "utf-8")
    lines = (" ".join(pair) + "\n" for pair in sorted(antonyms(args.wordnet)))
    (FOLDER / "names" / "antonyms.txt").write_text("".join(lines), "utf-8")
