import pytest

from kakehashi.extract import extract
from kakehashi.extract.values.typed_columns import AmbiguousError, typed_column


@pytest.mark.parametrize(
    ("texts", "forms", "datatype"),
    [
        ("1,200|3万5千|１２|▲5|1億2,000万|1.5万|-", "1200|35000|12|-5|120000000|15000", "integer"),
        ("5200|x|3100", "5200|3100", "integer"),
        ("12,50|1.200|3,99", "12.50|1200|3.99", "decimal"),
        ("2.50|3", "2.50|3", "decimal"),
        ("2002年4月1日|平成元年1月8日|1 April 2002", "2002-04-01|1989-01-08|2002-04-01", "date"),
        ("Apr. 1, 2002|2002/4/2|H14.4.3", "2002-04-01|2002-04-02|2002-04-03", "date"),
        ("25/12/2002|03/04/2005", "2002-12-25|2005-04-03", "date"),
        ("平成14年|2003|平成十六年", "2002|2003|2004", "gYear"),
        ("2002-04-01 9:30", "2002-04-01T09:30:00", "dateTime"),
    ],
)
def test_a_column_that_reads_one_way_is_typed(texts, forms, datatype):
    literals = typed_column("x", texts.split("|")).values()
    assert [literal.value for literal in literals] == forms.split("|")
    assert {literal.datatype.value.partition("#")[2] for literal in literals} == {datatype}


@pytest.mark.parametrize("texts", ["007|12", "1|two", "2002-02-30", "10³", "①", "千", "12E3"])
def test_any_other_column_stays_text(texts):
    assert typed_column("x", texts.split("|")) == {}


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [("1.234", "1.234"), ("€25.50|-€3", "25.50|-3"), ("€5|£5", ""), ("5%", ""), ("3万円", "")],
)
def test_a_workbooks_numbers_are_typed_unless_their_units_differ(texts, numbers):
    literals = typed_column("x", texts.split("|"), is_numeric=True).values()
    assert "|".join(each.value for each in literals) == numbers


@pytest.mark.parametrize("label", ["ISBN", "Item code", "郵便番号", "会員ID"])
def test_an_identifier_is_no_number(label):
    assert typed_column(label, ["4405096635"]) == {}


@pytest.mark.parametrize("text", ["60,00", "1.234", "03/04/05", "03/04/2005"])
def test_an_ambiguous_column_stays_text_with_a_warning(text):
    with pytest.raises(AmbiguousError):
        typed_column("x", [text])
    found = extract(f"<table><tr><th>X<td>{text}</table>".encode(), typed=True)
    assert str(found.triples[0][2]) == f'"{text}"'
    assert text in found.warnings[0]
