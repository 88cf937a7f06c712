// Keeps a campaign's page up to date. It asks for the campaign's revision, and fetches itself when that has changed.

import { setTime } from "./clock.js";
import { identify, keepAsSent, morph, wouldLoseTyping } from "./morphing.js";

const ASK_EVERY = 2000;
const PATIENCE = 10_000;
/** How long the page holds still after each of these, so that no button changes under a finger. */
const HOLDS = { pointerdown: 700, submit: 4000 };
const ANSWER = ":scope > :is(.refusal, .c-unsent)";
const LOST = "The connection is lost, so this page may be behind. It will catch up by itself.";
const GONE = "This page is no longer there. Its link may have been replaced.";
const HELD = "This has changed while you were typing. The page will catch up when you send or clear your words.";

let [stillUntil, asking, misses, moved] = [0, false, 0, false];

const parts = (page = document) => [...page.querySelectorAll("[data-live]")];

/** @param {string} words */
function say(words) {
  const notice = document.querySelector(".c-behind");
  if (notice && notice.textContent !== words) notice.textContent = words;
}

/** @param {string} address */
async function get(address) {
  const answer = await fetch(address, { signal: AbortSignal.timeout(PATIENCE) });
  if (!answer.ok) throw answer;
  return answer;
}

/** @param {HTMLElement} main */
async function hasChanged(main) {
  const { revision, now } = await (await get(main.dataset.live ?? "")).json();
  setTime(now);
  return revision !== main.dataset.revision;
}

/** @param {HTMLElement} main @returns {Promise<void>} */
async function catchUp(main) {
  const changed = moved || (await hasChanged(main));
  if (!(changed || moved)) return say("");
  const address = location.href;
  const page = new DOMParser().parseFromString(await (await get(address)).text(), "text/html");
  if (address !== location.href) return catchUp(main);
  if (Date.now() < stillUntil && !moved) return;
  // A refusal may lead to a page that is not live, and whose scripts this one lacks.
  if (!page.querySelector("script[src$='/live.js']")) return main.removeAttribute("data-live");
  // Why a form was refused stays in sight.
  page.querySelector("main")?.prepend(...[...main.querySelectorAll(ANSWER)].map((words) => words.cloneNode(true)));
  parts(page).forEach(identify);
  const pairs = parts().map((part) => ({ part, fresh: page.getElementById(part.id) ?? part }));
  if (pairs.some(({ part, fresh }) => wouldLoseTyping(part, fresh))) return say(HELD);
  for (const { part, fresh } of pairs) if (fresh !== part) morph(part, fresh);
  document.title = page.title;
  moved = false;
  say("");
  document.dispatchEvent(new Event("refreshed"));
}

async function ask() {
  const main = document.querySelector("main");
  if (!main?.dataset.live || asking || document.hidden) return;
  asking = true;
  try {
    await catchUp(main);
    misses = 0;
  } catch (failure) {
    if (++misses > 1) say(failure instanceof Response && failure.status === 404 ? GONE : LOST);
  }
  asking = false;
}

/** Turns the page into another view of itself, which it then keeps up to date. @param {string} address */
export function showInPlace(address) {
  history.replaceState(history.state, "", address);
  moved = true;
  ask();
}

// The answer to a form cannot be asked for again, so it takes the address of the page that it shows.
const { answers, address, revision } = document.querySelector("main")?.dataset ?? {};
if (answers && address) {
  keepAsSent(answers);
  history.replaceState(history.state, "", address);
}
parts().forEach(identify);
for (const [kind, hold] of Object.entries(HOLDS)) {
  addEventListener(kind, () => {
    stillUntil = Date.now() + hold;
  });
}
document.addEventListener("visibilitychange", ask);
setInterval(ask, ASK_EVERY);
if (!revision || document.querySelector("[data-ends]")) ask();
