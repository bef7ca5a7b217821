from collections import Counter, defaultdict

import numpy as np
import pytest

from fitting.mapper import compiled_corpus
from kakehashi import InputError
from kakehashi.extract.rdf.terms import DCTERMS, SCHEMA
from kakehashi.lexicon import Lexicon
from kakehashi.mapping.labels.forms import form_of
from kakehashi.mapping.precedents.compiling import assign_topics
from kakehashi.mapping.precedents.corpus import read_corpus
from kakehashi.mapping.precedents.library import shipped


@pytest.fixture(scope="module")
def own():
    """The collections that are not derived from public mappings, each with its topic."""
    corpus = read_corpus()
    topics, numbers = assign_topics(corpus)
    pairs = zip(corpus, numbers, strict=True)
    return [(each, topics[n]) for each, n in pairs if not each.source.startswith("public/")]


def test_a_class_is_filed_in_one_family_and_has_one_list_of_wordings(own):
    families = defaultdict(set)
    for collection, topic in own:
        families[topic.name].add(collection.source.partition("/")[2])
    assert {name: each for name, each in families.items() if len(each) > 1} == {}
    lists = Counter(topic for collection, topic in own if not collection.is_table)
    assert [topic for topic, count in lists.items() if count > 1] == []


def test_no_wording_of_a_class_repeats_or_contradicts_another(own):
    meanings = defaultdict(list)
    for collection, topic in own:
        for each in () if collection.is_table else collection.precedents:
            meanings[topic, form_of(each.heading).key].append((each.heading, *each.terms))
    assert len(meanings) > 15_000
    assert {key: each for key, each in meanings.items() if len(each) > 1} == {}


def test_no_table_is_there_twice(own):
    tables = Counter((each.caption, *each.precedents) for each, _ in own if each.is_table)
    assert [table for table, count in tables.items() if count > 1] == []


def test_the_compiled_precedents_are_what_compiling_gives_today():
    """They depend on the lexicon, the tables of knowledge and the code, as well as their text.

    If not, run `python -m fitting.mapper --compile`.
    """
    fresh, kept = compiled_corpus(), shipped()
    assert sorted(fresh) == sorted(kept)
    stale = [name for name in fresh if fresh[name].shape != kept[name].shape]
    assert stale == []
    assert [name for name in fresh if not np.allclose(fresh[name], kept[name], atol=1e-3)] == []


def test_every_built_in_term_that_a_precedent_names_exists():
    lexicon, corpus = Lexicon.open(), [c for c in read_corpus() if "public" not in c.source]
    known = {*lexicon.vocabulary("schema").terms, *lexicon.vocabulary("dc").terms}
    written = {c.classes[0] for c in corpus} | {
        t for c in corpus for p in c.precedents for t in p.terms
    }
    names = {step for term in written for step in term.lstrip("~").split("/")} - {"-", "?", "*"}
    iris = {SCHEMA + name for name in names if ":" not in name}
    iris |= {DCTERMS + name[8:] for name in names if name.startswith("dcterms:")}
    assert len(iris) > 500
    assert iris - known - {DCTERMS + "-"} == set()


def test_wordings_and_tables_are_read(tmp_path):
    (tmp_path / "own").mkdir()
    text = "# A remark.\n== Book\ncalled: 本\nname = a | b\n\n== Movie | films\n# => - :: 1 | 2\n"
    (tmp_path / "own" / "few.txt").write_text(text, "utf-8")
    book, films = read_corpus(tmp_path)
    assert (book.called, [p.heading for p in book.precedents]) == (["本"], ["a", "b"])
    assert (films.caption, films.is_table, films.precedents[0].values) == (
        "films",
        True,
        ("1", "2"),
    )


def test_a_line_that_is_nothing_known_is_refused(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "few.txt").write_text("== Book\nname: title\n")
    with pytest.raises(InputError, match=r"few\.txt:2"):
        read_corpus(tmp_path)
