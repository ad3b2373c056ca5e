import pytest

from tests.api.calls import RIGHT, bearer, correct, issue_key


@pytest.fixture
def client(make_client, own_redis):
    """A caller with a rate limit, so that each fault meets the limiter as well as the cache."""
    client = make_client(redis_url=own_redis.url, rate_limit="9999/minute")
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {issue_key(client, 'moodle')}"
    return client


def lookup(client, **options):
    reply = correct(client, **options)
    assert reply.json["corrected"] == RIGHT
    return reply.headers["X-Cache"]


def test_without_redis_replies_are_cached_in_the_process(make_client):
    client = make_client()
    assert [lookup(client), lookup(client)] == ["miss", "hit"]


def test_another_server_checks_only_the_sentence_that_changed(make_client, own_redis):
    def sentences_stored(text):
        reply = make_client(redis_url=own_redis.url).post("/v1/correct", json={"text": text})
        assert reply.json["corrected"].startswith(RIGHT)
        return own_redis.client.info("commandstats")["cmdstat_set"]["calls"] - 1

    essay = "My sister is doctor. She works hard. We live in {}."
    assert sentences_stored(essay.format("Osaka")) == 3
    own_redis.client.config_resetstat()
    assert sentences_stored(essay.format("Kyoto")) == 1


def test_entries_expire_within_a_day_and_their_names_hold_no_text(client, own_redis):
    assert [lookup(client), lookup(client)] == ["miss", "hit"]
    for kind in ("cache", "sentence"):
        (name,) = own_redis.client.keys(f"countwise:{kind}:*")
        assert b"sister" not in name
        assert 0 < own_redis.client.ttl(name) <= 24 * 3600


def test_neither_another_model_nor_another_key_finds_an_entry(client):
    lookup(client)
    assert lookup(client, headers=bearer(issue_key(client, "canvas"))) == "miss"
    client.resources.model_version = "newer"
    assert lookup(client) == "miss"


def test_without_its_redis_a_server_is_degraded_but_ready(client, own_redis):
    with own_redis.stopped():
        ready = client.get("/readyz")
    assert (ready.status_code, ready.json["status"]) == (200, "degraded")
    assert ready.json["redis"] == "down"


def test_a_full_redis_still_gives_what_it_holds(client, own_redis):
    lookup(client)
    own_redis.client.config_set("maxmemory", 1)
    assert [lookup(client, variety="british") for _ in range(2)] == ["miss", "miss"]
    assert lookup(client) == "hit"


@pytest.mark.parametrize(
    "damage",
    [
        lambda redis, name: redis.set(name, b""),
        lambda redis, name: redis.set(name, b'{"corrected": "wrong"}'),
        lambda redis, name: redis.set(name, redis.get(name).replace(b"doctor", b"docter")),
        lambda redis, name: redis.delete(name) and redis.lpush(name, "a list"),
    ],
)
def test_a_corrupt_entry_is_worked_out_again_and_replaced(client, own_redis, damage):
    lookup(client)
    for name in own_redis.client.keys("*"):
        if b":cache:" in name or b":sentence:" in name:
            damage(own_redis.client, name)
        else:
            own_redis.client.set(name, "not a count")
    assert [lookup(client), lookup(client)] == ["miss", "hit"]
