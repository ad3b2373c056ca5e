import dataclasses
import time
from datetime import datetime

import pytest
from sqlalchemy import select, update

from countwise_api.lti import courier
from countwise_api.lti.registration import registration_link
from countwise_api.lti.tables import Score
from tests.lti.people import right_answers
from tests.support.servers import eventually

DOWN = ("", 503)


@pytest.fixture(autouse=True)
def _quick_couriers(monkeypatch):
    monkeypatch.setattr(courier, "POLL_SECONDS", 0.05)


def stored(tool):
    with tool.sessions() as session:
        return session.scalars(select(Score).order_by(Score.id)).all()


def failed_score(tool):
    return eventually(lambda: [score for score in stored(tool) if score.failure])[-1]


def change_scores(tool, **values):
    with tool.sessions.begin() as session:
        session.execute(update(Score).where(Score.delivered_at.is_(None)).values(values))


def all_delivered(tool):
    return all(score.delivered_at for score in stored(tool))


def test_scores_wait_out_an_outage_and_three_replicas_deliver_each_once(
    each_database, lms, quiz, run, start_replica, tool, user
):
    start_replica(), start_replica()
    lms.outage = DOWN
    pupils = [f"pupil {number}" for number in range(6)]
    for name in pupils:
        assert "on its way" in user.open_as_pupil(lms, quiz, name).answer([0, 0, 0]).text
    eventually(lambda: "6 waiting: it answered HTTP 503" in run("list").stdout)
    mended, lms.outage = time.time(), None
    change_scores(tool, due_at=0)
    eventually(lambda: all_delivered(tool))
    assert sorted(score["userId"] for score in lms.scores) == pupils
    assert all(datetime.fromisoformat(s["timestamp"]).timestamp() < mended for s in lms.scores)


def test_a_score_outlasts_a_restart(served, unregistered_lms, user):
    lms = unregistered_lms
    user.visit(lms.registration_url(served.run("lti", "link", "restarted").strip()))
    quiz, lms.outage = user.place_quiz(lms), DOWN
    user.open_as_pupil(lms, quiz, "a private id").answer(right_answers(served.tool, quiz))
    failed_score(served.tool)
    with served.stopped():
        lms.outage = None
        change_scores(served.tool, due_at=0)  # as the pause would, a minute later
    (score,) = eventually(lambda: lms.scores)
    assert (score["userId"], score["scoreGiven"]) == ("a private id", 3)
    assert "A score did not reach restarted: it answered HTTP 503" in served.log
    assert "a private id" not in served.log


def test_pauses_double_to_an_hour_and_after_a_month_only_the_operator_retries(
    each_database, lms, quiz, run, tool, user
):
    lms.outage = DOWN
    user.open_as_pupil(lms, quiz).answer([0, 0, 0])
    failed_score(tool)
    for tries, pause in [(1, 120), (3, 480), (700, 3600)]:
        before = time.time()
        change_scores(tool, tries=tries, due_at=0, failure=None)
        assert before + pause <= failed_score(tool).due_at <= time.time() + pause
    change_scores(tool, marked_at=time.time() - courier.PATIENCE, due_at=0, failure=None)
    assert failed_score(tool).due_at is None
    assert "1 given up" in run("list").stdout
    lms.outage = None
    run("retry", "school")
    assert eventually(lambda: lms.scores)[0]["userId"] == "pupil"


@pytest.mark.parametrize(
    ("outage", "cause", "retried"),
    [
        ("redirect", "it answered with a redirect", True),
        ("<h1>Closed for maintenance</h1>", "its reply is not what LTI 1.3 asks for", True),
        (("", 401), "it answered HTTP 401", True),
        (("", 409), "it answered HTTP 409", False),
    ],
)
def test_no_other_reply_passes_for_delivery(lms, quiz, tool, user, outage, cause, retried):
    lms.outage = outage
    user.open_as_pupil(lms, quiz).answer([0, 0, 0])
    score = failed_score(tool)
    assert (score.failure, bool(score.due_at), score.delivered_at) == (cause, retried, None)


def test_two_registrations_with_one_issuer_each_use_and_reuse_their_own_token(lms, tool, user):
    user.visit(lms.registration_url(registration_link(tool, "another school")))
    quizzes = [user.place_quiz(lms, client_id) for client_id in lms.tools]
    for name in ("first", "second"):
        for quiz in quizzes:
            user.open_as_pupil(lms, quiz, name).answer([0, 0, 0])
    eventually(
        lambda: lms.score_posts == 4 and all(s.delivered_at or s.failure for s in stored(tool))
    )
    assert (len(lms.scores), lms.tokens_issued) == (4, 2)


def test_a_score_without_a_gradebook_column_is_kept_until_there_is_one(lms, quiz, user):
    page = user.open_as_pupil(lms, dataclasses.replace(quiz, graded=False))
    assert "doesn't go to the gradebook" in page.text
    assert "has not gone to the gradebook" in page.answer([0, 0, 0]).text
    user.open_as_pupil(lms, quiz)
    assert eventually(lambda: lms.scores)[0]["activity"] == quiz.id


def test_a_forgotten_pupil_starts_afresh(each_database, lms, quiz, run, tool, user):
    for name in ("stays", "leaves"):
        user.open_as_pupil(lms, quiz, name).answer([0, 0, 0])
    assert run("forget", "school", "leaves").stderr == "Scores erased: 1.\n"
    assert [score.user_id for score in stored(tool)] == ["stays"]
    assert "Check my answers" in user.open_as_pupil(lms, quiz, "leaves").text


@pytest.mark.parametrize("each_database", ["postgresql"], indirect=True)
def test_answers_sent_while_the_database_is_down_can_be_sent_again(
    each_database, lms, postgres_server, quiz, site, tool, user
):
    page, choices = user.open_as_pupil(lms, quiz), right_answers(tool, quiz)
    with postgres_server.stopped():
        refusal = page.answer(choices)
    assert (refusal.status, "Try again" in refusal.text) == (503, True)
    eventually(lambda: site.resources.database.answers)
    assert "3 of 3 right" in refusal.submit().text
    assert eventually(lambda: lms.scores)[0]["scoreGiven"] == 3
