import pytest

import kakehashi


@pytest.mark.parametrize("base", [None, "https://example.org/"])
def test_two_sources_with_the_same_bytes_share_no_subject(base):
    results = kakehashi.enrich_all([b"Title,Author\nEmma,Jane Austen\n"] * 2, base=base)
    assert len({each.extraction.tables[0].subjects[0] for each in results}) == 2
