import pytest

from kakehashi.extract.decoding import decode


@pytest.mark.parametrize(
    "text", ["書名,著者\n門,漱石", "吾輩は猫である", "品名,ﾒｰｶｰ\n茶,見本", "門,“gate” or “door”"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp932", "euc_jp", "iso2022_jp_ext"])
def test_undeclared_japanese_is_detected(text, encoding):
    decoded = decode(text.encode(encoding))
    assert (decoded.text, decoded.warning) == (text, None)


@pytest.mark.parametrize("text", ["don’t", "Müller, José", "naïve café – £5", "“Ålesund”"])
def test_undeclared_western_text_is_not_taken_for_japanese(text):
    assert decode(text.encode("cp1252")).text == text


def test_vendor_characters_work_in_every_japanese_encoding():
    assert decode(b"\xad\xa1\xfc\xe2\xa1\xc1", "euc-jp").text == "①髙～"
    assert decode(b"\x1b$B-!|b!A\x1b(B", "iso-2022-jp").text == "①髙～"
    assert decode("①髙～".encode("cp932"), "x-sjis").text == "①髙～"


def test_the_mark_beats_the_header_which_beats_the_declaration():
    page = '<meta charset="koi8-r">é'
    assert decode(page.encode("utf-8-sig"), "latin1").text == page
    assert decode(page.encode("cp1252"), "latin1").text == page
    assert decode(page.encode("cp1252")).encoding == "koi8-r"


def test_a_stale_declaration_gives_way_with_a_warning():
    page = '<meta charset="utf-8">図書館のお知らせ'
    decoded = decode(page.encode("cp932"))
    assert decoded.text == page
    assert "shift_jis" in decoded.warning


@pytest.mark.parametrize("encoding", ["utf-8", "shift_jis", "euc-jp"])
def test_a_bad_byte_costs_one_character_and_a_warning(encoding):
    decoded = decode("<p>猫である\n".encode(encoding) + b"\xe3<p>end", encoding)
    assert decoded.text == "<p>猫である\n\ufffd<p>end"
    assert "line 2" in decoded.warning
