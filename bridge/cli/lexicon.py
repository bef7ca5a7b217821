"""`kakehashi lexicon`."""

from pathlib import Path

import click

from .outputs import guard_outputs
from .settings import lexicon_option

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.group("lexicon")
def command() -> None:
    """Show the lexicon's versions and credits, or build another."""


@command.command()
@lexicon_option
def info(lexicon: str | None) -> None:
    """Print the lexicon's versions, counts, licences and credits."""
    from ..lexicon import Lexicon

    opened = Lexicon.open(lexicon)
    click.echo(f"Lexicon {opened.version}, format {opened.header['format']}\n  {opened.path}")
    for source in opened.header["sources"].values():
        click.echo(
            "\n{title} {version}: {contents}\n  {credit}\n  {url}\n"
            "  {licence}: {licence_url}".format_map(source)
        )


@command.command()
@click.option("--edict", type=_FILE, required=True, help="EDICT or EDICT2, such as edict2.gz.")
@click.option(
    "--wordnet",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of WordNet 3.0's database, as in NLTK's data.",
)
@click.option("--wnja", type=_FILE, help="The Japanese WordNet's wn-data-jpn.tab.")
@click.option("--dcterms", type=_FILE, help="DCMI Metadata Terms, as RDF.")
@click.option("--schema", type=_FILE, help="Schema.org, as RDF.")
@click.option("-o", "--output", metavar="FILE", required=True, help="The lexicon to write.")
def build(
    edict: Path,
    wordnet: Path | None,
    wnja: Path | None,
    dcterms: Path | None,
    schema: Path | None,
    output: str,
) -> None:
    """Compile a lexicon from source files. The same files give the same bytes.

    To update EDICT, give only --edict: the rest is taken from the lexicon in use.
    """
    from ..lexicon.building import Sources, build

    guard_outputs([output], [edict, wnja, dcterms, schema])
    build(Sources(edict=edict, wordnet=wordnet, wnja=wnja, dcterms=dcterms, schema=schema), output)
    click.echo(f"Wrote {output}. Use it with --lexicon or KAKEHASHI_LEXICON.", err=True)
