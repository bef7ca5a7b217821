"""The manual's examples, run as a reader would type them.

The blocks of one page run in order, in a folder with the example files. A block with a title is a
file to write. In a `console` block, "..." stands for any text or lines, and output may be left out.
"""

import doctest
import inspect
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote

import click
import pytest

import kakehashi
from kakehashi.cli import COMMANDS, main
from kakehashi.extract import extract

ROOT = Path(__file__).parents[1]
PAGES = sorted(
    [
        *ROOT.glob("README*.md"),
        *ROOT.glob("docs/**/*.md"),
        ROOT / "CHANGELOG.md",
        ROOT / "CONTRIBUTING.md",
    ]
)
BLOCK = re.compile(r'(?ms)^```(\w*)(?: title="(.+?)")?\n(.*?)^```$')
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def named(pages):
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


def pattern(line):
    return "(.*\n)*?" if line == "..." else re.escape(line).replace(r"\.\.\.", ".*") + " *\n"


def run_console(block):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, shown in re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block):
        done = subprocess.run(
            ["bash", "-c", command], env=os.environ | {"PATH": path}, capture_output=True, text=True
        )
        assert done.returncode == 0, f"{command}\n{done.stderr}"
        lines = map(pattern, shown.splitlines())
        assert not shown or re.fullmatch("".join(lines), done.stdout), f"{command}\n{done.stdout}"


@pytest.mark.skipif(not shutil.which("bash"), reason="the examples are for a POSIX shell")
@named([page for page in PAGES if re.search("```(console|pycon)", page.read_text("utf-8"))])
def test_the_examples_give_what_the_page_shows(page, example, tmp_path, monkeypatch):
    shutil.copytree(example.parent, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, title, block in BLOCK.findall(page.read_text("utf-8")):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(block, "utf-8")
        elif language == "console":
            run_console(block)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs


def test_the_docstrings_examples_hold():
    found = pkgutil.walk_packages(kakehashi.__path__, "kakehashi.")
    modules = {"kakehashi.extract", "kakehashi.extract.rdf.names", *(each.name for each in found)}
    sources = (sys.modules.get(name) or import_module(name) for name in sorted(modules))
    results = [doctest.testmod(module, optionflags=FLAGS) for module in sources]
    assert sum(result.attempted for result in results) > 5
    assert not any(result.failed for result in results)


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    """The ids that GitHub gives a page's headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / unquote(path)).resolve() if path else page, unquote(anchor)


@named(PAGES)
def test_every_link_leads_to_a_file_and_its_heading(page):
    assert [
        f"{target.name}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ] == []


@named([ROOT / "README.md", ROOT / "README.ja.md"])
def test_the_readme_leads_to_every_page(page):
    reached = {target for target, _ in links(page)}
    assert [each.name for each in PAGES if each != page and each not in reached] == []


def test_the_reference_has_every_command_option_and_public_name():
    commands = [main.get_command(None, name) for name in COMMANDS]
    commands += [
        sub for each in commands if isinstance(each, click.Group) for sub in each.commands.values()
    ]
    options = {
        max(p.opts, key=len) for each in commands for p in each.params if p.opts[0][0] == "-"
    }
    text = (ROOT / "docs" / "reference" / "commands.md").read_text("utf-8")
    assert [
        word for word in sorted({*COMMANDS, *options}) if not re.search(rf"{word}\b", text)
    ] == []
    text = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in kakehashi.__all__ if name not in text] == []


PUBLIC = [
    *filter(inspect.isfunction, (getattr(kakehashi, name) for name in kakehashi.__all__)),
    extract,
    kakehashi.Store,
    *(getattr(kakehashi.Store, name) for name in ("index", "search", "query", "export")),
]


@pytest.mark.parametrize("function", PUBLIC, ids=lambda each: each.__qualname__)
def test_a_public_function_documents_each_of_its_arguments(function):
    section = inspect.getdoc(function).partition("\nArgs:\n")[2].partition("\n\n")[0]
    arguments = [name for name in inspect.signature(function).parameters if name != "self"]
    assert re.findall(r"(?m)^    \**(\w+): ", section) == arguments
