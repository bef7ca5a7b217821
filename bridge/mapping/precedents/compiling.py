"""From the precedents' text files to the arrays in `data/precedents.npz`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from ...extract.rdf.terms import SCHEMA
from ...lexicon import Vocabulary
from ..labels.analyser import Analyser
from ..labels.forms import HeadingForm, form_of
from ..runs import Array
from .corpus import NO_TERM, UNKNOWN, Collection, Precedent
from .index import build_index, packed
from .spellings import fuller_spellings
from .topics import FIRST_TOPICS, THING, UNTOLD, Kinship, Topic

_OF_OTHERS = {"description": {"Thing"}, "identifier": {"Thing"}, "name": {"Event", "Product"}}
_DATES = ("date", "year", "日付", "年月日")


def compile_precedents(
    corpus: Sequence[Collection], analyser: Analyser, kind_of: Callable[[Sequence[str]], str]
) -> dict[str, Array]:
    """`kind_of` gives the kind of some values, or "" if there are none."""
    schema = analyser.lexicon.vocabulary("schema")
    topics, of_collection = assign_topics(corpus)
    meanings = MeaningWriter(corpus, schema)
    forms: dict[str, HeadingForm] = {}
    kinds: dict[str, int] = {}
    numbers: dict[str, int] = {}
    rows: dict[tuple[str, int, int, int], int] = {}
    for group, (collection, topic) in enumerate(zip(corpus, of_collection, strict=True)):
        for precedent in collection.precedents:
            if (form := form_of(precedent.heading)).key:
                # "birth date" says more of its words than "birthdate" does.
                forms[form.key] = max(forms.get(form.key, form), form, key=lambda f: len(f.words))
                meaning = meanings.complete(precedent, topics[topic])
                name = kind_of(precedent.values)
                kind = kinds.setdefault(name, len(kinds)) if name else -1
                rows[form.key, group, topic, numbers.setdefault(meaning, len(numbers))] = kind
    keys = sorted(forms)
    ordered = sorted(rows)
    counts = Counter(key for key, *_ in ordered)
    called = _called(corpus, topics, of_collection)
    return build_index([forms[key] for key in keys], analyser) | {
        "texts": packed([forms[key].text for key in keys]),
        "spellings": packed([key for pair in fuller_spellings(keys).items() for key in pair]),
        "row_counts": np.array([counts[key] for key in keys], np.int32),
        "row_groups": np.array([row[1] for row in ordered], np.int16),
        "row_topics": np.array([row[2] for row in ordered], np.int16),
        "row_meanings": np.array([row[3] for row in ordered], np.int16),
        "row_kinds": np.array([rows[row] for row in ordered], np.int8),
        "kinds": packed(list(kinds)),
        "meanings": packed(list(numbers)),
        "group_topics": np.array(of_collection, np.int16),
        "group_is_table": np.array([each.is_table for each in corpus]),
        "group_captions": packed([form_of(each.caption).key for each in corpus]),
        "topics": packed([f"{topic.schema} {topic.dbpedia}" for topic in topics]),
        "kinship": _kinship(topics, schema),
        "called": packed([word for word, _ in called]),
        "called_topics": np.array([topic for _, topic in called], np.int16),
    }


def assign_topics(corpus: Sequence[Collection]) -> tuple[list[Topic], list[int]]:
    """The topics, and the number of each collection's. A class's first topic is its general one."""
    written = [Topic(*(name.removeprefix("dbo:") for name in each.classes[:2])) for each in corpus]
    partners: dict[str, Counter[str]] = defaultdict(Counter)
    for collection, topic in zip(corpus, written, strict=True):
        weight = len(collection.precedents) * (1 if collection.is_table else 100) + 1
        partners[topic.schema][topic.dbpedia] += weight * (
            9 if topic.dbpedia == topic.schema else 1
        )
    general = {name: Topic(name, each.most_common(1)[0][0]) for name, each in partners.items()}
    general |= {topic.schema: topic for topic in FIRST_TOPICS}
    chosen = [topic if topic.dbpedia else general[topic.schema] for topic in written]
    topics = list(dict.fromkeys([*FIRST_TOPICS, *sorted(general.values(), key=repr), *chosen]))
    return topics, [topics.index(topic) for topic in chosen]


class MeaningWriter:
    """Completes a precedent's terms with those that usually stand beside its schema.org term."""

    def __init__(self, corpus: Sequence[Collection], schema: Vocabulary) -> None:
        self._schema = schema
        beside: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for collection in corpus:
            for first, *others in {precedent.terms for precedent in collection.precedents}:
                for other in others if first not in (NO_TERM, UNKNOWN) else ():
                    beside[first, other.lstrip("~").partition(":")[0]][other] += 1
        self._partners = {
            key: min(each, key=lambda t: (-each[t], t)) for key, each in beside.items()
        }

    def complete(self, precedent: Precedent, topic: Topic) -> str:
        """ "director" becomes "schema:director dcterms:creator like:director"."""
        first, *others = (term for term in precedent.terms if term != "*")
        if first == UNKNOWN:
            return " ".join(others)
        loose = "~" * first.startswith("~")
        found = [f"{loose}schema:{first.lstrip('~')}", *others]
        if topic.schema != UNKNOWN and not any("dcterms:" in term for term in others):
            found.append(self._in_dublin_core(first, precedent.heading, topic))
        if not any("dbo:" in term for term in others) and (first, "dbo") in self._partners:
            found.append(self._partners[first, "dbo"].replace("dbo:", "like:"))
        return " ".join(found)

    def _in_dublin_core(self, term: str, heading: str, topic: Topic) -> str:
        """Dublin Core describes works. Of anything else it says only what `_OF_OTHERS` allows."""
        above = {iri.removeprefix(SCHEMA) for iri in self._schema.above(SCHEMA + topic.schema)}
        partner = self._partners.get((term, "dcterms"))
        if partner and ("CreativeWork" in above or above & _OF_OTHERS.get(term, set())):
            return partner
        return "dcterms:date" if form_of(heading).key in _DATES else "dcterms:-"


