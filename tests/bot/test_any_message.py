from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from countwise_bot.rendering.words import words
from tests.support.telegram_chats import PrivateChat, buttons_of

COMMANDS = [
    "",
    "/check ",
    "/noun ",
    "/examples ",
    "/cues ",
    "/improve ",
    "/improve paper countable ",
    "/compare ",
    "/compare I need paper. | ",
    "/quiz ",
    "/start quiz-",
]
pieces = st.text(st.characters(codec="utf-8"), max_size=8) | st.sampled_from(
    ["My sister is doctor. ", "an advice ", "paper", "😀", "\n", "$x$ ", "<b>", "\u202e", "%2F"]
)
seeded = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=80,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


@seeded
@given(st.sampled_from(COMMANDS), st.lists(pieces, max_size=6))
def test_any_message_gets_a_valid_answer(bot, telegram, command, pieces):
    text = (command + "".join(pieces)).strip() or "."
    replies = bot.ask(PrivateChat(telegram), text)
    assert replies
    assert words("en", "trouble.failed") not in [reply.get("text") for reply in replies]
    assert telegram.refusals == []


@settings(seeded, max_examples=15)
@given(
    st.text(st.characters(codec="utf-8"), max_size=8),
    st.text(st.characters(max_codepoint=0x24F, categories=["L", "N", "P", "S"]), max_size=12),
    st.integers(0, 12),
)
def test_a_quiz_on_any_text_gives_valid_polls(bot, telegram, noise, name, repeats):
    chat, take = PrivateChat(telegram), words("en", "quiz.take_here")
    sentence = f"We gave {f'Mr {name} ' * repeats}an apple and some advice."
    (preview,) = bot.ask(chat, f"/quiz\nShe bought a lamp. {sentence}\n\n{noise}".strip())
    assert take in buttons_of(preview)
    assert any("poll" in reply for reply in bot.press(chat, preview, take))
    assert telegram.refusals == []
