import re

from playwright.sync_api import expect

from tests.support.essays import text_of, unzipped, word_file, zip_of
from tests.web.steps import assert_usable, check, copied, downloaded, press

WRONG, RIGHT = "My sister is doctor.", "My sister is a doctor."
MARKUP = '<img src=x onerror="alert(1)"> <b>&amp;</b>'


def heading(page, name):
    return page.get_by_role("heading", name=name)


def test_edits_are_shown_in_place_decided_by_group_and_copied(page):
    assert_usable(page)
    check(page, f"😀 {WRONG} These informations are useful. I like dog.")
    expect(heading(page, "3 mistakes found")).to_be_focused()
    expect(page.locator(".marked del")).to_have_text(["These", "informations", "are", "dog"])
    expect(page.get_by_text("Only articles (a, an, the) and countability")).to_be_visible()
    assert copied(page) == f"😀 {RIGHT} This information is useful. I like dogs."

    job, information, dog = page.locator(".changes li").all()
    information.get_by_label("Reject").check()
    dog.get_by_label("Use “a dog”").check()
    assert copied(page) == f"😀 {RIGHT} These informations are useful. I like a dog."
    job.get_by_text("Why?").click()
    expect(job.get_by_text("Right: ")).to_be_visible()
    assert_usable(page)
    press(page, "Reject all")
    assert copied(page) == page.get_by_role("textbox", name="Your text").input_value()


def test_a_noun_shows_its_curve_and_the_curve_follows_the_sentence(page):
    check(page, "My sister reads the paper every morning.")
    page.get_by_role("button", name=re.compile("^paper, ")).click()
    expect(heading(page, re.compile("^paper"))).to_be_focused()
    expect(page.get_by_role("img", name="chance of the countable")).to_be_in_viewport()
    expect(heading(page, "Cue words")).to_have_count(2)
    examples = page.locator("#check-panel .examples li")
    press(page, "More examples")
    expect(examples.nth(4)).to_contain_text("paper")
    page.locator("#check-panel").get_by_text("The curve as text").click()
    expect(page.get_by_role("row", name="the noun itself")).to_contain_text("paper")
    assert_usable(page)

    page.get_by_role("tab", name="Write examples").click()
    curve, sentence = page.locator(".authoring .curve"), page.get_by_label("Your sentence")
    expect(curve).to_contain_text("wrote")
    sentence.fill("He drew on the paper.")
    expect(curve).to_contain_text("drew")
    press(page, "Uncountable")
    proposal = page.locator(".proposal").first
    proposed = proposal.inner_text()
    assert_usable(page)
    proposal.click()
    expect(sentence).to_have_value(proposed)
    expect(page.get_by_role("status").filter(has_text="On context")).to_have_text(
        re.compile(r"“paper” is (\d|10)% countable")
    )


def test_a_quiz_is_built_edited_tried_and_downloaded(page):
    page.get_by_role("tab", name="Make a quiz").click()
    page.get_by_role("combobox", name="Topic").select_option("food")
    page.get_by_label("Number of questions").fill("4")
    with page.expect_response("**/v1/exercises") as made:
        press(page, "Make quiz")
    replaced, removed, right, wrong = made.value.json()["items"]
    questions = page.locator(".questions > li")
    with page.expect_response("**/v1/exercises") as made:
        press(questions.nth(0), "Replace")
    (new,) = made.value.json()["items"]
    assert new["id"] != replaced["id"]
    expect(page.locator(f"[name='{new['id']}']").first).to_be_visible()
    press(questions.nth(1), "Remove")

    questions.nth(1).get_by_role("radio").nth(right["answer"]).check()
    questions.nth(2).get_by_role("radio").nth(int(wrong["answer"] == 0)).check()
    press(page, "Check answers")
    expect(page.get_by_text("1 of 3 right.")).to_be_visible()
    expect(questions.nth(2)).to_contain_text(wrong["explanation"])
    assert_usable(page)

    page.get_by_role("combobox", name="Format").select_option("moodle")
    with page.expect_request("**/v1/exercises/export") as sent:
        name, content = downloaded(page, "Download quiz")
    assert sent.value.post_data_json["items"] == [new, right, wrong]
    assert removed not in sent.value.post_data_json["items"]
    assert (name, content.count(b'type="multichoice"')) == ("countwise.xml", 3)


def test_a_misspelt_noun_gets_its_nearest_once(open_page):
    page = open_page(refusals=[404])
    page.get_by_role("tab", name="Make a quiz").click()
    page.get_by_role("radio", name="My nouns").check()
    page.get_by_label("Nouns, with commas").fill("furnitur")
    press(page, "Make quiz")
    assert page.locator(".status.error").inner_text().count("furniture") == 1


