"""One table's axiom never gives another table the term that it was denied."""

import json

import pytest
from rdflib import DCTERMS, RDFS, URIRef

from kakehashi import enrich, enrich_all
from kakehashi.extract.rdf.terms import JP
from kakehashi.mapping.review.export import as_sssom
from kakehashi.mapping.review.uses import label_uses
from kakehashi.review.sssom import NO_TERM, seal

PAGE = """<table><caption>蔵書</caption><tr><th>書名<th>著者<tr><td>こころ<td>夏目漱石</table>
<table><caption>品番表</caption><tr><th>QZX<th>著者<tr><td>A-1<td>0.25<tr><td>A-2<td>0.5</table>"""
HEAD = "subject_label\tsubject_category\tpredicate_id\tobject_id\tother\tvia\n"
DIRECT = URIRef(JP + "著者"), RDFS.subPropertyOf, DCTERMS.creator


def nothing(prompt):
    items = (json.loads(line) for line in prompt.split("\n") if line.startswith('{"id"'))
    return json.dumps({each["id"]: None for each in items})


def creators(result):
    return set(map(str, result.graph.objects(None, DCTERMS.creator)))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "ours.tsv"


def reviewed(file, *rows, **arguments):
    file.write_text(HEAD + "\n".join(rows), "utf-8")
    return enrich(PAGE.encode(), mappings=file, **arguments)


def test_the_judges_none_holds_and_so_does_its_row(file):
    judged = enrich(PAGE.encode(), judge=nothing)
    assert creators(judged) == {"夏目漱石"}
    file.write_text(as_sssom(label_uses(judged.document)), "utf-8")
    assert set(enrich(PAGE.encode(), mappings=file).graph) == set(judged.graph)


def test_the_judges_none_holds_in_a_later_document():
    both = enrich_all([each.encode() for each in PAGE.split("\n")], judge=nothing)
    assert DIRECT not in both.graph
    assert creators(both) == {"夏目漱石"}


def test_a_guess_of_no_term_that_a_person_confirmed_holds(file):
    sealed = seal("著者", "subPropertyOf", NO_TERM, None)
    row = f"著者\t品番表\trdfs:subPropertyOf\tsssom:NoTermFound\t{sealed}"
    assert creators(reviewed(file, row)) == {"夏目漱石"}


def test_only_reviewed_gives_nothing_to_a_table_without_a_row(file):
    row = "著者\t蔵書\trdfs:subPropertyOf\tdcterms:creator"
    assert creators(reviewed(file, row, only_reviewed=True)) == {"夏目漱石"}


def test_a_term_of_a_related_thing_is_not_also_the_rows(file):
    result = reviewed(file, "著者\t品番表\trdfs:subPropertyOf\tdcterms:creator\t\tschema:isPartOf")
    things = {str(each) for each in result.graph.subjects(DCTERMS.creator)}
    assert not any(each.endswith("table-2-row-1") for each in things)
    assert any(each.endswith("table-2-row-1-isPartOf") for each in things)


@pytest.mark.parametrize("arguments", [{}, {"judge": nothing}, {"only_reviewed": True}])
def test_a_persons_row_for_every_table_is_a_direct_axiom(file, arguments):
    row = "著者\t\trdfs:subPropertyOf\tdcterms:creator"
    assert DIRECT in reviewed(file, row, **arguments).graph
