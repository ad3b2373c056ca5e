import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlalchemy.exc import OperationalError

from countwise_api.access import keys
from countwise_api.database.base import Base
from countwise_api.database.connection import connect, is_away
from countwise_shared.settings import Settings
from tests.api.calls import RIGHT, bearer, change_keys, correct, issue_key, problem
from tests.support.servers import COUNTWISE, environment, eventually, free_port


@pytest.fixture
def client(make_client, database_url):
    return make_client(database_url=database_url)


def run_keys(*arguments, folder, **settings):
    return subprocess.run(
        [COUNTWISE, "keys", *arguments],
        cwd=folder,
        env=environment(data_dir=folder, **settings),
        capture_output=True,
        text=True,
    )


def test_the_migrations_build_the_tables_that_the_code_declares(client):
    with client.resources.sessions() as session:
        database = MigrationContext.configure(session.connection())
        assert compare_metadata(database, Base.metadata) == []


def test_several_processes_may_start_on_an_empty_database_at_once(database_url, tmp_path):
    def create(name):
        return run_keys("create", name, folder=tmp_path, database_url=database_url)

    with ThreadPoolExecutor() as pool:
        for done in pool.map(create, "abc"):
            assert re.fullmatch(r"cw_[\w-]{43}\n", done.stdout), done.stderr


def test_only_a_hash_of_a_key_is_stored(client):
    secret = issue_key(client, "moodle")
    with client.resources.sessions() as session:
        (row,) = session.execute(text("SELECT * FROM api_keys"))
    assert secret[3:] not in str(row)


def test_a_key_keeps_its_identity_when_rotated_and_a_new_one_of_its_name_does_not(client):
    holder_of = client.resources.keyring.holder_of
    old = issue_key(client, "moodle", "5/hour")
    identity = holder_of(old)
    new = change_keys(client, keys.rotate_key, "moodle")
    assert (holder_of(old), holder_of(new)) == (None, identity)
    change_keys(client, keys.revoke_key, "moodle")
    assert holder_of(issue_key(client, "moodle")).id != identity.id


@pytest.mark.parametrize("name", ["moodle", " ", "a\nb", "x" * 61])
def test_a_taken_or_unprintable_name_is_refused(client, name):
    issue_key(client, "moodle")
    with pytest.raises(keys.KeyNameError):
        issue_key(client, name)


def test_a_server_started_in_an_outage_corrects_and_migrates_afterwards(
    make_client, postgres_server
):
    url, key, path = postgres_server.new_database(), bearer("operator"), "/v1/groups/7B/settings"
    with postgres_server.stopped():
        client = make_client(database_url=url, api_key="operator")
        assert correct(client, headers=key).json["corrected"] == RIGHT
        problem(correct(client), 401)
        assert "database" in problem(client.get(path, headers=key), 503)["detail"]
        ready = client.get("/readyz").json
        assert (ready["status"], ready["database"], ready["keys"]) == ("degraded", "down", "unread")
    eventually(lambda: client.get("/readyz").json["keys"] == "current")
    assert client.patch(path, headers=key, json={"level": "B1"}).json["level"] == "B1"


def test_a_worker_that_has_never_read_the_keys_does_not_take_the_server_for_private(make_client):
    client = make_client(database_url=f"postgresql://127.0.0.1:{free_port()}/countwise")
    problem(correct(client), 503)


def test_a_hung_database_is_away_and_one_with_a_wrong_name_is_not(postgres_server):
    url = postgres_server.new_database()
    assert not is_away(Settings(database_url=f"{url}_misspelt"))
    with postgres_server.hanging():
        assert is_away(Settings(database_url=url))


def test_a_statement_that_gets_no_answer_is_given_up_with_its_connection(postgres_server):
    engine = connect(Settings(database_url=postgres_server.new_database()), answer_seconds=1)
    with pytest.raises(OperationalError) as failure, engine.begin() as connection:
        connection.execute(text("SELECT pg_sleep(5)"))
    assert failure.value.connection_invalidated
    engine.dispose()


def test_an_unreachable_database_is_named_without_its_password(tmp_path):
    url = f"postgres://countwise:hunter2@127.0.0.1:{free_port()}/countwise"
    done = run_keys("list", folder=tmp_path, database_url=url)
    assert done.returncode == 1
    assert done.stderr.startswith("Can't use the database. Check COUNTWISE_DATABASE_URL.")
    assert "hunter2" not in done.stderr
