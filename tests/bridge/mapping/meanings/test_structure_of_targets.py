from kakehashi.mapping.meanings.structure import TargetStructure


def structure(*names):
    return TargetStructure([name.split() for name in names], [()] * len(names))


def test_a_source_may_leave_out_the_group_or_the_word_for_the_thing_itself():
    found = structure("funding body name", "funding body city", "funding body id", "amount")
    assert found.shorthands == [["funding body", "name"], ["city"], ["id"], []]
    assert found.sizes.tolist() == [3, 3, 3, 0]


def test_only_an_ending_that_many_fields_have_may_be_left_out():
    names = [f"{thing} source value" for thing in ("race", "sex", "unit", "route")]
    assert structure(*names).shorthands[0] == ["race"]
    assert structure(*names[:2]).shorthands[0] == []


def test_a_key_of_another_group_is_foreign():
    found = structure("visit id", "visit date", "visit person id", "person id", "person name")
    assert found.is_foreign_key.tolist() == [False, False, True, False, False]
