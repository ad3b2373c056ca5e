"""The compose profile's arrangement, as plain processes: nginx, two replicas, Redis, PostgreSQL.

Its parts fail one by one under load. `Traffic` fails a test on any wrong reply, on any refusal of
a request that stores nothing, and on any refused write but a 503 with Retry-After.
"""

import re
import signal
from contextlib import ExitStack, closing

import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.api.calls import bearer, correct
from tests.support.servers import ApiServer, Nginx, RedisServer, eventually
from tests.support.traffic import Traffic

ACROSS_FAULT, UNDER_FAULT, AFTER_FAULT = 80, 52, 20  # requests
DATABASE_DOWN = "The database is not answering. Try again shortly."


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="module")
def database_url(postgres_server):
    return postgres_server.new_database()


@pytest.fixture(scope="module")
def replicas(redis, database_url):
    shared = {"redis_url": redis.url, "database_url": database_url, "trusted_proxies": 1}
    with ApiServer(**shared) as one, ApiServer(**shared) as other:
        yield one, other
        for server in (one, other):
            assert not re.search(f"SIGABRT|Traceback|sister|lesson|{server.key}", server.log)


@pytest.fixture(scope="module")
def key(replicas):
    """An issued key, so that each request meets the key check and the rate limiter."""
    return replicas[0].run("keys", "create", "school", "--rate-limit", "99999/minute").strip()


@pytest.fixture
def traffic(replicas, redis, key, database_url):
    redis.client.flushall()
    with Nginx(replicas) as nginx:
        traffic = Traffic(nginx.url, key, database_url)
        with closing(traffic.client):
            yield traffic


def figure(servers, name, **labels):
    texts = (server.client.get("/metrics").text for server in servers)
    families = (family for text in texts for family in text_string_to_metric_families(text))
    samples = (sample for family in families for sample in family.samples)
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def readiness(server):
    return server.client.get("/readyz", headers={"Connection": "close"}).raise_for_status().json()


def assert_recovers(traffic, replicas):
    for server in replicas:
        eventually(lambda server=server: readiness(server)["status"] == "ok")
    eventually(lambda: traffic.send(AFTER_FAULT) == [])  # each worker finds out by itself
    traffic.check_writes()


def refusals_during(fault, traffic):
    """The writes refused as `fault` strikes, and those refused while it lasts."""
    with ExitStack() as stack:
        at_first = traffic.send(ACROSS_FAULT, midway=lambda: stack.enter_context(fault))
        return at_first, traffic.send(UNDER_FAULT)


def test_a_key_made_on_one_replica_works_on_both_with_one_limit_and_one_cache(replicas):
    key = bearer(replicas[0].run("keys", "create", "moodle", "--rate-limit", "2/hour").strip())
    replies = [correct(server.client, headers=key) for server in replicas * 2]
    assert [reply.status_code for reply in replies] == [200, 200, 429, 429]
    assert [reply.headers["X-Cache"] for reply in replies[:2]] == ["miss", "hit"]
    assert re.search(r"moodle +2/hour", replicas[1].run("keys", "list"))


def test_nginx_passes_on_only_what_it_should(traffic):
    front = traffic.client
    assert correct(front, headers={"Authorization": "Bearer wrong"}).status_code == 401
    assert correct(front, headers={"Host": "other.example"}).status_code == 400
    assert front.get("/metrics").status_code == 404
    assert front.post("/v1/correct/batch", json={"texts": ["😀" * 500_000]}).status_code == 200
    assert front.post("/v1/correct", content=b" " * 7_000_000).json()["status"] == 413


def test_metrics_add_up_across_workers_and_outlast_them(replicas):
    server, route = replicas[0], "/v1/topics"
    eventually(lambda: len(server.children()) == 2)
    for worker in server.children():
        for _ in range(5):
            server.client.get(route, headers={"Connection": "close"})
        worker.kill()
        eventually(server.answers)
    assert figure([server], "countwise_requests_total", route=route, status="200") == 10
    assert figure([server], "countwise_request_seconds_count", route=route) == 10
    assert figure([server], "countwise_cache_lookups_total", result="hit") >= 9


