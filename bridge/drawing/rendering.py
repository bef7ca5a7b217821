"""The templates, which escape everything that they are given."""

from functools import cache

from jinja2 import Environment

from ..extract.rdf.names import language
from ..extract.rdf.terms import term_name
from .picture import Picture
from .templating import templates_of
from .wording import clipped, counted, linked, percent, short_name


def render(package: str, template: str, **context: object) -> str:
    return _environment(package).get_template(template).render(context)


@cache
def _environment(package: str) -> Environment:
    environment = templates_of(package)
    filters = (clipped, counted, language, linked, percent, short_name, term_name)
    environment.filters |= {each.__name__: each for each in filters} | {"picture": Picture.of}
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment
