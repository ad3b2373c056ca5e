"""Flask routes that do nothing, under the same gunicorn settings as Countwise."""

from flask import Flask

from countwise_api.server.master import Application
from countwise_shared.settings import Settings


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__)
    app.get("/readyz", endpoint="ready")(dict)
    app.post("/v1/correct", endpoint="correct")(dict)
    return app


if __name__ == "__main__":
    Application(Settings(), create_app).run()
