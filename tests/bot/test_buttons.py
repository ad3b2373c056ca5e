import pytest

from countwise_bot.rendering.words import words
from tests.support.telegram_chats import PrivateChat, buttons_of

TEXT = "My sister is doctor."
SISTER, DOCTOR = "📈 sister", "📈 doctor"


@pytest.fixture
def graph(bot, chat):
    return bot.ask(chat, TEXT)[-1]


def test_a_button_swaps_the_graph_even_after_a_restart(bot, telegram, chat, graph):
    assert list(buttons_of(graph)) == [SISTER]
    bot.stop()
    bot.start()
    assert bot.press(chat, graph, SISTER) == []
    swapped = chat.replies[-1]
    assert swapped["caption"].startswith("sister — ")
    assert list(buttons_of(swapped)) == [DOCTOR]
    assert len(set(telegram.files.values())) == 2
    assert not telegram.spinning


def test_a_press_made_while_the_bot_was_down_is_answered(bot, telegram, chat, graph):
    bot.stop()
    chat.press(graph, SISTER)
    telegram.spinning.clear()
    bot.start()
    bot.settle()
    assert chat.replies[-1]["caption"].startswith("sister")
    assert "too old" in telegram.refusals.pop()


def test_a_double_tap_is_no_error(bot, telegram, chat, graph):
    chat.press(graph, SISTER)
    assert bot.press(chat, graph, SISTER) == []
    assert "not modified" in telegram.refusals.pop()


def test_a_button_whose_text_was_deleted_says_so(bot, chat, graph):
    chat.delete(graph["reply_to_message"])
    (reply,) = bot.press(chat, graph, SISTER)
    assert reply["text"] == words("en", "trouble.gone")


def test_a_button_on_an_inaccessible_message_says_so(bot, chat, graph):
    chat.delete(graph)
    (reply,) = bot.press(chat, graph, SISTER)
    assert reply["text"] == words("en", "trouble.gone")


def test_a_button_never_draws_another_word_of_an_edited_text(bot, chat, graph):
    original = chat.messages[graph["reply_to_message"]["message_id"]]
    bot.after(chat, lambda: chat.edit(original, "My mother is doctor."))
    (reply,) = bot.press(chat, graph, SISTER)
    assert reply["text"] == words("en", "trouble.gone")


def test_a_button_for_a_word_that_is_no_longer_a_noun_says_so(bot, chat, graph):
    ((button,),) = graph["reply_markup"]["inline_keyboard"]
    button["callback_data"] = button["callback_data"].replace(":3:", ":0:")
    (reply,) = bot.press(chat, graph, SISTER)
    assert reply["text"] == words("en", "trouble.gone")


def test_a_picture_goes_again_by_its_file_id(bot, telegram, graph):
    bot.ask(PrivateChat(telegram), TEXT)
    first, second = (call["photo"] for call in telegram.calls_of("sendPhoto"))
    assert isinstance(first, bytes)
    assert second == graph["photo"][0]["file_id"]


def test_a_file_id_that_telegram_forgot_is_replaced(bot, telegram, chat, graph):
    telegram.files.clear()
    assert "photo" in bot.ask(chat, TEXT)[-1]
    assert "wrong file identifier" in telegram.refusals.pop()
    bot.ask(chat, TEXT)
    assert len(telegram.files) == 1
