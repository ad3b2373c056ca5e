"""The app factory."""

from importlib.metadata import version

from apiflask import APIFlask
from flask import Response
from flask_cors import CORS
from werkzeug.middleware.proxy_fix import ProxyFix

from countwise_api import bodies, metrics, openapi, problems
from countwise_api.access.guard import admit_caller
from countwise_api.access.hosts import check_host
from countwise_api.resources import Resources
from countwise_api.routes import BLUEPRINTS
from countwise_shared.settings import Settings


def create_app(settings: Settings) -> APIFlask:
    """One worker's app. It starts threads, so call it after forking."""
    app = APIFlask(
        __name__,
        title="Countwise",
        version=version("countwise"),
        docs_path=None,  # APIFlask's own page loads its scripts from a CDN
    )
    app.extensions["countwise"] = Resources(settings)
    bodies.register(app)
    problems.register(app)
    metrics.register(app)
    openapi.register(app)
    app.before_request(check_host)
    app.before_request(admit_caller)
    app.after_request(_forbid_sniffing)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)

    if settings.cors_origins:
        CORS(
            app,
            resources=r"/v1/.*",
            origins=settings.cors_origins,
            expose_headers=["X-Cache", "Retry-After", "Content-Disposition"],
            always_send=False,
            max_age=3600,
        )
    if hops := settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1)  # type: ignore[method-assign]
    return app


def _forbid_sniffing(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
