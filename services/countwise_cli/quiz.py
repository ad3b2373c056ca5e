"""`countwise quiz` and `countwise rule`."""

import sys
from pathlib import Path
from typing import Annotated, Literal, cast, get_args

import typer

from countwise_cli.examples import LevelOption, TopicOption
from countwise_cli.failures import reporting_bad_input
from countwise_cli.options import LanguageOption
from countwise_cli.reading import read_text
from countwise_shared.results import Kind
from countwise_shared.teaching import ExerciseType, ExportFormat, Item

_LETTERS = "ABCDEF"


def _any_of(name: str, choices: object) -> object:
    return typer.Option(name, help=f"Repeat for several of: {', '.join(get_args(choices))}.")


def quiz(
    nouns: Annotated[list[str] | None, typer.Argument(help="Left out: any nouns.")] = None,
    topic: TopicOption = None,
    level: LevelOption = None,
    text: Annotated[str | None, typer.Option(help="Cut the questions from this text.")] = None,
    file: Annotated[Path | None, typer.Option(help="Or from this plain text file.")] = None,
    types: Annotated[list[str] | None, _any_of("--type", ExerciseType)] = None,
    kinds: Annotated[list[str] | None, _any_of("--kind", Kind)] = None,
    exclude: Annotated[list[str] | None, typer.Option(help="A question's id.")] = None,
    count: int = 10,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same quiz.")] = None,
    file_format: Annotated[
        Literal["text", "json", ExportFormat], typer.Option("--format")
    ] = "text",
    title: str = "Countwise",
    output: Annotated[Path | None, typer.Option("--output", "-o", help="A file to write.")] = None,
    language: LanguageOption = "en",
) -> None:
    """Make a quiz from the example bank or from your own text."""
    if text is not None and file is not None:
        raise typer.BadParameter("Give --text or --file, not both.")
    if file_format == "qti" and output is None and sys.stdout.isatty():
        raise typer.BadParameter("QTI is a zip file, so name one: -o quiz.zip")
    with reporting_bad_input():
        import countwise

        made = countwise.exercises(
            nouns=nouns or (),
            topic=topic,
            text=read_text(file) if file else text,
            level=level,
            types=cast(list[ExerciseType], types or []),
            kinds=cast(list[Kind], kinds or []),
            exclude=exclude or (),
            count=count,
            seed=seed,
            language=language,
        )
        typer.echo(f"Seed: {made.seed}. {made.notice or ''}".strip(), err=True)
        if file_format == "json":
            content = made.model_dump_json().encode() + b"\n"
        elif file_format == "text":
            content = _as_text(made.items).encode()
        else:
            content = countwise.export(made.items, file_format, title=title, language=language)
        if output:
            output.write_bytes(content)
        else:
            typer.echo(content, nl=False)


def _as_text(items: list[Item]) -> str:
    questions, key = [], []
    for number, item in enumerate(items, 1):
        options = "   ".join(f"{a}) {b}" for a, b in zip(_LETTERS, item.options, strict=False))
        questions.append(f"{number:2}. {item.instruction}\n    {item.text}\n    {options}\n\n")
        key.append(
            f"{number:2}. {_LETTERS[item.answer]}) {item.solution}\n    {item.explanation}\n"
        )
    return "".join(questions + key)


def rule(
    kind: Kind,
    reason: Annotated[str | None, typer.Argument(help="An edit's or a question's reason.")] = None,
    language: LanguageOption = "en",
) -> None:
    """Show the short rule behind a kind of mistake."""
    import countwise

    found = countwise.rule(kind, reason, language=language)
    typer.echo(f"{found.title}\n{found.text}\n✗ {found.wrong}\n✓ {found.right}")
