"""A hand that works the scenario editor by pointer, in an open table's inches."""

from counterfire.gamebase.open_table.drawing import SCALE

ON_SCREEN = """([x, y]) => {
  const at = new DOMPoint(x, y).matrixTransform(document.querySelector("[data-layer=things]").getScreenCTM());
  return [at.x, at.y];
}"""


class Hand:
    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.wait_for_function("() => document.querySelector('#game[aria-busy=false] .thing')")

    def start(self, game, start):
        self.page.get_by_role("group", name=f"A new {game} scenario").get_by_role("button", name=start).click()
        self.settle()

    def pixel(self, at):
        return self.page.evaluate(ON_SCREEN, [at[0] * SCALE, at[1] * SCALE])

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
