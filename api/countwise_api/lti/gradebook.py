"""One score's journey to a platform, by Assignment and Grade Services."""

import time
from datetime import UTC, datetime
from typing import Any

import requests
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.grade import Grade
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector

from countwise_api.lti.claims import SCORE_SCOPE
from countwise_api.lti.tables import Platform, Score
from countwise_api.lti.tool import Tool

EXPIRY_MARGIN_SECONDS = 30

type Tokens = dict[str, tuple[str, float]]


class Gradebooks:
    def __init__(self, tool: Tool) -> None:
        self._tool = tool
        # pylti1p3's own cache is keyed by issuer and scopes alone. Every hosted Canvas has the
        # same issuer, so one school's score would go out with another's token.
        self._tokens_by_platform: dict[str, Tokens] = {}

    def send(self, platform: Platform, score: Score, maximum: int) -> None:
        # The time of marking, so that a late delivery can't displace a teacher's newer grade.
        marked = datetime.fromtimestamp(score.marked_at, UTC).isoformat(timespec="milliseconds")
        grade = (
            Grade()
            .set_user_id(score.user_id)
            .set_score_given(score.points)
            .set_score_maximum(maximum)
            .set_timestamp(marked)
            .set_activity_progress("Completed")
            .set_grading_progress("FullyGraded")
        )
        endpoint: Any = {"scope": [SCORE_SCOPE], "lineitem": score.line_item}
        # Put back only on success, since the token may be the cause of a failure.
        tokens = self._tokens_by_platform.pop(platform.id, {})
        with self._tool.outbound() as outbound:
            connector = _Connector(self._tool.registration(platform), outbound, tokens)
            AssignmentsGradesService(connector, endpoint).put_grade(grade)
        self._tokens_by_platform[platform.id] = tokens


class _Connector(ServiceConnector):
    def __init__(self, registration: Registration, http: requests.Session, tokens: Tokens) -> None:
        super().__init__(registration, http)
        self._tokens = tokens

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token, expires_at = self._tokens.get(scope_key, (None, 0.0))
        return token if time.time() < expires_at else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        expires_at = time.time() + float(expires_in) - EXPIRY_MARGIN_SECONDS
        self._tokens[scope_key] = access_token, expires_at
