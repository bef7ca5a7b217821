"""`kakehashi map`."""

import json
from collections.abc import Sequence

import click

from ..settings import Settings
from .outputs import guard_outputs
from .settings import judge_options, mapping_options, samples_option

_FORMATS = {"table": (), "jsonl": (".jsonl",), "sssom": (".tsv",), "ttl": (".ttl",)}


@click.command("map")
@click.argument("labels", metavar="LABEL...", nargs=-1)
@click.option("--batch", metavar="FILE", help="Read labels as JSON Lines, or - for standard input.")
@click.option("--context", default="", metavar="TEXT", help="The caption, or what the rows are.")
@click.option("--sibling", multiple=True, metavar="LABEL", help="Another heading. Repeatable.")
@click.option("--value", multiple=True, metavar="TEXT", help="A value in the column. Repeatable.")
@click.option("--class", "is_class", is_flag=True, help="Read the labels as names of classes.")
@click.option(
    "--top",
    type=click.IntRange(min=1),
    default=5,
    show_default=True,
    metavar="N",
    help="How many terms and synsets to give.",
)
@click.option(
    "-f",
    "--format",
    type=click.Choice(list(_FORMATS)),
    help="Default: by the extension of -o, else table.",
)
@click.option("-o", "--output", metavar="FILE", help="Write here, not to standard output.")
@samples_option
@judge_options
@mapping_options
def command(
    labels: Sequence[str],
    batch: str | None,
    context: str,
    sibling: Sequence[str],
    value: Sequence[str],
    is_class: bool,
    top: int,
    format: str | None,
    output: str | None,
    samples: bool,
    settings: Settings,
) -> None:
    """Rank the readings of English and Japanese labels, and say why."""
    from ..mapping import Mapper, Question
    from ..output.files import replacing
    from ..output.progress import progress

    if not labels and not batch:
        raise click.UsageError("give a label, such as 著者, or --batch FILE")
    is_sssom = format == "sssom" or (not format and (output or "").endswith(_FORMATS["sssom"]))
    guard_outputs(
        [] if is_sssom else [output],
        [batch],
        settings=settings,
        updates=output if is_sssom else None,
    )
    questions = [
        Question(label, context, sibling, value, "class" if is_class else "property")
        for label in labels
    ]
    if batch:
        from ..mapping.batch import read_questions

        questions += read_questions(batch)
    mapper = Mapper(settings)
    asked = progress(questions, "labels") if batch else questions
    mappings = mapper.map_each(asked, top=top)
    implied = (name for name, endings in _FORMATS.items() if (output or "").endswith(endings))
    match format or next(implied, "table"):
        case "ttl":
            from ..mapping.axioms.document import label_axioms
            from ..output.graphs import write

            write([(None, label_axioms(mappings, mapper))], output, "ttl")
            return
        case "jsonl":
            text = "".join(json.dumps(m.as_json(), ensure_ascii=False) + "\n" for m in mappings)
        case "sssom":
            from ..mapping.review.export import write_sssom
            from ..mapping.review.uses import LabelUse

            write_sssom(map(LabelUse, mappings), mapper.review, output, samples=samples)
            return
        case _:
            from ..display.summary import described

            text = "\n".join(described(mapping, mapper.lexicon) + "\n" for mapping in mappings)
    with replacing(output) as stream:
        stream.write(text.encode(errors="replace"))
