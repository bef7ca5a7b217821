"""Telling a layout from an RDF vocabulary, and which kind of layout it is."""

import json
from collections.abc import Mapping
from decimal import Decimal

from ..extract.errors import InputError
from ..extract.sources.formats import extension
from ..extract.sources.loading import load
from ..extract.sources.textfiles import read_text
from .json_schema import is_json_schema, read_json_schema
from .model import Layout
from .table_schema import is_table_schema, read_table_schema

_TEMPLATES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".xltx", ".xls", ".ods")
_SCHEMAS = (".json", ".yaml", ".yml")


def read_layout(name: str) -> Layout | None:
    """The layout in a file, or None if the file must be RDF."""
    suffix = extension(name.partition("?")[0] if "://" in name else name)
    if suffix in _TEMPLATES:
        from .templates import read_template

        return read_template(load(name))
    if suffix not in _SCHEMAS:
        return None
    try:
        document = _parsed(name, read_text(name), is_json=suffix == ".json")
    except RecursionError:
        raise InputError(name, "it is nested too deeply") from None
    if isinstance(document, Mapping):
        if is_table_schema(document):
            return read_table_schema(name, document)
        if is_json_schema(document):
            return read_json_schema(name, document)
    nodes = document if isinstance(document, list) else [document]
    if any(str(key).startswith("@") for each in nodes if isinstance(each, dict) for key in each):
        return None
    raise InputError(name, "no layout: a Table Schema has fields, and a JSON Schema has properties")


def _parsed(name: str, text: str, *, is_json: bool) -> object:
    if not is_json:
        import yaml

        try:
            # By way of JSON, so that dates are text, and an alias cannot multiply without end.
            if any(isinstance(each, yaml.AliasEvent) for each in yaml.parse(text)):
                raise InputError(name, "aliases in YAML are not supported: write them out")
            text = json.dumps(yaml.safe_load(text), default=str)
        except (yaml.YAMLError, ValueError, TypeError) as error:
            raise InputError(name, f"not valid YAML: {' '.join(str(error).split())}") from None
    try:
        return json.loads(text, parse_float=Decimal, parse_constant=str)
    except json.JSONDecodeError as error:
        raise InputError(name, f"not valid JSON: {error.msg}", error.lineno, error.colno) from None
    except ValueError:
        raise InputError(name, "a number in it has too many digits") from None
