"""Princeton WordNet 3.0, read through nltk, and the Japanese WordNet's links to it."""

import re
import shutil
import tempfile
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...extract.errors import InputError
from ..morphology import bases
from ..records import Synset, Word

_FILES = [
    *("lexnames", "cntlist.rev"),
    *(
        name
        for pos in ("noun", "verb", "adj", "adv")
        for name in (f"data.{pos}", f"index.{pos}", f"{pos}.exc")
    ),
]


@dataclass(frozen=True)
class WordNet:
    """What the builder takes from Princeton WordNet."""

    synsets: dict[str, Synset]
    words: dict[str, Word]
    definitions: dict[str, str]
    """Those of the nouns."""

    def definition(self, synset: str) -> str:
        """A definition without the separators and the authors that its examples leave behind."""
        return re.split(r";\s*(?:;|-|$)", self.definitions[synset])[0].strip(' :"')

    def nouns(self, phrase: str) -> tuple[str, list[str]]:
        """The noun lemma that a phrase is a form of, and its synsets."""
        form = phrase.lower()
        irregular = self.words[form].bases if form in self.words else ()
        spellings = (form.replace("-", " "), form.replace(" ", "-"), re.sub("[ -]", "", form))
        for lemma in (form, *irregular, *bases(form, "n"), *spellings):
            word = self.words.get(lemma)
            if word and (found := [synset for synset in word.senses if synset[-1] == "n"]):
                return lemma, found
        return form, []


def read_wordnet(folder: Path) -> WordNet:
    synsets, definitions = {}, {}
    senses: dict[str, dict[str, int]] = defaultdict(dict)
    relatives: dict[str, set[str]] = defaultdict(set)
    with _reader(folder) as reader:
        counts = _counts(folder / "cntlist.rev")
        tagged = {}
        for synset in (each for pos in "nva" for each in reader.all_synsets(pos)):
            key = _id(synset)
            synsets[key] = Synset(
                key,
                synset.lexname().partition(".")[2],
                [_text(lemma.name()) for lemma in synset.lemmas()],
                sorted(map(_id, synset.hypernyms() + synset.instance_hypernyms())),
                sorted(map(_id, synset.topic_domains())),
                bool(synset.instance_hypernyms()),
            )
            if key[-1] == "n":
                definitions[key] = synset.definition()
            for lemma in synset.lemmas():
                text = _text(lemma.name()).lower()
                tagged[text, key] = counts.get(lemma.key(), 0)
                for other in lemma.derivationally_related_forms() + lemma.pertainyms():
                    relatives[text].add(_text(other.name()).lower())
                    relatives[_text(other.name()).lower()].add(text)
    for pos in ("noun", "verb", "adj"):
        for text, offsets in _index(folder / f"index.{pos}"):
            keys = (f"{offset}-{pos[0]}" for offset in offsets)
            senses[text] |= {key: tagged[text, key] for key in keys}
    irregular = _exceptions(folder)
    words = {
        text: Word(senses[text], sorted(relatives[text] - {text}), irregular.get(text, ()))
        for text in sorted(senses.keys() | irregular.keys())
    }
    return WordNet(synsets, words, definitions)


def read_wnja(path: Path, wordnet: WordNet) -> dict[str, list[str]]:
    """Each Japanese noun's synsets, from the Open Multilingual Wordnet's `wn-data-jpn.tab`."""
    links: dict[str, set[str]] = defaultdict(set)
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise InputError(str(path), "not UTF-8") from None
    for number, line in enumerate(lines, 1):
        synset, *rest = line.split("\t")
        if len(rest) >= 2 and rest[0] in ("jpn:lemma", "lemma") and synset.endswith("-n"):
            if synset not in wordnet.synsets:
                raise InputError(str(path), f"WordNet 3.0 has no synset {synset}", number)
            links[unicodedata.normalize("NFKC", rest[1]).strip().partition("+")[0]].add(synset)
    if not links:
        raise InputError(str(path), "no lines of the form SYNSET<tab>jpn:lemma<tab>WORD")
    return {word: sorted(synsets) for word, synsets in links.items() if word}


@contextmanager
def _reader(folder: Path) -> Iterator[Any]:
    import nltk.data
    from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

    if missing := [name for name in _FILES if not (folder / name).is_file()]:
        raise InputError(str(folder), f"not a WordNet database folder: {missing[0]} is missing")
    # By default nltk compares the files with its own installed WordNet, which may not be there.
    standalone = type("Reader", (WordNetCorpusReader,), {"map_wn": lambda *_: None})
    # nltk reads only files that nobody else can write, in a folder on its data path.
    with tempfile.TemporaryDirectory() as private, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        for name in _FILES:
            Path(shutil.copyfile(folder / name, Path(private, name))).chmod(0o600)
        nltk.data.path.append(private)
        try:
            reader = standalone(private, None)
            if (version := reader.get_version()) != "3.0":
                raise InputError(str(folder), f"WordNet {version}, but the synset IRIs need 3.0")
            yield reader
        except (WordNetError, ValueError, AssertionError, StopIteration) as error:
            raise InputError(str(folder), f"the WordNet files are damaged: {error}") from None
        finally:
            nltk.data.path.remove(private)


def _id(synset: Any) -> str:
    return f"{synset.offset():08}-{synset.pos().replace('s', 'a')}"


def _text(lemma: str) -> str:
    return lemma.replace("_", " ")


def _rows(path: Path) -> Iterator[list[str]]:
    """The fields of each line but the licence's. nltk would search these files once a lemma."""
    lines = path.read_text("utf-8").splitlines()
    return (line.split() for line in lines if line and not line.startswith(" "))


def _counts(path: Path) -> dict[str, int]:
    return {key: int(count) for key, _, count in _rows(path)}


def _index(path: Path) -> Iterator[tuple[str, list[str]]]:
    return ((_text(row[0]), row[-int(row[2]) :]) for row in _rows(path))


def _exceptions(folder: Path) -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for pos in ("noun", "verb", "adj"):
        for form, *lemmas in _rows(folder / f"{pos}.exc"):
            found[_text(form)] += map(_text, lemmas)
    return found
