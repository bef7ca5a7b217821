from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from kakehashi import Mapping, Question, Reading, map_labels
from kakehashi.drawing.picture import Picture
from kakehashi.drawing.wording import clipped


def term(name, link="subPropertyOf"):
    return Reading(f"https://example.org/{name}", f"ex:{name}", 0.9, link)


def test_a_japanese_word_goes_through_its_glosses_and_its_synset_to_its_terms():
    picture = Picture.of(map_labels("著者")[0])
    label, glosses, sense = (box.step for box in picture.trunk)
    assert label.text == "著者"
    assert "author" in glosses.text
    assert (sense.text, sense.note.split()[:2]) == ("writer, author", ["↑", "communicator"])
    assert [box.text for box in picture.terms] == ["dcterms:creator", "schema:author"]


def test_a_compound_goes_through_its_head():
    assert [box.text for box in Picture.of(map_labels("書籍コード")[0]).trunk[:2]] == [
        "書籍コード",
        "コード",
    ]


def test_an_english_word_is_not_glossed_as_itself():
    assert [box.step.sort for box in Picture.of(map_labels("Author")[0]).trunk] == [
        "label",
        "sense",
    ]


def test_only_an_asserted_term_is_drawn_firmly_and_an_alternative_is_not_drawn():
    terms = (term("a"), term("b", "relation"), term("c", "none"))
    boxes = Picture.of(Mapping(Question("x"), terms)).terms
    assert [(box.text, box.step.is_firm) for box in boxes] == [("ex:a", True), ("ex:b", False)]


def test_an_unmapped_label_leads_to_no_term():
    assert Picture.of(Mapping(Question("x"))).description == "x: no term"


@given(st.lists(st.text("abc書", min_size=1, max_size=50), max_size=5))
def test_boxes_stay_in_the_picture_and_off_each_other(names):
    picture = Picture.of(Mapping(Question("x"), tuple(map(term, names))))
    boxes = picture.trunk + picture.terms
    for place, box in enumerate(boxes):
        assert box.width / 2 <= box.x <= picture.width - box.width / 2
        assert box.bottom <= picture.height
        for other in boxes[place + 1 :]:
            assert other.y >= box.bottom or abs(other.x - box.x) >= box.width


@given(st.text("ab 書籍"), st.integers(1, 20))
def test_clipped_text_fits_and_is_whole_if_it_can_be(text, columns):
    assert wcswidth(clipped(text, columns)) <= columns
    assert (clipped(text, columns) == text) == (wcswidth(text) <= columns)
