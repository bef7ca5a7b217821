"""An input as it is offered to each reader in turn."""

import re
from dataclasses import dataclass
from functools import cached_property

from ..model import Extraction
from ..options import Options
from ..sources.decoding import Decoded, decode
from ..sources.formats import (
    RDF_FORMATS,
    WORKBOOK_FORMATS,
    declared_format,
    is_linked_data,
    sniffed_format,
)
from ..sources.owl_syntaxes import owl_format
from ..sources.source import Source

_HTML = re.compile(r"\s*<(?:!doctype html|html|table)[\s>]", re.IGNORECASE)


@dataclass(frozen=True)
class Offer:
    """A source, with what can be told of its format. Each is worked out on demand."""

    source: Source
    options: Options

    @cached_property
    def declared(self) -> str | None:
        """The format that the user, the media type or the name gives."""
        return self.options.input_format or declared_format(self.source)

    @cached_property
    def decoded(self) -> Decoded:
        source = self.source
        is_markup = self.declared in (None, "html", "xml") or (
            self.declared in WORKBOOK_FORMATS and b"<" in source.data[:9]
        )
        return decode(source.data, source.charset, forced=self.options.encoding, markup=is_markup)

    @cached_property
    def format(self) -> str:
        """The format of a text: the declared one, unless its content shows another."""
        if self.declared in RDF_FORMATS:
            return self.declared
        text = self.decoded.text
        is_json = self.declared == "json" and not self.options.input_format
        # Many an "export.csv" or "export.xls" is a page.
        is_page = not self.options.input_format and _HTML.match(text)
        if self.declared is None or self.declared in WORKBOOK_FORMATS or is_page:
            sniffed = sniffed_format(text)
            if sniffed != "jsonld":
                return sniffed
        elif not is_json:
            return self.declared
        return "jsonld" if is_linked_data(text) else "json"

    @cached_property
    def owl_format(self) -> str | None:
        """Which of OWL's own syntaxes it is in, if any."""
        if self.declared not in (None, "xml"):
            return None
        return owl_format(decode(self.source.data[:65536], self.source.charset).text)

    def extraction(self, warning: str | None = None) -> Extraction:
        """An empty result for a reader to fill, with the warning of its decoding, if any."""
        found = Extraction(self.source.name, self.source.iri(self.options.base))
        if warning:
            found.warn(warning)
        return found
