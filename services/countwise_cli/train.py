"""`countwise train` and `evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from countwise_cli.failures import needing_train_extra
from countwise_shared.results import DEFAULT_METHOD, Method

evaluate = typer.Typer(help="Measure the installed models.", no_args_is_help=True)

Work = Annotated[Path, typer.Option(help="The folder for parsed text, examples and checkpoints.")]
Pipeline = Annotated[str, typer.Option(help="A spaCy pipeline's name or folder.")]


def train(
    steps: Annotated[
        list[str] | None,
        typer.Argument(
            help="Any of: parse words examples parser countability articles tagger calibration "
            "collocations bank. Left out: all."
        ),
    ] = None,
    corpus: Annotated[Path, typer.Option(help="A folder of *.txt.xz files.")] = Path("corpus"),
    becl: Annotated[Path, typer.Option(help="The Bochum countability lexicon.")] = Path("becl.tsv"),
    wordnet: Annotated[Path, typer.Option(help="WordNet's files.")] = Path("/usr/share/wordnet"),
    tune: Annotated[Path, typer.Option(help="Sentences to calibrate on.")] = Path("wi-tune.jsonl"),
    teacher: Pipeline = "en_core_web_md",
    base_parser: Pipeline = "en_core_web_sm",
    work: Work = Path("work"),
    models: Annotated[Path | None, typer.Option(help="Left out: the package's own folder.")] = None,
) -> None:
    """Rebuild the models. A stopped run resumes."""
    with needing_train_extra():
        from countwise.store import DATA
        from countwise_training.steps import STEPS, Places

        if unknown := set(steps or ()) - STEPS.keys():
            raise typer.BadParameter(
                f"No such step: {min(unknown)}. Choose from: {', '.join(STEPS)}."
            )
        places = Places(corpus, becl, wordnet, tune, teacher, base_parser, work, models or DATA)
        places.models.mkdir(parents=True, exist_ok=True)
        for name, step in STEPS.items():
            if not steps or name in steps:
                step(places)


@evaluate.command()
def countability(work: Work = Path("work")) -> None:
    """Repeat the countability paper's experiments."""
    with needing_train_extra():
        from countwise_training.evaluation import nagata

        for report in (nagata.rising_sentences, nagata.cue_table, nagata.context_accuracy):
            typer.echo(report())
        typer.echo(nagata.noun_accuracy(work))


@evaluate.command()
def articles(
    work: Work = Path("work"),
    plot: Annotated[Path, typer.Option(help="Where to draw the plot over θ.")] = Path("theta.png"),
) -> None:
    """Repeat the article paper's experiment on held-out documents."""
    with needing_train_extra():
        from countwise_training.evaluation.ototake import article_restoration

        typer.echo(article_restoration(work, plot))


@evaluate.command()
def learners(
    gold: Annotated[Path, typer.Argument(help='Lines of {"text": …, "references": […]}.')],
    method: Method = DEFAULT_METHOD,
    pipeline: Pipeline = "en_core_web_sm",
) -> None:
    """Measure confidence, suggestions and number edits against people's corrections."""
    with needing_train_extra():
        import countwise
        from countwise_training.evaluation import learners
        from countwise_training.evaluation.references import read_corrected
        from countwise_training.progress import tracked

        rows = tracked(read_corrected(gold), "Correcting")
        results = [(row, countwise.correct(row.text, method=method)) for row in rows]
        typer.echo(learners.reliability(results))
        typer.echo(learners.suggestion_rate(results))
        typer.echo(learners.number_edits(results, pipeline))


@evaluate.command()
def bank(method: Method = DEFAULT_METHOD) -> None:
    """Count the example bank's sentences that the corrector changes."""
    with needing_train_extra():
        from countwise_training.evaluation.bank import false_alarms

        typer.echo(false_alarms(method))
