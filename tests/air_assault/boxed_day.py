"""One day of a boxed campaign, by clicks. It is played in both editions."""

from playwright.sync_api import expect

from counterfire.api.game import new_game
from tests.web.player import Player


def record(path):
    """On its first morning, Allied VIP has been drawn."""
    game = new_game("air-assault/campaign", seed=10, options={"missions": "table"})
    for choice in ("buy a-10a", "buy ah-64a", "buy uh-60", "done", "done"):
        game.play(choice)
    game.save(path)
    return path


class Reporter(Player):
    def push(self, name, within="#game"):
        self.click(self.page.locator(within).get_by_role("button", name=name).first)
        self.wait()

    def enter(self, sheet, line, button="+", times=1):
        for _ in range(times):
            self.push(button, f".spread[data-key*='{sheet}'] [data-key='{line}']")

    def until(self, name):
        """Events on the way are answered with their first button."""
        while not self.page.locator("#buttons").get_by_role("button", name=name).count():
            self.push("", "#buttons")
        self.push(name, "#buttons")


def fly_the_day(page, look):
    player = Reporter(page)
    for aircraft, target in (("A-10A #1", "Mechanized"), ("AH-64A #2", "Allied VIP"), ("UH-60 #3", "Allied VIP")):
        player.enter("Hangar", aircraft, "Assign")
        player.enter("Targets", target, "Send it here")
    player.push("Fly the day")
    player.push("Allied VIP", "#buttons")
    player.push("Suggested loads")
    player.push("Fly it on the table")
    look("set-up")
    player.until("Enter the outcome")
    player.enter("objective", "VIP", "Picked up by")
    player.push("File the report")
    expect(page.locator("#refusal")).to_contain_text("not complete until its hex is clear")
    look("refused")
    player.push("All were destroyed")
    player.enter("UH-60", "Stress gained", times=2)
    player.enter("UH-60", "Engine hits")
    look("form")
    player.push("File the report")
    player.push("Undo")
    player.enter("AH-64A", "Wounds")
    player.push("File the report")
    look("check")
    player.push("Fly home")
    player.until("Continue")
    player.push("Suggested loads")
    player.push("Fly it on the table")
    player.until("Enter the outcome")
    player.enter("Enemies", "Tank", times=2)
    player.enter("Enemies", "APC", times=4)
    look("strike")
    player.push("File the report")
    player.push("Fly home")
    player.until("Continue")
    diary = page.locator(".spread[data-key='Campaign diary']")
    expect(diary).to_contain_text("mission accomplished")
    expect(diary).to_contain_text("reduced to Half")
    player.push("Repair Engine")
    player.push("Treat the wound")
    player.push("End the day")
    expect(page.locator("body")).to_contain_text("Day 2 of 4")
