from tests.api.calls import bearer, correct, issue_key, problem


def statuses(client, count, headers=None):
    return [correct(client, headers=headers).status_code for _ in range(count)]


def test_replicas_share_a_keys_limit_through_redis(make_client, redis_server):
    one, other = (make_client(redis_url=redis_server.url) for _ in range(2))
    limited, roomy = bearer(issue_key(one, "a", "3/hour")), bearer(issue_key(one, "b"))
    other.resources.database.check()
    assert statuses(one, 2, limited) + statuses(other, 2, limited) == [200, 200, 200, 429]
    refusal = correct(one, headers=limited)
    assert "3 per 1 hour" in problem(refusal, 429)["detail"]
    assert 0 < int(refusal.headers["Retry-After"]) <= 3600
    assert statuses(other, 1, roomy) == [200]


def test_with_redis_down_each_worker_counts_for_itself(make_client, own_redis):
    client = make_client(redis_url=own_redis.url, rate_limit="2/hour")
    key = bearer(issue_key(client, "moodle"))
    own_redis.stop()
    assert statuses(client, 3, key) == [200, 200, 429]


def test_the_bot_is_not_throttled(make_client):
    client = make_client(api_key="shared", bot_key="own", rate_limit="1/hour")
    assert statuses(client, 2, bearer("shared")) + statuses(client, 2, bearer("own")) == [200] * 4


def test_the_public_is_counted_by_the_address_that_the_proxy_saw(make_client):
    client = make_client(public=True, public_rate_limit="1/hour", trusted_proxies=1)

    def status(forwarded_for):
        return correct(client, headers={"X-Forwarded-For": forwarded_for}).status_code

    assert [status("192.0.2.1"), status("192.0.2.2")] == [200, 200]
    assert status("192.0.2.99, 192.0.2.1") == 429
    assert [status("2001:db8::1"), status("2001:db8::2")] == [200, 429]


def test_without_a_trusted_proxy_a_forwarded_address_is_not_believed(make_client):
    client = make_client(public=True, public_rate_limit="1/hour")
    assert statuses(client, 1) + statuses(client, 1, {"X-Forwarded-For": "192.0.2.1"}) == [200, 429]
