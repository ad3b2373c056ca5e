"""`countwise correct`."""

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from more_itertools import consume

from countwise_cli.failures import reporting_bad_input
from countwise_cli.options import LanguageOption, VarietyOption
from countwise_cli.reading import read_text
from countwise_shared import limits
from countwise_shared.results import DEFAULT_METHOD, DEFAULT_THETA, Method

if TYPE_CHECKING:
    from countwise_shared.results import Correction

# Those that can't be read are here to get a message that names the cause.
DOCUMENT_SUFFIXES = {".docx", ".zip", ".doc", ".odt", ".pages", ".pdf", ".rtf"}

type Report = Callable[[Iterable[str]], Iterator["Correction"]]


def correct(
    text: Annotated[str | None, typer.Argument(help="Left out, standard input is read.")] = None,
    file: Annotated[
        Path | None, typer.Option(help="A text file, a .docx or a zip of essays.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Save a marked copy of --file here.")
    ] = None,
    lines: Annotated[
        bool, typer.Option("--lines", help="Print one result for each line, and nothing else.")
    ] = False,
    json: Annotated[bool, typer.Option("--json", help="Print the edits as JSON.")] = False,
    method: Method = DEFAULT_METHOD,
    theta: Annotated[float, typer.Option(help="The staged method's threshold.")] = DEFAULT_THETA,
    variety: VarietyOption = "any",
    language: LanguageOption = "en",
) -> None:
    """Correct a text. The text goes to standard output and the reasons to standard error."""
    if text is not None and file is not None:
        raise typer.BadParameter("Give a text or --file, not both.")
    if text is None and file is None and sys.stdin.isatty():
        raise typer.BadParameter("Give a text or --file, or pipe text in.")
    if output and (file is None or lines):
        raise typer.BadParameter("--output needs --file, and doesn't go with --lines.")
    with reporting_bad_input():
        import countwise

        def report(texts: Iterable[str]) -> Iterator[Correction]:
            for result in countwise.correct_many(
                texts, method=method, theta=theta, variety=variety, language=language
            ):
                shown = result.model_dump_json() if json else result.corrected.removesuffix("\n")
                # Bytes, so that line endings and characters survive any console's settings.
                typer.echo(shown.encode(errors="surrogateescape"))
                if not (lines or json):
                    _explain(result)
                yield result

        if file and (output or file.suffix.lower() in DOCUMENT_SUFFIXES):
            _correct_essays(file, output, report)
            return
        if text is None:
            text = read_text(file, lines=lines)
        texts = text.removesuffix("\n").split("\n") if lines and text else [] if lines else [text]
        consume(report(texts))


def _correct_essays(file: Path, output: Path | None, report: Report) -> None:
    from countwise.documents import open_upload

    if output and output.exists() and output.samefile(file):
        raise typer.BadParameter("--output would overwrite the essay. Give another name.")
    with file.open("rb") as stream:
        upload = open_upload(file.name, stream.read(limits.UPLOAD_BYTES + 1))
    corrections: list[Correction] = []
    for name, essay in upload.essays.items():
        if isinstance(essay, Exception):
            typer.echo(f"Error: {name}: {essay}", err=True)
            continue
        if upload.is_zip:
            typer.echo(f"{name}:", err=True)
        corrections += report([essay.text])
    if output and (marked := upload.marked(corrections)):
        output.write_bytes(marked)
    if len(corrections) < len(upload.essays):
        raise typer.Exit(2)


def _explain(result: Correction) -> None:
    for edit in result.edits:
        written, right = edit.original.strip(), edit.replacement.strip()
        change = (
            f"{written} → {right}"
            if written and right
            else f"+ {right}"
            if right
            else f"− {written}"
        )
        others = "".join(f" / {other.replacement.strip()}" for other in edit.alternatives)
        typer.echo(f"  {change}{others}: {edit.explanation}", err=True)
    for question in dict.fromkeys(suggestion.explanation for suggestion in result.suggestions):
        typer.echo(f"  ? {question}", err=True)
    typer.echo(result.notice, err=True)
