import pytest

from kakehashi import InputError, map_labels

ROWS = "subject_label\tpredicate_id\tobject_id\nKeeper\tskos:exactMatch\tex:keeper\n"


def accepted(file):
    return map_labels("Keeper", mappings=file)[0].terms[0].iri


@pytest.mark.parametrize(
    "header",
    [
        '# curie_map: {ex: "http://example.org/"}\n',
        "#curie_map:\n#  ex: http://example.org/ # ours\n#license: x\n",
        "# Checked in May: ask [Ann first\n# curie_map:\n#   ex: 'http://example.org/'\n# Done\n",
        '"# curie_map: {ex: ""http://example.org/""}"\t\t\n',
    ],
)
def test_the_prefixes_may_be_in_any_style_of_yaml(tmp_path, header):
    (file := tmp_path / "ours.tsv").write_text(header + ROWS)
    assert accepted(file) == "http://example.org/keeper"


def test_the_metadata_may_lie_beside_the_table(tmp_path):
    (file := tmp_path / "ours.sssom.tsv").write_text(ROWS)
    (tmp_path / "ours.sssom.yml").write_text("curie_map:\n  ex: http://example.org/\n")
    assert accepted(file) == "http://example.org/keeper"


def test_broken_yaml_is_named_as_such(tmp_path):
    (file := tmp_path / "ours.tsv").write_text("# license: x\n# curie_map: {ex: [}\n" + ROWS)
    with pytest.raises(InputError, match=r"ours\.tsv:2: the metadata is not valid YAML"):
        accepted(file)
