"""What a release offered is still offered. Each folder here is named after a released commit."""

import dataclasses
import inspect
import json
import pkgutil
from pathlib import Path

import click
import pytest

from kakehashi.cli import main
from kakehashi.settings import Arguments

SURFACES = {
    file.parent.name: json.loads(file.read_text("utf-8"))
    for file in sorted(Path(__file__).parent.glob("*/surface.json"))
}


def released(kind):
    pairs = [pair for surface in SURFACES.values() for pair in surface[kind].items()]
    return pytest.mark.parametrize(("name", "offered"), pairs, ids=[name for name, _ in pairs])


@released("commands")
def test_a_command_keeps_its_flags_and_their_choices(name, offered):
    command = main
    for word in name.split():
        command = command.get_command(None, word)
    now = set()
    for each in command.params:
        now |= {*each.opts, *each.secondary_opts}
        if isinstance(each.type, click.Choice):
            now |= {f"{flag}={choice}" for flag in each.opts for choice in each.type.choices}
    assert set(offered) <= now


@released("names")
def test_a_name_is_still_there_and_takes_the_same_arguments(name, offered):
    owner, _, attribute = name.rpartition(".") if "." in name.partition(":")[2] else ("", "", "")
    if owner and offered is None:
        kind = pkgutil.resolve_name(owner)
        fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
        assert hasattr(kind, attribute) or attribute in {field.name for field in fields}
        return
    found = pkgutil.resolve_name(name)
    if offered is not None:
        signature = inspect.signature(found)
        positional = [each for each in offered if not each.startswith("*")]
        assert list(signature.parameters)[: len(positional)] == positional
        signature.bind(*positional, **{each[1:]: 0 for each in offered if each.startswith("*")})


@pytest.mark.parametrize("release", SURFACES)
def test_the_keyword_options_are_still_taken(release):
    assert set(SURFACES[release]["options"]) <= set(Arguments.__annotations__)
