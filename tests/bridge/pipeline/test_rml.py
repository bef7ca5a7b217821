import csv
import re
from pathlib import Path
from urllib.parse import quote

import pytest
import rdflib

import kakehashi
from kakehashi.extract.options import Options
from kakehashi.output.rml import write_rml
from kakehashi.pipeline.rml import rml_of

RR = rdflib.Namespace("http://www.w3.org/ns/r2rml#")
RML = rdflib.Namespace("http://semweb.mmlab.be/ns/rml#")
BOOKS = '''ID,書名,著者,著者の生年,出版年,"Note ""{q}"""
b1,学問のすゝめ,福沢諭吉,1835,1872,"say ""hi"" \\ x"
b 2,西国立志編,中村正直,,1871,
b3,舞姫,,,1890,y
'''


def made(folder, text, name="books.csv", **options):
    (folder / name).write_text(text, "utf-8")
    result = kakehashi.enrich(folder / name, **options)
    part = rml_of(result.document, result.mapper, Options(**options))
    write_rml([part], folder / "rml.ttl")
    return result, part, rdflib.Graph().parse(folder / "rml.ttl")


def run(rml):
    """As much of an engine as these mappings need. benchmarks/rml.py runs a real one."""

    def term(node, row):
        if parent := rml.value(node, RR.parentTriplesMap):
            joined = (rml.value(each, RR.child) for each in rml.objects(node, RR.joinCondition))
            return all(row[str(c)] for c in joined) and term(rml.value(parent, RR.subjectMap), row)
        if frame := rml.value(node, RR.template):
            return rdflib.URIRef(re.sub("{(.*?)}", lambda name: quote(row[name[1]]), frame))
        if column := rml.value(node, RML.reference):
            datatype, text = rml.value(node, RR.datatype), row[str(column)]
            return text and rdflib.Literal(text, datatype=datatype)
        return rml.value(node, RR.constant)

    for each, pairs in rml.subject_objects(RR.predicateObjectMap):
        source = Path(rml.value(rml.value(each, RML.logicalSource), RML.source))
        for row in csv.DictReader(source.read_text("utf-8").splitlines()):
            subject = term(rml.value(each, RR.subjectMap), row)
            if value := term(rml.value(pairs, RR.objectMap), row):
                yield from ((subject, p, value) for p in rml.objects(pairs, RR.predicate))


@pytest.mark.parametrize("typed", [False, True])
def test_the_rml_makes_our_triples_about_the_rows(tmp_path, typed):
    result, part, rml = made(tmp_path, BOOKS, key="ID", typed=typed)
    assert set(run(rml)) == {each for each in result.graph if "-key-" in each[0]}
    assert (None, RR.joinCondition, None) in rml
    assert not part.omissions


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        (BOOKS, {"split": "著者=沢"}, "著者 is left out"),
        (BOOKS.replace("舞姫", " 舞姫"), {}, "1 cell(s) of 書名 will differ"),
        (BOOKS.replace("b3", "b1"), {}, "2 row(s) cannot be named by position"),
        (BOOKS.replace("b3", "三"), {}, "may percent-encode"),
        (BOOKS.replace("ID", "No"), {}, "--key does not name its rows"),
        ("蔵書目録\n\n" + BOOKS, {}, "its header is not the first line"),
        ("<title>A page</title>", {"name": "a.html"}, "it is no local CSV file"),
    ],
)
def test_what_rml_cannot_express_is_said(tmp_path, text, options, said):
    _, part, _ = made(tmp_path, text, key="ID", **options)
    assert [said in each for each in part.omissions] == [True]
    assert said in (tmp_path / "rml.ttl").read_text("utf-8")
