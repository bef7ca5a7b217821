"""The options of the commands that map labels. A command gets them as one `settings`."""

import click

from ..settings import Settings
from .inputs import Command, bundled
from .reason import reasoning_options

lexicon_option = click.option(
    "--lexicon",
    metavar="FILE",
    help="A lexicon from `lexicon build`. Default: $KAKEHASHI_LEXICON, else the built-in one.",
)

_MAPPING = (
    click.option(
        "--to",
        metavar="dc,schema",
        multiple=True,
        help="The built-in vocabularies to map to. Default: both, or neither with --vocab.",
    ),
    click.option(
        "--vocab",
        metavar="FILE",
        multiple=True,
        help="Map to this RDFS or OWL vocabulary, Table Schema, JSON Schema, or CSV or workbook "
        "template.",
    ),
    click.option(
        "--mappings", metavar="FILE", multiple=True, help="Apply this reviewed SSSOM file."
    ),
    click.option(
        "--only-reviewed", is_flag=True, help="Assert nothing that --mappings does not say."
    ),
    lexicon_option,
    click.option(
        "--without", metavar="wnja", multiple=True, help="Leave the Japanese WordNet unused."
    ),
)
_ROWS = click.option(
    "--rows",
    metavar="[WHICH=]CLASS",
    multiple=True,
    help="Say what a table's rows are, such as Book or 2=schema:Person. Repeatable.",
)
_VALUES = click.option(
    "--values",
    metavar="COLUMN=SCHEME",
    multiple=True,
    help="Reconcile a column, named by its heading or its term, against a scheme. Repeatable.",
)
samples_option = click.option(
    "--samples", is_flag=True, help="Put a few of each label's values in the SSSOM file."
)
sssom_option = click.option(
    "--sssom", metavar="FILE", help="Also write the readings as SSSOM, for --mappings."
)
_JUDGE = (
    click.option(
        "--judge",
        metavar="URL",
        help="Send what is doubtful to the language model at this OpenAI-compatible URL. "
        "Its key is $KAKEHASHI_JUDGE_KEY.",
    ),
    click.option("--judge-model", metavar="NAME", help="The model to ask there."),
    click.option(
        "--judge-timeout",
        type=float,
        default=Settings.judge_timeout,
        show_default=True,
        metavar="SECONDS",
        help="How long to wait for one answer.",
    ),
)


def judge_options(command: Command) -> Command:
    """Add the options that name a judge. They join the command's `settings`, if it has those."""
    for option in reversed(_JUDGE):
        command = option(command)
    return command


def mapping_options(command: Command) -> Command:
    """Add the options that say how to map."""
    return bundled(command, _MAPPING, "settings", Settings)


def document_options(command: Command) -> Command:
    """Add the options that say how to map the tables of documents."""
    return bundled(command, (*_MAPPING, _ROWS, _VALUES), "settings", Settings)


def settings_options(command: Command) -> Command:
    """Add the options that say how to map and how to reason."""
    decorated: Command = reasoning_options(document_options(command))
    return decorated
