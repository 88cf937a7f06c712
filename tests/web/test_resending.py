"""A double click, and Back."""

from playwright.sync_api import expect

PRESS_TWICE = """button => {
  const held = [];
  const note = (event) => { held.push(event.defaultPrevented); event.preventDefault(); };
  addEventListener("submit", note);
  button.click();
  button.click();
  button.form.elements.seat[1].click();
  button.click();
  removeEventListener("submit", note);
  return held;
}"""


def test_a_form_is_sent_once_unless_it_changes_and_back_shows_the_game_that_it_began(open_page):
    page = open_page()
    play = page.get_by_role("button", name="Play", exact=True).first
    assert play.evaluate(PRESS_TWICE) == [False, True, False]

    page.get_by_label("Against").first.select_option("person")
    with page.expect_navigation():
        play.click()
    game = page.url.rpartition("/")[2]
    page.go_back(wait_until="commit")
    expect(page.locator(f".games a[href$='{game}']")).to_be_visible()


def test_a_form_that_cannot_reach_the_server_keeps_what_was_typed(open_page, server):
    page = open_page()
    page.goto(f"{server.url.rstrip('/')}/campaigns")
    (name := page.get_by_label("Name of the campaign")).fill("Cut off")
    page.context.set_offline(True)
    name.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("That was not sent")
    expect(name).to_have_value("Cut off")

    page.context.set_offline(False)
    name.press("Enter")
    expect(page.locator(".c-name")).to_have_text("Cut off")
