"""Tables in which a heading fits two fields, and only its values or its siblings tell which."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace

from kakehashi.mapping.model import Question, TableQuestion

from .drawn_tables import LabelledTable, Trial
from .drawn_vocabularies import in_several_forms, of_another_party, term_of
from .invented_targets import InventedField, InventedTarget, plain

_FORM = re.compile(r"(?i)[ _]*(\bid|_id|\bno|number|code|#|name|コード|番号|名称?)$")
_CODES = (("K-104", "K-377"), ("40213", "40877"), ("AB12", "CX07"), ("00231", "00870"))
_NAMES = (("North Star", "Blue Fern"), ("Acme Ltd", "Northwind Inc."), ("Ann Baker", "Tom Reed"))
_TABLES = 2


def draw_contrasts(target: InventedTarget, chance: random.Random) -> Trial:
    """A target with codes beside names and with another party, and some tables for it."""
    names: dict[InventedField, str] = {}
    choices = [list(_forms(each, target, names, chance)) for each in target.fields]
    party = [f for f in of_another_party(target, chance) if plain(f.name) not in target.spellings]
    names |= {each: each.name for each in party}
    is_defined = chance.random() < 0.6
    terms = {
        field: term_of(name, told, is_titled=False, is_typed=False)
        for field, name in names.items()
        for told in [replace(field, definition=field.definition * is_defined)]
    }
    tables = []
    for _ in range(_TABLES):
        fields = [chance.choice(each) for each in choices if each and chance.random() < 0.5]
        taken = {each.name[:3] for each in party}
        fields += (each for each in party if chance.random() < 0.3)
        fields += (f for f in of_another_party(target, chance) if f.name[:3] not in taken)
        asked, answers = [], []
        for field in fields:
            heading = chance.choice(field.headings).partition(" + ")[0]
            right = frozenset([terms[field].iri] if field in terms else [])
            if right and plain(heading) != plain(names[field]) and chance.random() < 0.08:
                # A column that is spelt as the field leaves none for its near synonym.
                asked.append(Question(names[field].replace(".", "_"), values=field.values))
                answers.append(right)
                right = frozenset()
            asked.append(Question(heading, values=field.values))
            answers.append(right)
        tables.append(LabelledTable(TableQuestion(asked), answers))
    return list({each.iri: each for each in terms.values()}.values()), tables


def _forms(
    field: InventedField,
    target: InventedTarget,
    names: dict[InventedField, str],
    chance: random.Random,
) -> Iterator[InventedField]:
    """A field and its code or its name, under the same headings. They are added to `names`."""
    name, siblings = in_several_forms(field, chance)
    siblings = [each for each in siblings if plain(each.name) not in target.spellings]
    bare = [short for each in field.headings if (short := _FORM.sub("", each))]
    if not (bare and siblings) or chance.random() < 0.3:
        names[field] = field.name
        yield from [field] * bool(field.headings)
        return
    is_code = any(map(str.isdigit, "".join(field.values)))
    own = replace(field, headings=bare)
    names[own] = name
    yield own
    for each in siblings:
        holds_codes = any(map(str.isdigit, "".join(each.values)))
        values = chance.choice(_CODES if holds_codes else _NAMES)
        other = replace(each, headings=bare, values=values)
        names[other] = other.name
        if holds_codes != is_code and (holds_codes or _FORM.search(each.name)):
            yield other
