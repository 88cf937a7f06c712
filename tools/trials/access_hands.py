"""Three ways to work the table: a finger, with the browser's real touch events, a mouse, and the keyboard alone."""

from abc import ABC, abstractmethod
from collections import Counter

from playwright.sync_api import Locator, Page

Point = tuple[float, float]
CARRYING = "[data-key='Put it back']"


class Stuck(AssertionError):
    """The page cannot be worked in this way."""


def middle(thing: Locator) -> Point:
    """Of a piece, the middle of its body, without its caption."""
    x, y = thing.evaluate("""thing => {
        const box = (thing.matches(".piece") ? thing.querySelector(".token") : thing).getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    }""")
    return x, y


class Hand(ABC):
    def __init__(self, page: Page) -> None:
        self.page = page
        self.used: Counter[str] = Counter()

    @abstractmethod
    def choose(self, thing: Locator) -> None: ...

    @abstractmethod
    def move(self, thing: Locator, across: int, down: int) -> None:
        """Move a piece on an open table by so many steps, of about an inch."""

    @abstractmethod
    def put_down(self) -> None:
        """What was picked up, a step from where it was."""

    @abstractmethod
    def turn(self, handle: Locator) -> None: ...

    @abstractmethod
    def zoom_in(self) -> None: ...

    @abstractmethod
    def pan(self, across: int) -> None: ...

    @abstractmethod
    def check(self) -> None:
        """What must hold after each step."""

    def settle(self) -> None:
        """Until the page wants something."""
        idle = "#game[aria-busy=false]"
        wants = f"{idle}:not(:has([data-layer=in-hand] > *)), {idle} {CARRYING}, dialog[open]"
        self.page.wait_for_function("wants => document.querySelector(wants)", arg=wants, timeout=60_000, polling=30)


class Pointer(Hand):
    STEP_PIXELS = 13

    @abstractmethod
    def tap(self, x: float, y: float) -> None: ...

    @abstractmethod
    def drag(self, start: Point, end: Point) -> None: ...

    def choose(self, thing: Locator) -> None:
        place = self._reach(thing)
        self.used["taps on the board"] += thing.evaluate("thing => !!thing.closest('#board')")
        self.page.wait_for_function("() => !document.querySelector('[aria-disabled]')", polling=30)
        self.tap(*place)
        self.used["taps"] += 1

    def move(self, thing: Locator, across: int, down: int) -> None:
        x, y = self._reach(thing)
        self.drag((x, y), (x + across * self.STEP_PIXELS, y + down * self.STEP_PIXELS))
        self.used["moves"] += 1

    def put_down(self) -> None:
        x, y = self._reach(self.page.locator("[data-layer=in-hand] > *"))
        self.tap(x + self.STEP_PIXELS, y)
        self.used["moves"] += 1

    def turn(self, handle: Locator) -> None:
        x, y = self._reach(handle)
        self.drag((x, y), (x + 25, y + 25))
        self.used["turns"] += 1

    def pan(self, across: int) -> None:
        self._pan_by(-60 * across, 0)

    def check(self) -> None:
        window = self.page.viewport_size
        if window and (width := self.page.evaluate("document.documentElement.scrollWidth")) > window["width"]:
            raise Stuck(f"the page is {width} pixels wide")

    def _reach(self, thing: Locator) -> Point:
        """Scroll to a button, or pan the board to a piece."""
        if not thing.evaluate("thing => thing instanceof SVGElement"):
            thing.evaluate("thing => thing.scrollIntoView({block: 'nearest', inline: 'nearest'})")
            return middle(thing)
        self.page.evaluate("scrollTo(0, 0)")
        for _ in range(30):
            (x, y), (to_x, to_y) = middle(thing), middle(self.page.locator("#board"))
            if self.page.evaluate("([x, y]) => !!document.elementFromPoint(x, y)?.closest('#board')", [x, y]):
                return x, y
            self._pan_by(max(-110, min(110, to_x - x)), max(-110, min(110, to_y - y)))
        raise Stuck(f"panning does not bring {thing.get_attribute('data-key')} within reach")

    def _pan_by(self, across: float, down: float) -> None:
        x, y = self._bare_ground()
        self.drag((x, y), (x + across, y + down))
        self.used["pans"] += 1

    def _bare_ground(self) -> Point:
        """Well clear of any piece that would be dragged, since the browser takes a near touch for one on it."""
        x, y = self.page.evaluate("""() => {
            scrollTo(0, 0);
            const middle = (it) => {
                const box = it.getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2];
            };
            const [x, y] = middle(document.getElementById("board"));
            const held = [...document.querySelectorAll(".draggable")].map(middle);
            const gap = (spot) => Math.min(999, ...held.map((at) => Math.hypot(at[0] - spot[0], at[1] - spot[1])));
            const spots = [-60, 0, 60].flatMap((across) => [-60, 0, 60].map((down) => [x + across, y + down]));
            return spots.sort((one, other) => gap(other) - gap(one))[0];
        }""")
        return x, y


