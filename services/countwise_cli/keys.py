"""`countwise keys`."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

keys = typer.Typer(help="Create, list, rotate and revoke API keys.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="Who uses the key, such as moodle.")]
RateLimit = Annotated[
    str | None, typer.Option(help="Such as 600/minute, in place of COUNTWISE_RATE_LIMIT.")
]


@keys.command()
def create(name: Name, rate_limit: RateLimit = None) -> None:
    """Print a new key. From now on, the API needs a key."""
    from countwise_api.access.keys import create_key

    with _changing_keys(rate_limit) as session:
        secret = create_key(session, name, rate_limit)
    _hand_over(secret)


@keys.command("list")
def list_keys() -> None:
    """List the keys' names, limits and dates."""
    from rich.console import Console
    from rich.table import Table

    from countwise_api.access.keys import all_keys

    table = Table("Name", "Rate limit", "Created", "Revoked", box=None, pad_edge=False)
    table.columns[0].overflow = "fold"
    with _transaction() as session:
        for key in all_keys(session):
            dates = (f"{day:%Y-%m-%d}" if day else "" for day in (key.created_at, key.revoked_at))
            table.add_row(key.name, key.rate_limit or "default", *dates)
    Console(markup=False, emoji=False).print(table if table.rows else "There are no keys.")


@keys.command()
def rotate(name: Name, rate_limit: RateLimit = None) -> None:
    """Print a key that replaces this one and keeps its stored data."""
    from countwise_api.access.keys import rotate_key

    with _changing_keys(rate_limit) as session:
        secret = rotate_key(session, name, rate_limit)
    _hand_over(secret)


@keys.command()
def revoke(name: Name) -> None:
    """Stop a key for good."""
    from countwise_api.access.keys import revoke_key

    with _changing_keys() as session:
        revoke_key(session, name)
    typer.echo(f"Revoked {name}.", err=True)


def _hand_over(secret: str) -> None:
    typer.echo(secret)
    typer.echo("Keep this key now. Only its hash is stored.", err=True)


@contextmanager
def _changing_keys(rate_limit: str | None = None) -> Iterator[Session]:
    from pydantic import TypeAdapter, ValidationError

    from countwise_api.access.keys import KeyNameError
    from countwise_api.database.link import CHECK_SECONDS
    from countwise_shared import settings

    try:
        TypeAdapter(settings.RateLimit | None).validate_python(rate_limit)
        with _transaction() as session:
            yield session
    except ValidationError:
        raise typer.BadParameter("Write it like 600/minute.", param_hint="--rate-limit") from None
    except KeyNameError as error:
        raise SystemExit(str(error)) from None
    time.sleep(2 * CHECK_SECONDS)  # so that running servers know by the time the command ends


@contextmanager
def _transaction() -> Iterator[Session]:
    from sqlalchemy.orm import Session

    from countwise_api.database.connection import connect
    from countwise_api.database.schema import migrate
    from countwise_shared.settings import load_settings

    settings = load_settings()
    migrate(settings)
    with Session(connect(settings)) as session, session.begin():
        yield session
