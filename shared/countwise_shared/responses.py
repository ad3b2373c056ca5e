"""What the API sends besides the engine's results."""

from typing import Literal

from countwise_shared.results import Correction, Kind, Result


class Problem(Result):
    """An RFC 9457 problem document."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    """The cause, and what to do about it."""
    field: str | None = None
    """The part of the request at fault."""
    nearest: list[str] | None = None
    """For a noun that was not found: nouns to try in its place."""


class FailedItem(Result):
    error: Problem


class BatchSummary(Result):
    texts: int
    failed: int
    mistakes: int
    """Phrases mended. Edits of one `group` count once."""
    by_kind: dict[Kind, int]
    """Commonest first."""


class BatchCorrection(Result):
    results: list[Correction | FailedItem]
    """One for each text, in order."""
    summary: BatchSummary


class Health(Result):
    status: Literal["ok"] = "ok"


class Readiness(Result):
    status: Literal["ok", "degraded"]
    """A degraded server still corrects."""
    model_version: str
    redis: Literal["up", "down", "unused"]
    database: Literal["up", "down"]
    keys: Literal["current", "stale", "unread"]
    """`stale` keys are as last read. While they are `unread`, only the operator's key works."""