class Finger(Pointer):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._session = page.context.new_cdp_session(page)

    def tap(self, x: float, y: float) -> None:
        self.page.touchscreen.tap(x, y)

    def drag(self, start: Point, end: Point) -> None:
        self.swipe([start], [end])

    def zoom_in(self) -> None:
        x, y = self._bare_ground()
        self.swipe([(x, y), (x + 30, y)], [(x, y), (x + 45, y)])

    def swipe(self, starts: list[Point], ends: list[Point]) -> None:
        """The fingers lift while they still move, as in a flick."""
        for kind, share in (("touchStart", 0), ("touchMove", 0.3), ("touchMove", 0.6), ("touchMove", 1)):
            points = [
                {"id": finger, "x": x + (to_x - x) * share, "y": y + (to_y - y) * share}
                for finger, ((x, y), (to_x, to_y)) in enumerate(zip(starts, ends, strict=True))
            ]
            self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self._session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


class Mouse(Pointer):
    def tap(self, x: float, y: float) -> None:
        self.page.mouse.click(x, y)

    def drag(self, start: Point, end: Point) -> None:
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def zoom_in(self) -> None:
        self.page.mouse.move(*self._bare_ground())
        self.page.mouse.wheel(0, -200)


class Keys(Hand):
    MOST_PRESSES = 400

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
            self.used["key presses"] += 1

    def choose(self, thing: Locator) -> None:
        self._reach(thing)
        self.press("Enter")

    def move(self, thing: Locator, across: int, down: int) -> None:
        self._reach(thing)
        self.press("m")
        self.page.wait_for_selector("#game[aria-busy=false]")
        self.press(*["ArrowRight"] * across, *["ArrowLeft"] * -across, *["ArrowDown"] * down, *["ArrowUp"] * -down)
        self._drop()

    def put_down(self) -> None:
        self.press("ArrowRight")
        self._drop()

    def turn(self, handle: Locator) -> None:
        self.press("t", "ArrowRight", "ArrowRight", "Enter")
        self.used["turns"] += 1

    def zoom_in(self) -> None:
        self.press("+", "+")

    def pan(self, across: int) -> None:
        self.press("d" if across > 0 else "a")

    def check(self) -> None:
        if not self.page.evaluate("document.activeElement.matches(':focus-visible')"):
            raise Stuck("the focus is lost, or is not shown")

    def _drop(self) -> None:
        """The page goes on offering to put the piece back until the server has answered."""
        self.press("Enter")
        self.page.wait_for_selector(CARRYING, state="detached")
        self.used["moves"] += 1

    def _reach(self, thing: Locator) -> None:
        key = thing.evaluate("it => it.closest('#buttons') ? 'o' : it.closest('#board, #sheets') ? 'n' : 'Tab'")
        element = thing.element_handle()
        for _ in range(self.MOST_PRESSES):
            if element.evaluate("it => it === document.activeElement"):
                return
            self.press(key)
        raise Stuck(f"{key} never comes to {thing.text_content()}")
