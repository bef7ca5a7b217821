"""Japanese entries: EDICT's lines gathered by spelling, and linked to WordNet."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ...output.progress import progress
from ..records import Entry, Link, Sense
from .edict import Headword, Meaning
from .linking import Linker, Weighted
from .wordnet import WordNet

_RARE = frozenset({"arch", "obs", "obsc", "rare", "sl", "col", "vulg", "derog", "joc", "hum"})
_LONGEST_GLOSS = 6
"""In words. Anything longer is a definition, not a translation."""
_LEAST_SCORE = 2


def gather(headwords: Sequence[Headword]) -> dict[str, list[Headword]]:
    """The lines for each spelling that can stand in a heading, likeliest first."""
    found: dict[str, list[Headword]] = defaultdict(list)
    for headword in headwords:
        if any(meaning.parts for meaning in headword.meanings):
            found[headword.text].append(headword)
    return {
        text: sorted(found[text], key=lambda line: (not line.common, line.irregular, line.reading))
        for text in sorted(found)
    }


def weigh(lines: Sequence[Headword]) -> Weighted:
    """Each distinct meaning with its share of the spelling's uses, likeliest first."""
    found: dict[tuple[str, ...], tuple[Meaning, float]] = {}
    for line in lines:
        standing = (1 if line.common else 0.4) * (0.3 if line.irregular else 1)
        # A word that is usually written in kana is seldom what its kanji mean.
        standing *= 0.3 if line.reading and "uk" in line.meanings[0].tags else 1
        for number, meaning in enumerate(line.meanings):
            weight = standing / (1 + number) * (0.2 if meaning.tags & _RARE else 1)
            if meaning.parts:
                found.setdefault(tuple(meaning.glosses), (meaning, weight))
    total = sum(weight for _, weight in found.values())
    return sorted(((m, weight / total) for m, weight in found.values()), key=lambda pair: -pair[1])


def nouns(lines: Mapping[str, Sequence[Headword]]) -> dict[str, Weighted]:
    weighed = (
        (text, [p for p in weigh(each) if "n" in p[0].parts]) for text, each in lines.items()
    )
    return {text: meanings for text, meanings in weighed if meanings}


def compile_entries(
    lines: Mapping[str, Sequence[Headword]],
    wordnet: WordNet,
    wnja: Mapping[str, Sequence[str]],
    weights: Mapping[str, float],
    earlier: Mapping[str, Entry],
) -> dict[str, Entry]:
    """A word whose senses are as in its `earlier` entry keeps the links that it had there."""
    linked = nouns(lines)
    linker = Linker(wordnet, linked)
    spellings: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for text, each in lines.items():
        spellings[_identity(each[0])].append(text)
    entries = {}
    for text in progress(sorted(lines.keys() | wnja.keys()), "words"):
        entry = Entry()
        if text in lines:
            each = lines[text]
            entry = Entry(
                readings=list(dict.fromkeys(line.reading for line in each if line.reading)),
                senses=[sense for pair in weigh(each) if (sense := _sense(*pair)).glosses],
                common=each[0].common,
                variants=[other for other in spellings[_identity(each[0])] if other != text],
            )
        if text not in linked:
            links = []
        elif text in earlier and earlier[text].senses == entry.senses:
            links = _without_wnja(earlier[text].links)
        else:
            links = linker.links(text, weights)
        entries[text] = entry._replace(links=_merge(links, wnja.get(text, ())))
    return entries


def by_reading(lines: Mapping[str, Sequence[Headword]]) -> dict[str, list[str]]:
    """The spellings behind each reading that people may type in their place."""
    ranked: dict[str, list[tuple[bool, bool, str]]] = defaultdict(list)
    for line in (line for each in lines.values() for line in each):
        usually_kana = "uk" in line.meanings[0].tags
        if line.reading and (line.common or usually_kana) and not line.irregular:
            ranked[line.reading].append((not usually_kana, not line.common, line.text))
    return {reading: [text for *_, text in sorted(each)] for reading, each in ranked.items()}


def _identity(line: Headword) -> tuple[str, ...]:
    return (line.reading, *(gloss for meaning in line.meanings for gloss in meaning.glosses))


def _sense(meaning: Meaning, weight: float) -> Sense:
    glosses = [gloss for gloss in meaning.glosses if len(gloss.split()) <= _LONGEST_GLOSS]
    return Sense(glosses, meaning.parts, max(round(100 * weight), 1))


def _merge(links: list[Link], listed: Sequence[str]) -> list[Link]:
    """EDICT's better links and all of the Japanese WordNet's.

    Which links count as EDICT's, and their order, must not depend on the Japanese WordNet, or
    reading the lexicon without it would not be a fair test.
    """
    kept = links[:1] + [k for k in links[1:] if k.source == "gloss" and k.score >= _LEAST_SCORE]
    exact = {link.synset for link in kept if link.source == "gloss"}
    return [
        *(
            link._replace(source="both") if link.synset in exact & {*listed} else link
            for link in kept
        ),
        *(Link(synset, 0, "wnja") for synset in listed if synset not in exact),
    ]


def _without_wnja(links: Sequence[Link]) -> list[Link]:
    """Undoes `_merge`."""
    own = (link for link in links if link.source != "wnja")
    return [link._replace(source="gloss") if link.source == "both" else link for link in own]
