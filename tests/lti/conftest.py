import pytest
from sqlalchemy.orm import sessionmaker
from typer.testing import CliRunner

from countwise_api.app import create_app
from countwise_api.database.connection import connect
from countwise_api.lti.registration import registration_link
from countwise_api.lti.tool import Tool
from countwise_cli.main import app as command
from countwise_shared.settings import Settings
from tests.api.conftest import database_url as each_database  # noqa: F401
from tests.lti.people import User
from tests.support.lti_platform import Lms, Threaded
from tests.support.servers import ApiServer
from tests.web.conftest import browser  # noqa: F401


class Replica(Threaded):
    """The whole app on a port of its own, with no Redis."""

    def __init__(self, **given):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.settings = Settings(**{"lti_url": self.url, **given})
        self.server.app = create_app(self.settings)
        self.resources = self.server.app.extensions["countwise"]

    def close(self):
        super().close()
        self.resources.close()


@pytest.fixture
def database_url(request):
    """SQLite, unless the test also asks for `each_database`."""
    wanted = "each_database" in request.fixturenames
    return request.getfixturevalue("each_database") if wanted else None


@pytest.fixture
def start_replica(tmp_path, database_url):
    """Replicas on one database. All go by the first one's address."""
    started = []

    def start(**given):
        address = {"lti_url": started[0].url} if started else {}
        started.append(Replica(data_dir=tmp_path, database_url=database_url, **address | given))
        return started[-1]

    yield start
    for replica in started:
        replica.close()


@pytest.fixture
def site(start_replica):
    return start_replica()


@pytest.fixture
def tool(site):
    return site.resources.lti


@pytest.fixture
def user():
    with User() as person:
        yield person


@pytest.fixture
def unregistered_lms():
    lms = Lms()
    yield lms
    lms.close()


@pytest.fixture
def lms(unregistered_lms, tool, user):
    link = registration_link(tool, "school")
    assert user.visit(unregistered_lms.registration_url(link)).status == 200
    return unregistered_lms


@pytest.fixture
def quiz(lms, user):
    return user.place_quiz(lms)


@pytest.fixture
def run(site, tmp_path, database_url):
    """`countwise lti …` under the site's settings."""
    settings = {"LTI_URL": site.url, "DATA_DIR": str(tmp_path), "DATABASE_URL": database_url}

    def invoke(*arguments, answer=None, **changed):
        env = {f"COUNTWISE_{name}": value for name, value in (settings | changed).items()}
        return CliRunner().invoke(command, ["lti", *arguments], env=env, input=answer)

    return invoke


@pytest.fixture(scope="session")
def served():
    """`countwise serve` with two workers and no Redis. `.tool` reads its database."""
    server = ApiServer(workers=2)
    server.options["env"]["COUNTWISE_LTI_URL"] = server.url
    with server:
        database = connect(Settings(data_dir=server.folder / "data"))
        server.tool = Tool(server.url, sessionmaker(database))
        yield server
        database.dispose()
