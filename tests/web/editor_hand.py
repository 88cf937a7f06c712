"""A hand that works the scenario editor by pointer."""

from counterfire.gamebase.open_table.drawing import SCALE

ON_SCREEN = """([x, y]) => {
  const at = new DOMPoint(x, y).matrixTransform(document.querySelector("[data-layer=things]").getScreenCTM());
  return [at.x, at.y];
}"""
_PLAYED = r"""Number(document.querySelector("#testing .t-shares ~ p")?.textContent.match(/(\d+) games?\b/)[1])"""
_TESTED = f"""games => {_PLAYED} >= games || document.querySelector("#testing [role=alert]")"""


class Hand:
    def __init__(self, page, scale=SCALE):
        """Points are in an open table's inches. With a scale of 1, they are the board's own."""
        self.page, self.scale = page, scale

    def settle(self):
        self.page.wait_for_function("() => document.querySelector('#game[aria-busy=false] .thing')")

    def start(self, game, start):
        self.page.get_by_role("group", name=f"A new {game} scenario").get_by_role("button", name=start).click()
        self.settle()

    def pixel(self, at):
        return self.page.evaluate(ON_SCREEN, [at[0] * self.scale, at[1] * self.scale])

    def press(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).locator("visible=true").first.click()
            self.settle()

    def unfold(self, name):
        self.page.locator("summary", has_text=name).first.click()

    def drag(self, first, *rest):
        """With one point, it is a click."""
        self.page.mouse.move(*self.pixel(first))
        self._carry(rest)

    def pull(self, element, *points):
        """A handle, or a tool from its shelf."""
        element.hover()
        self._carry(points)

    def handle(self, name):
        return self.page.locator(f'[data-handle="{name}"]')

    def tool(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def _carry(self, points):
        self.page.mouse.down()
        for at in points:
            self.page.mouse.move(*self.pixel(at), steps=4)
        self.page.mouse.up()
        self.settle()

    def fill(self, label, text):
        field = self.page.get_by_label(label, exact=True).locator("visible=true").first
        field.fill(str(text))
        field.blur()
        self.settle()

    def choose(self, label, name):
        self.page.get_by_label(label, exact=True).locator("visible=true").first.select_option(label=name)
        self.settle()

    def test(self, games):
        """Run Test until it has played so many games, stop it, and see its heat map. Gives the number played."""
        panel = self.page.locator("#testing")
        panel.get_by_role("button", name="Test").click()
        self.page.wait_for_function(_TESTED, arg=games, polling=100)
        assert not panel.get_by_role("alert").all_inner_texts(), panel.inner_text()
        if (stop := panel.get_by_role("button", name="Stop")).count():
            stop.click()
        panel.get_by_role("button", name="Positions").click()
        self.page.locator("path.heat").first.wait_for()
        assert "%" in panel.locator(".t-shares").inner_text()
        return self.page.evaluate(f"() => {_PLAYED}")
