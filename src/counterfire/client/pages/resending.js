// What a double click and the Back button do, on every page. The browser edition's shell sees to both itself.

/** For so many milliseconds, the same form is not sent again. That must end, as a download leaves its page open. */
const PATIENCE = 5000;

let sent = { what: "", until: 0 };

// On the window, this comes after the page's own checks and questions.
addEventListener("submit", (event) => {
  const [form, button] = [/** @type {HTMLFormElement} */ (event.target), event.submitter];
  const setting = (/** @type {string} */ name) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  if (event.defaultPrevented || setting("method") !== "post") return;
  const pressed = [button?.getAttribute("name"), button?.getAttribute("value")];
  const what = JSON.stringify([setting("action"), pressed, [...new FormData(form)]]);
  if (what === sent.what && performance.now() < sent.until) event.preventDefault();
  else sent = { what, until: performance.now() + PATIENCE };
});

addEventListener("pageshow", ({ persisted }) => {
  sent = { what: "", until: 0 };
  // After Back, the browser shows its old copy of a list, which lacks the game or draft that was just begun.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const old = persisted || arrival?.type === "back_forward";
  if (old && window === top && document.querySelector("[data-lists-work]")) location.reload();
});
