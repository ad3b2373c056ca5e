import pytest

from countwise_api.app import create_app
from countwise_shared.settings import Settings
from tests.support.servers import RedisServer


@pytest.fixture
def make_client(tmp_path):
    """Flask test clients of the whole app, each with its own settings and one data folder."""
    made = []

    def make(**given):
        app = create_app(Settings(data_dir=tmp_path, **given))
        client = app.test_client()
        client.resources = app.extensions["countwise"]
        made.append(client)
        return client

    yield make
    for client in made:
        client.resources.close()


@pytest.fixture
def client(make_client):
    return make_client()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """The `database_url` setting for an empty database of each kind."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres_server").new_database()
    return None


@pytest.fixture
def own_redis():
    """A Redis to break."""
    with RedisServer() as server:
        yield server