def test_a_class_s_essays_are_summed_up_marked_and_made_into_a_quiz(page):
    essays = zip_of({"Anna.docx": word_file(WRONG), "Boris.txt": WRONG, "Chie.pdf": "%PDF-1.7"})
    with page.expect_file_chooser() as chooser:
        press(page, "Open essays…")
    chooser.value.set_files({"name": "7b.zip", "mimeType": "application/zip", "buffer": essays})
    expect(heading(page, "2 essays checked, 1 file not read")).to_be_focused()
    expect(page.get_by_text("This is a PDF.")).to_be_visible()
    expect(page.locator(".bars li")).to_have_text(["Missing article2"])
    _, marked = downloaded(page, "Download 7b-marked.zip")
    assert text_of(unzipped(marked)["Anna.docx"], accept=True) == RIGHT
    press(page, "Boris.txt")
    assert copied(page) == RIGHT
    assert_usable(page)
    with page.expect_response("**/v1/exercises") as made:
        press(page, "Make a quiz on these")
    assert {item["kind"] for item in made.value.json()["items"]} == {"missing_article"}
    expect(heading(page, "5 questions")).to_be_focused()


def test_markup_stays_text_when_typed_dropped_or_in_a_name(open_page):
    page, name = open_page(), "<img src=x>.txt"
    dropped = page.evaluate_handle(
        """([text, name]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([text], name));
            return transfer;
        }""",
        [f"{MARKUP} Look. {WRONG}", name],
    )
    page.get_by_role("textbox", name="Your text").dispatch_event("drop", {"dataTransfer": dropped})
    expect(heading(page, name)).to_be_visible()
    expect(page.locator(".marked")).to_contain_text(MARKUP)
    check(page, f"{MARKUP} I ate a apple.")
    expect(page.locator(".marked")).to_contain_text("apple")
    assert copied(page) == f"{MARKUP} I ate an apple."

    page.get_by_role("tab", name="Write examples").click()
    page.get_by_label("Your sentence").fill("I ate a apple <img src=x>.")
    expect(page.get_by_text("Read as corrected: I ate an apple <img src=x>.")).to_be_visible()
    expect(page.locator("main img")).to_have_count(0)


def test_a_suggestion_is_applied_only_when_accepted(open_page):
    page = open_page()

    def as_suggestions(route):
        real = route.fetch().json()
        route.fulfill(json=real | {"edits": [], "suggestions": real["edits"]})

    page.route("**/v1/correct", as_suggestions)
    check(page, WRONG)
    expect(heading(page, "No mistakes found, 1 suggestion")).to_be_visible()
    assert copied(page) == WRONG
    assert_usable(page)
    page.get_by_label("Accept").check()
    assert copied(page) == RIGHT


def test_the_keyboard_alone_is_enough(open_page):
    page = open_page()
    page.get_by_role("textbox", name="Your text").fill(WRONG)
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("button", name="sister, countable")).to_be_visible()
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_label("Accept", exact=True)).to_be_focused()
    page.keyboard.press("ArrowRight")
    assert copied(page) == WRONG
    page.get_by_role("tab", name="Check writing").press("ArrowLeft")
    expect(heading(page, "Build a quiz")).to_be_visible()
    page.go_back()
    expect(heading(page, "Your text")).to_be_visible()


def test_a_russian_browser_in_dark_mode(open_page):
    page = open_page(locale="ru-RU", color_scheme="dark")
    press(page, "Try an example")
    expect(page.locator(".changes [lang=ru]").first).to_contain_text(re.compile("[а-я]"))
    expect(heading(page, "Examples").first).to_be_visible()
    assert_usable(page)


def test_the_key_is_asked_for_once(open_page, api_server):
    page = open_page(with_key=False, refusals=[401])
    check(page, WRONG)
    key = page.get_by_label("Key", exact=True)
    key.fill("not-the-key")
    assert_usable(page)
    press(page, "Use key")
    expect(page.get_by_text("That key is wrong")).to_be_visible()
    key.fill(f" {api_server.key} ")
    press(page, "Use key")
    assert copied(page) == RIGHT
    page.reload()
    check(page, WRONG)
    assert copied(page) == RIGHT
    press(page, "Forget my key")
    check(page, WRONG)
    press(page, "Cancel")
    expect(page.get_by_text("This server needs a key. Ask")).to_be_visible()


def test_a_token_in_the_page_stands_in_for_the_key(open_page, api_server):
    page = open_page(with_key=False)
    tag = f'<head><meta name="countwise-token" content="{api_server.key}">'
    html = api_server.client.get("/").text.replace("<head>", tag)
    page.route(f"{api_server.url}/", lambda route: route.fulfill(response=route.fetch(), body=html))
    page.reload()
    check(page, WRONG)
    assert copied(page) == RIGHT
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_a_refusal_states_its_cause_and_keeps_the_text(open_page):
    page, text = open_page(refusals=[413]), "word " * 10_001
    check(page, text)
    expect(page.get_by_text("the limit is 50,000")).to_be_visible()
    expect(page.get_by_role("textbox", name="Your text")).to_have_value(text)


def test_the_policy_allows_nothing_inline_and_nothing_from_elsewhere(api_server):
    policy = api_server.client.get("/").headers["Content-Security-Policy"]
    sources = {source for rule in policy.split(";") for source in rule.split()[1:]}
    assert policy.startswith("default-src 'none'")
    assert sources == {"'none'", "'self'", "'script'"}
