"""How often a held-out heading gets a right sense, and whether the scores are chances.

With `--all`, also the whole `jp:` ontology's size, time and memory, and how often a Japanese noun
gets a sense that the Japanese WordNet lists, without its help. That takes minutes and needs a Unix.
"""

import re
import resource
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from fitting.link_weights import is_held_out
from fitting.sense_examples import HELD_OUT, examples
from kakehashi.mapping import Mapper, Question
from kakehashi.mapping.axioms.ontology import links_of
from kakehashi.settings import Settings

_BANDS = (0, 0.5, 0.75, 0.9, 1.01)
_JAPANESE = re.compile("[\u3041-\u9fff]")
_EVERY = 8
"""One headword in so many is enough for the accuracy."""


def headings() -> None:
    mapper, count, scored = Mapper(), Counter[tuple[str, str]](), []
    for question, names, *_ in examples(HELD_OUT):
        language = "Japanese" if _JAPANESE.search(question.label) else "English"
        right = mapper.lexicon.ids(names)
        count[language, "wanted"] += bool(right)
        for first in mapper.map(question).synsets[:1]:
            scored.append((first.score, first.id in right))
            count[language, "linked"] += first.link != "none"
            count[language, "right"] += first.link != "none" and first.id in right
    for language in ("English", "Japanese"):
        found, linked, wanted = (count[language, each] for each in ("right", "linked", "wanted"))
        print(
            f"{language}: precision {found / linked:.2f}, recall {found / wanted:.2f} of {wanted}"
        )
    print("Score, headings, mean score, share right")
    for low, high in pairwise(_BANDS):
        if band := [pair for pair in scored if low <= pair[0] < high]:
            print(
                f"  from {low:.2f} {len(band):4}",
                *(f"{mean(c):.2f}" for c in zip(*band, strict=True)),
            )


def accuracy() -> None:
    mapper = Mapper(Settings(to="dc", without="wnja"))
    lexicon, count = mapper.lexicon, Counter[tuple[str, str]]()
    for word in filter(is_held_out, sorted(lexicon.headwords())[::_EVERY]):
        entry = lexicon.entry(word)
        listed = {link.synset for link in entry.links if link.source in ("both", "wnja")}
        # The words of data/senses.txt were labelled with the Japanese WordNet in view.
        if not listed or mapper.chooser.finder.usual_sense(word):
            continue
        if any("n" in sense.parts for sense in entry.senses):
            first = mapper.map(Question(word), top=1).synsets[:1]
            count["first synset", "all"] += 1
            count["first synset", "listed"] += any(each.id in listed for each in first)
        above = {each for synset in listed for each in lexicon.ancestors(synset)}
        for link in links_of(word, mapper):
            count[link.source, "all"] += 1
            count[link.source, "listed"] += link.synset in listed
            count[link.source, "above"] += link.synset in above
    total = count["first synset", "all"]
    print(f"First synset listed: {count['first synset', 'listed'] / total:.1%} of {total:,} nouns")
    print("Links of the ontology, by kind: how many, listed, listed or above a listed one")
    for kind in ("gloss", "gloss head", "compound head"):
        shares = (f"{count[kind, test] / count[kind, 'all']:.1%}" for test in ("listed", "above"))
        print(f"  {kind:14}{count[kind, 'all']:7,}", *shares, sep="  ")


def whole_ontology() -> None:
    with TemporaryDirectory() as folder:
        output = Path(folder, "jp.ttl")
        command = [sys.executable, "-m", "kakehashi", "ontology", "--all", "-o", str(output)]
        subprocess.run(command, check=True)
        terms = re.findall(
            r"(?m)^(?:jp:\S+|<https://w3id.org/kakehashi/jp/.+?>) (?:.+\n)+",
            output.read_text("utf-8"),
        )
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    linked = sum("pwn30:" in term for term in terms)
    print(f"ontology --all: {linked:,} words linked in {seconds:.0f} CPU s, {megabytes:,.0f} MB")
    for kind in ("tableSense", "edictSense", "wnjaSense", "broaderSense", "headSense"):
        print(f"  words with kh:{kind}: {sum(f'kh:{kind}' in term for term in terms):,}")


if __name__ == "__main__":
    headings()
    if "--all" in sys.argv:
        whole_ontology()
        accuracy()
