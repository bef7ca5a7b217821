import pytest

from kakehashi.extract.sources.decoding import decode


@pytest.mark.parametrize(
    "text", ["書名,著者\n門,漱石", "吾輩は猫である", "品名,ﾒｰｶｰ\n茶,見本", "門,“gate” or “door”"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp932", "euc_jp", "iso2022_jp_ext"])
def test_undeclared_japanese_is_detected(text, encoding):
    decoded = decode(text.encode(encoding))
    assert (decoded.text, decoded.warning) == (text, None)


@pytest.mark.parametrize("text", ["don’t", "Müller, José", "naïve café – £5", "“Ålesund”"])
def test_undeclared_western_text_is_not_taken_for_japanese(text):
    assert decode(text.encode("cp1252"), markup=False).text == text


@pytest.mark.parametrize("start", ["", "\ufeff"])
@pytest.mark.parametrize("markup", [True, False])
def test_valid_utf_8_is_read_as_such_without_a_warning(start, markup):
    decoded = decode(f"{start}Renée,図書館".encode(), markup=markup)
    assert decoded.text.endswith("Renée,図書館")
    assert decoded.warning is None


def test_vendor_characters_work_in_every_japanese_encoding():
    assert decode(b"\xad\xa1\xfc\xe2\xa1\xc1", "euc-jp").text == "①髙～"
    assert decode(b"\x1b$B-!|b!A\x1b(B", "iso-2022-jp").text == "①髙～"
    assert decode("①髙～".encode("cp932"), "x-sjis").text == "①髙～"


def test_the_mark_beats_the_header_which_beats_the_declaration():
    page = '<meta charset="koi8-r">é'
    assert decode(page.encode("utf-8-sig"), "latin1").text == page
    assert decode(page.encode("cp1252"), "latin1").text == page
    assert decode(page.encode("cp1252")).encoding == "koi8-r"


@pytest.mark.parametrize("encoding", ["utf-8", "shift_jis", "euc-jp"])
def test_a_bad_byte_costs_one_character_and_a_warning(encoding):
    decoded = decode("<p>猫である\n".encode(encoding) + b"\xe3<p>end", encoding)
    assert decoded.text == "<p>猫である\n\ufffd<p>end"
    assert "line 2" in decoded.warning


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        ('<meta charset="utf-8">図書館のお知らせ'.encode("cp932"), "cp932"),
        ('<meta charset="shift_jis">図書館のお知らせ'.encode(), "utf-8"),
        ('<meta charset="iso-8859-1">図書館のお知らせ'.encode(), "utf-8"),
        ("図書館のお知らせ".encode() + b"\xe3!", "utf-8"),
        ("図書館のお知らせ".encode("utf-32"), "utf-32"),
        ("図書館のお知らせ".encode("utf-16le"), "utf-16le"),
    ],
)
def test_what_detection_misreads_gets_a_warning_whose_advice_works(data, encoding):
    assert "--encoding" in decode(data).warning
    assert "図書館のお知らせ" in decode(data, forced=encoding).text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("名称,地址\n图书馆,北京市海淀区", "gbk"),
        ("名稱,地址\n圖書館,臺北市中正區", "big5"),
        ("이름,주소\n도서관,서울특별시 종로구", "euc-kr"),
    ],
)
def test_a_chinese_or_korean_csv_gets_a_warning_whose_advice_works(text, encoding):
    assert "--encoding" in decode(text.encode(encoding), markup=False).warning
    assert decode(text.encode(encoding), forced=encoding, markup=False).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_a_meta_tag_in_a_cell_declares_nothing(encoding):
    text = '名前,HTML\n図書館のお知らせ,<META charset="iso-8859-1">'
    decoded = decode(text.encode(encoding), markup=False)
    assert (decoded.text, decoded.warning) == (text, None)