def _called(
    corpus: Sequence[Collection], topics: Sequence[Topic], of_collection: Sequence[int]
) -> list[tuple[str, int]]:
    pairs = [(w, t) for each, t in zip(corpus, of_collection, strict=True) for w in each.called]
    seen: set[str] = set()
    for number, topic in enumerate(topics[THING + 1 :], THING + 1):
        pairs += [(name, number) for name in (topic.schema, topic.dbpedia) if name not in seen]
        seen |= {topic.schema}
    forms = ((form_of(word), topic) for word, topic in pairs if topic != THING)
    return sorted({(form.key, topic) for form, topic in forms if form.words})


def _kinship(topics: Sequence[Topic], schema: Vocabulary) -> Array:
    general: dict[str, int] = {}
    for number, topic in enumerate(topics):
        general.setdefault(topic.schema, number)
    above = np.zeros((len(topics), len(topics)), bool)
    for number, topic in enumerate(topics[THING + 1 :], THING + 1):
        names = (iri.removeprefix(SCHEMA) for iri in schema.above(SCHEMA + topic.schema))
        found = [general[name] for name in names if name in general and general[name] > THING]
        above[number, found] = True
    kinship = np.full(above.shape, Kinship.UNRELATED, np.uint8)
    kinship[above.astype(int) @ above.T > 0] = Kinship.COUSIN
    kinship[above.T] = Kinship.BELOW
    kinship[above] = Kinship.ABOVE
    kinship[UNTOLD] = Kinship.UNTOLD
    kinship[:, THING] = Kinship.GENERAL
    np.fill_diagonal(kinship, Kinship.SAME)
    kinship[:, UNTOLD] = Kinship.UNTOLD
    return kinship
