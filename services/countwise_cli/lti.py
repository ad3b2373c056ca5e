"""`countwise lti`."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from countwise_cli.failures import reporting_bad_input

if TYPE_CHECKING:
    from countwise_api.lti.tool import Tool

lti = typer.Typer(help="Connect Moodle, Canvas or another LMS by LTI 1.3.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="Your name for the LMS, such as moodle.")]


@lti.command()
def link(name: Name) -> None:
    """Print a link with which an LMS registers Countwise by itself."""
    from countwise_api.lti.registration import registration_link

    with _tool() as tool:
        typer.echo(registration_link(tool, name))
    typer.echo("Paste this into the LMS. It works once, within a day.", err=True)


@lti.command()
def add(
    name: Name,
    client_id: Annotated[str, typer.Option(help="In Canvas, the developer key's number.")],
    canvas: Annotated[
        bool, typer.Option("--canvas", help="Take the issuer and URLs of hosted Canvas.")
    ] = False,
    issuer: Annotated[str | None, typer.Option(help="Also called the platform ID.")] = None,
    auth_url: Annotated[str | None, typer.Option(help="Authentication request URL.")] = None,
    token_url: Annotated[str | None, typer.Option(help="Access token URL.")] = None,
    jwks_url: Annotated[str | None, typer.Option(help="Public key set URL.")] = None,
    deployment_id: Annotated[
        list[str] | None, typer.Option(help="Accept only this deployment. May be repeated.")
    ] = None,
) -> None:
    """Register an LMS by hand, or change the URLs and deployments of one."""
    from pydantic import ValidationError

    from countwise_api.lti.platforms import HOSTED_CANVAS, Details, save_platform

    given = {"issuer": issuer, "auth_url": auth_url, "token_url": token_url, "jwks_url": jwks_url}
    fields = (HOSTED_CANVAS if canvas else {}) | {key: text for key, text in given.items() if text}
    try:
        details = Details(client_id=client_id, deployment_ids=deployment_id or [], **fields)
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        option = "--" + str(fault["loc"][0]).replace("_", "-").removesuffix("s")
        missing = fault["type"] == "missing"
        advice = "Give it, or --canvas." if missing else "Copy it whole from the LMS."
        raise typer.BadParameter(advice, param_hint=option) from None
    with _tool() as tool:
        save_platform(tool, name, details, may_update=True)
    typer.echo(f"Registered {name}.", err=True)


@lti.command("list")
def list_platforms() -> None:
    """List each LMS, and the scores that have not reached it."""
    from countwise_api.lti.platforms import all_platforms
    from countwise_api.lti.scores import undelivered

    lines = []
    with _tool() as tool, tool.sessions() as session:
        for platform in all_platforms(session):
            lines += [
                platform.name,
                f"  Issuer:       {platform.issuer}",
                f"  Client id:    {platform.client_id}",
                f"  Deployments:  {', '.join(platform.deployment_ids) or 'any'}",
            ]
            waiting = Counter(
                ("waiting" if score.due_at else "given up", score.failure or "not yet tried")
                for score in undelivered(session, platform)
            )
            lines += [f"  Scores:       {n} {state}: {why}" for (state, why), n in waiting.items()]
    typer.echo("\n".join(lines) or "No LMS is registered.")


@lti.command()
def retry(name: Name) -> None:
    """Have the running server send this LMS's undelivered scores now."""
    from countwise_api.lti.platforms import platform_named
    from countwise_api.lti.scores import send_again, undelivered

    with _tool() as tool, tool.sessions.begin() as session:
        scores = undelivered(session, platform_named(session, name))
        for score in scores:
            send_again(score)
    typer.echo(f"Scores to be sent again: {len(scores)}.", err=True)


@lti.command()
def forget(name: Name, user: Annotated[str, typer.Argument(help="The LMS's `sub` id.")]) -> None:
    """Erase one pupil's answers and scores. Their next attempt counts as their first."""
    from countwise_api.lti.platforms import platform_named
    from countwise_api.lti.scores import scores_of
    from countwise_api.lti.tables import Score

    with _tool() as tool, tool.sessions.begin() as session:
        scores = scores_of(session, platform_named(session, name), Score.user_id == user)
        for score in scores:
            session.delete(score)
    typer.echo(f"Scores erased: {len(scores)}.", err=True)


@lti.command()
def remove(
    name: Name, yes: Annotated[bool, typer.Option("--yes", help="Don't ask first.")] = False
) -> None:
    """Remove an LMS, with its quizzes and scores."""
    from countwise_api.lti.platforms import platform_named
    from countwise_api.lti.scores import undelivered

    with _tool() as tool:
        with tool.sessions() as session:
            waiting = len(undelivered(session, platform_named(session, name)))
        question = f"Erase {name}'s quizzes and scores, {waiting} of them not yet delivered?"
        if not yes:
            typer.confirm(question, abort=True, err=True)
        with tool.sessions.begin() as session:
            session.delete(platform_named(session, name))
    typer.echo(f"Removed {name}.", err=True)


@contextmanager
def _tool() -> Iterator[Tool]:
    from sqlalchemy.orm import sessionmaker

    from countwise_api.database.connection import connect
    from countwise_api.database.schema import migrate
    from countwise_api.lti.tool import SWITCHED_OFF, Tool
    from countwise_shared.settings import load_settings

    settings = load_settings()
    if not settings.lti_url:
        raise SystemExit(SWITCHED_OFF)
    migrate(settings)
    database = connect(settings)
    try:
        with reporting_bad_input():
            yield Tool(settings.lti_url, sessionmaker(database, expire_on_commit=False))
    finally:
        database.dispose()
