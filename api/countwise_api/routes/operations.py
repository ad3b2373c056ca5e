"""Health checks and metrics."""

from apiflask import APIBlueprint
from flask import Response
from prometheus_client import CONTENT_TYPE_LATEST

from countwise_api.metrics import exposition
from countwise_api.openapi import Responses
from countwise_api.resources import resources
from countwise_shared.responses import Health, Readiness

blueprint = APIBlueprint("operations", __name__)

METRICS_RESPONSES: Responses = {
    200: {
        "description": "Prometheus's text format.",
        "content": {"text/plain": {"schema": {"type": "string"}}},
    }
}


@blueprint.get("/healthz")
@blueprint.output(Health)
def health() -> Health:
    """Check that the server is alive"""
    return Health()


@blueprint.get("/readyz")
@blueprint.output(Readiness)
def readiness() -> Readiness:
    """Check the server's parts

    Correction needs neither Redis nor the database, so the status code is 200 without them.
    """
    link, database_up = resources().redis, resources().database.answers
    redis_down = link is not None and not link.attempt(link.client.ping)
    return Readiness(
        status="ok" if database_up and not redis_down else "degraded",
        model_version=resources().model_version,
        redis="down" if redis_down else "up" if link else "unused",
        database="up" if database_up else "down",
        keys="current" if database_up else "stale" if resources().keyring.loaded else "unread",
    )


@blueprint.get("/metrics")
@blueprint.doc(responses=METRICS_RESPONSES)
def metrics() -> Response:
    """Read latency, cache and error figures, summed over this server's workers"""
    return Response(exposition(), content_type=CONTENT_TYPE_LATEST)
