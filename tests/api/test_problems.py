import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import countwise
from tests.api.calls import RIGHT, WRONG, correct, problem


@pytest.mark.parametrize(
    ("body", "status", "field", "words"),
    [
        ("{}", 422, "text", "required"),
        ("[]", 422, "body", "JSON object"),
        ('{"text": 5}', 422, "text", "string"),
        ('{"text": "a", "metod": "rules"}', 422, "metod", "not an option"),
        ('{"text": "a", "method": "magic"}', 422, "method", "'staged'"),
        ('{"text": "a", "theta": NaN}', 422, "theta", "finite"),
        (r'{"text": "a \ud83d"}', 422, "text", "surrogate"),
        (r'{"text": "a", "\ud83d": 1}', 422, "body", "surrogate"),
        ('{"text": "' + "a" * 50_001 + '"}', 413, "text", "the limit is 50,000"),
        (" " * 3_000_000, 413, "body", "2,050,000 bytes"),
        ('{"text": ', 400, None, "column 10"),
        ("", 400, None, "must be JSON"),
        ('{"text": "café"}'.encode("cp1252"), 400, None, "UTF-8"),
        ('{"text": ' + "[" * 15_000 + "]" * 15_000 + "}", 422, "text", "valid string"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_body_is_told_its_field_and_cause(client, body, status, field, words):
    refusal = problem(client.post("/v1/correct", data=body), status)
    assert refusal.get("field") == field
    assert words in refusal["detail"]


def test_json_too_deep_for_a_small_stack_is_refused(client):
    usual = threading.stack_size(512 * 1024)
    try:
        with ThreadPoolExecutor(1) as pool:
            reply = pool.submit(client.post, "/v1/correct", data="[" * 15_000).result()
    finally:
        threading.stack_size(usual)
    assert "nested too deeply" in problem(reply, 400)["detail"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_as_windows_saves_it_is_read_whatever_its_content_type(client, encoding):
    body = f'{{"text": "{WRONG}"}}\r\n'.encode(encoding)
    reply = client.post("/v1/correct", data=body, content_type="application/x-www-form-urlencoded")
    assert reply.json["corrected"] == RIGHT


def test_a_wrong_path_or_method_is_a_problem_too(client):
    problem(client.get("/v1/nothing"), 404)
    wrong_method = client.get("/v1/correct")
    problem(wrong_method, 405)
    assert "POST" in wrong_method.allow


def test_a_crash_shows_where_but_not_the_learners_text(client, monkeypatch, caplog):
    monkeypatch.setattr(countwise, "correct", lambda text, **_: {}[text])
    assert "sister" not in problem(correct(client), 500)["detail"]
    assert "KeyError" in caplog.text
    assert "corrections.py" in caplog.text
    assert "sister" not in caplog.text
