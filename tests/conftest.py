import logging
import os
from importlib.resources import files
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from kakehashi.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of outside test files: real pages, gold labels and conformance suites."""
    folder = Path(os.environ.get("KAKEHASHI_SHARED", Path(__file__).parents[2] / "shared"))
    if not folder.is_dir():
        pytest.skip("needs the outside test files: set KAKEHASHI_SHARED to their folder")
    return folder


@pytest.fixture(scope="session")
def example():
    """The example page that the package ships. Its two queries lie beside it."""
    return Path(str(files("kakehashi.data") / "examples" / "page.xhtml"))


@pytest.fixture
def cli():
    """Run the command in this process. The result has `exit_code`, `stdout` and `stderr`."""

    def run(*arguments, stdin=None):
        return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)

    yield run
    logging.getLogger("kakehashi").handlers.clear()
