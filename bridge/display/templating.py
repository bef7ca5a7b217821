"""HTML templates that escape everything that they are given."""

from functools import partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from .translation import Say, part_title, say_for_script


def templates_of(package: str, say: Say = say_for_script) -> Environment:
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["say"] = say
    environment.filters["part_title"] = partial(part_title, say=say)
    return environment
