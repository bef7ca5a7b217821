"""LinkData.org's form of table, in which many Japanese towns publish. Each row names its role."""

import re
from dataclasses import replace

from ..sheet import Sheet
from .bodies import Region, read_region
from .headers import Header
from .signs import has_digit

LINKDATA_HEADER = "#property"
_UNDER_HEADER = ("#object_type_xsd", "#property_context")
_LONGEST_PREAMBLE = 30
_SAMPLE = 50


def linkdata_region(sheet: Sheet) -> Region | None:
    """The table, if the sheet is in that form. Its first column has each row's id, or its name."""
    firsts = sheet.columns[0][:_LONGEST_PREAMBLE]
    if LINKDATA_HEADER not in firsts or sheet.width < 2:
        return None
    top = firsts.index(LINKDATA_HEADER)
    notes = [index for index, text in enumerate(firsts) if text in _UNDER_HEADER]
    keys = sheet.columns[0][max(top, *notes, 0) + 1 :][:_SAMPLE]
    # A property may be a whole IRI. With no heading, the first column names the rows.
    headings = [re.sub(r"^https?://\S*[#/](?=\w)", "", text) for text in sheet.texts(top)]
    headings[0] *= all(has_digit(each) or each.isascii() for each in keys)
    pairs = zip(sheet.columns, headings, strict=True)
    sheet = replace(sheet, columns=[[*texts[:top], own, *texts[top + 1 :]] for texts, own in pairs])
    region = read_region(sheet, Header(range(top, top + 1)))
    region.roles |= dict.fromkeys([*range(top), *notes], "note")
    return region
