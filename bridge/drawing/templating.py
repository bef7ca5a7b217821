"""HTML templates that escape everything that they are given."""

from functools import partial

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from .translation import Say, part_title, say_for_script


def templates_of(package: str, say: Say = say_for_script) -> Environment:
    """A package's own templates, and those that all our pages share."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(__package__)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["say"] = say
    environment.filters["part_title"] = partial(part_title, say=say)
    return environment
