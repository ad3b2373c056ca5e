"""The `countwise` command. Commands import the engine only when they run, so `--help` is quick."""

import typer

from countwise_cli.authoring import compare, cues, improve
from countwise_cli.bench import bench
from countwise_cli.bot import bot
from countwise_cli.correct import correct
from countwise_cli.examples import examples, topics
from countwise_cli.keys import keys
from countwise_cli.lti import lti
from countwise_cli.nouns import graph, noun
from countwise_cli.quiz import quiz, rule
from countwise_cli.serve import serve
from countwise_cli.train import evaluate, train

app = typer.Typer(
    help="Correct English articles and countability, and see why.",
    no_args_is_help=True,
    add_completion=False,
    # Rich tracebacks print local variables, which hold learners' text and secrets.
    pretty_exceptions_enable=False,
)
app.command()(correct)
app.command()(graph)
app.command()(noun)
app.add_typer(examples, name="examples")
app.command()(improve)
app.command()(compare)
app.command()(cues)
app.command()(quiz)
app.command()(topics)
app.command()(rule)
app.command()(serve)
app.command()(bot)
app.add_typer(keys, name="keys")
app.add_typer(lti, name="lti")
app.command()(train)
app.command()(bench)
app.add_typer(evaluate, name="evaluate")
