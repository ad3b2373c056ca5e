"""Calls that many API tests make."""

from countwise_api.access.keys import create_key

WRONG = "My sister is doctor."
RIGHT = "My sister is a doctor."


def correct(client, text=WRONG, headers=None, **options):
    return client.post("/v1/correct", json={"text": text, **options}, headers=headers)


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def change_keys(client, change, *arguments):
    with client.resources.sessions.begin() as session:
        result = change(session, *arguments)
    client.resources.database.check()
    return result


def issue_key(client, name, rate_limit=None):
    return change_keys(client, create_key, name, rate_limit)


def problem(response, status):
    """The body of a response that must be a problem document with this status."""
    assert (response.status_code, response.content_type) == (status, "application/problem+json")
    assert response.json["status"] == status
    return response.json
