from xml.parsers import expat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kakehashi.extract.rdf.names import label_iri, local_name
from kakehashi.extract.rdf.terms import abbreviate


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("Release  Date[1]", "wn:release_date"),
        ("Price*", "wn:price"),
        ("Area[注 1]", "wn:area"),
        ("【氏　名】※1", "jp:氏名"),
        ("品名・型番", "jp:品名_型番"),
        ("山﨑", "jp:山_uFA11_"),
        ("C++", "wn:c_u002B__u002B_"),
        ("人口 / 男", "jp:人口_男"),
    ],
)
def test_a_label_has_one_name(label, name):
    assert abbreviate(label_iri(label).value) == name


@given(st.text())
def test_every_name_is_an_xml_name(label):
    expat.ParserCreate().Parse(f"<{local_name(label) or '_'}/>", True)
    label_iri(label, "class")
