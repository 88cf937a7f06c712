// A form is held back while the server does not answer, since the browser would swap what was typed for its error page.

const AWAY = [502, 504];
const NOT_SENT =
  "That was not sent, as Counterfire is not answering. Nothing is lost: check the connection, and try again.";

const notice = Object.assign(document.createElement("p"), { id: "unreachable", textContent: NOT_SENT });
notice.setAttribute("role", "alert");

/** It blocks, since a form can only be held back while its event lasts. */
function serverAnswers() {
  const request = new XMLHttpRequest();
  // The query gets it past the browser's cache.
  request.open("HEAD", `/static/icon.svg?${Math.random()}`, false);
  try {
    request.send();
  } catch {
    return false;
  }
  return !AWAY.includes(request.status);
}

/** @type {(event: SubmitEvent, method: string) => void} */
function holdIfAway(event, method) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const sentBy = event.submitter?.getAttribute("formmethod") ?? form.getAttribute("method") ?? "get";
  if (sentBy !== method || event.defaultPrevented) return;
  notice.remove();
  if (serverAnswers()) return;
  event.preventDefault();
  event.stopPropagation();
  // An open dialog would cover it.
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
}

// The browser edition, in its frame, has no server.
if (window === top) {
  // This comes first, so that the page never takes the form for sent.
  addEventListener("submit", (event) => holdIfAway(event, "post"), true);
  // This comes last, as a page's script may answer such a form itself.
  addEventListener("submit", (event) => holdIfAway(event, "get"));
}
addEventListener("online", () => notice.remove());
notice.onclick = () => notice.remove();