@pytest.mark.parametrize("fault", ["killed", "hanging", "full"])
def test_nothing_is_refused_while_redis_fails(traffic, replicas, redis, fault):
    def errors():
        cause = "refused" if fault == "full" else "unreachable"
        return figure(replicas, "countwise_redis_errors_total", cause=cause)

    before = errors()
    assert refusals_during(getattr(redis, fault)(), traffic) == ([], [])
    assert errors() > before
    assert_recovers(traffic, replicas)
    eventually(lambda: correct(traffic.client).headers["X-Cache"] == "hit")


def test_no_corrupt_cache_entry_is_served(traffic, redis):
    damaged = {}

    def corrupt():
        """Each entry gets another's sound value, or its own with one bit changed."""
        names = redis.client.keys("countwise:cache:*")
        values = redis.client.mget(names)
        for index, (name, value) in enumerate(zip(names, values, strict=True)):
            flipped = value[:-9] + bytes([value[-9] ^ 1]) + value[-8:] if value[9:] else b"?"
            damaged[name] = values[index - 1] if index % 2 else flipped
        redis.client.mset(damaged)

    assert traffic.send(UNDER_FAULT) == []
    assert traffic.send(ACROSS_FAULT, midway=corrupt) + traffic.send(ACROSS_FAULT) == []
    assert any(redis.client.get(name) != value for name, value in damaged.items())
    traffic.check_writes()


def test_a_worker_of_each_replica_is_killed(traffic, replicas):
    victims = [server.children()[0] for server in replicas]
    traffic.send(ACROSS_FAULT, midway=lambda: [victim.kill() for victim in victims])
    traffic.send(UNDER_FAULT)
    eventually(lambda: not any(victim.is_running() for victim in victims))
    eventually(lambda: all(len(server.children()) == 2 for server in replicas))
    assert_recovers(traffic, replicas)


@pytest.mark.parametrize("fault", ["stopped", "hanging"])
def test_only_writes_are_refused_while_the_database_fails(
    traffic, replicas, postgres_server, fault
):
    workers = [server.children() for server in replicas]
    _, refusals = refusals_during(getattr(postgres_server, fault)(), traffic)
    assert refusals == [DATABASE_DOWN] * (UNDER_FAULT // 4)
    assert_recovers(traffic, replicas)
    assert [server.children() for server in replicas] == workers


def test_a_replica_is_killed_and_comes_back_while_the_database_is_down(
    traffic, replicas, postgres_server, key, database_url
):
    survivor, victim = replicas
    revoked = bearer(survivor.run("keys", "create", "revoked").strip())
    traffic.send(ACROSS_FAULT, midway=victim.kill)
    assert victim.process.returncode == -signal.SIGKILL
    assert traffic.send(UNDER_FAULT) == []
    with psycopg.connect(database_url) as database:
        database.execute("UPDATE api_keys SET revoked_at = now() WHERE name = 'revoked'")

    with postgres_server.stopped():
        victim.start()
        assert [readiness(server)["keys"] for server in replicas] == ["stale", "unread"]
        assert correct(victim.client).status_code == 200
        for unchecked in (revoked, bearer(key)):
            assert correct(victim.client, headers=unchecked).status_code == 503
        assert set(traffic.send(UNDER_FAULT)) <= {
            DATABASE_DOWN,
            "Keys can't be checked until the database answers.",
        }
    eventually(lambda: correct(victim.client, headers=bearer(key)).status_code == 200)
    for server in replicas:
        eventually(lambda server=server: correct(server.client, headers=revoked).status_code == 401)
    assert_recovers(traffic, replicas)


def test_a_replica_that_is_stopped_finishes_its_requests(traffic, replicas):
    """Last in this file, since the replica is not started again."""
    eventually(lambda: traffic.send(AFTER_FAULT) == [])
    traffic.send(ACROSS_FAULT, midway=replicas[1].stop)
    assert replicas[1].process.returncode == 0
    assert traffic.send(UNDER_FAULT) == []
    traffic.check_writes()
