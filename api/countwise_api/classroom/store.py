"""One transaction on one caller's rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, delete, select, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from countwise_api.access.guard import caller
from countwise_api.classroom.tables import Owned
from countwise_api.database.base import Base
from countwise_api.resources import resources

type Condition = ColumnElement[bool]


@dataclass(frozen=True)
class Store:
    session: Session
    owner: str

    def select[Row: Owned](self, table: type[Row], *where: Condition) -> Select[Row]:
        return select(table).where(table.owner == self.owner, *where)

    def update(self, table: type[Owned], *where: Condition, **values: object) -> None:
        self.session.execute(update(table).where(table.owner == self.owner, *where).values(values))

    def delete(self, table: type[Owned], *where: Condition) -> None:
        self.session.execute(delete(table).where(table.owner == self.owner, *where))

    def insert(self, table: type[Base], **values: Any) -> postgresql.Insert | sqlite.Insert:
        """A statement that can say what to do when a parallel request got there first."""
        dialect = sqlite if self.session.get_bind().dialect.name == "sqlite" else postgresql
        owned = {"owner": self.owner} if issubclass(table, Owned) else {}
        statement: postgresql.Insert | sqlite.Insert = dialect.insert(table)
        return statement.values(**values, **owned)

    def add_once(self, table: type[Base], **values: Any) -> bool:
        """False if the row was there already."""
        statement = self.insert(table, **values).on_conflict_do_nothing()
        return self.session.scalar(statement.returning(table.__table__.c.id)) is not None


@contextmanager
def callers_store() -> Iterator[Store]:
    with resources().sessions.begin() as session:
        yield Store(session, caller().id)
