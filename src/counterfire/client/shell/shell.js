// The browser edition's one real page. It starts the service worker and Python, and shows the other pages in a frame.

import { Answers } from "./answers.js";
import { ask, keepForOffline, startServiceWorker } from "./offline.js";
import { Python } from "./python.js";
import * as site from "./site.js";
import * as status from "./status.js";
import { Tab } from "./tab.js";

/** @typedef {{tab: Tab, python: Python, site: typeof site}} Lent what frame.js uses */

const INSECURE = "Counterfire needs an address that starts with https://, or one on this computer, such as localhost.";
const TOO_OLD = "This browser is too old for Counterfire. Update it, or use another.";
const BLOCKED =
  "This browser does not let Counterfire store games. Allow cookies and site data for this site, or leave private browsing, and try again.";
const TICK_MILLISECONDS = 200;

const tick = () => new Promise((resolve) => setTimeout(resolve, TICK_MILLISECONDS));

async function start() {
  if (!isSecureContext) return status.fail(INSECURE);
  if (!("DecompressionStream" in window && "WebAssembly" in window)) return status.fail(TOO_OLD);
  try {
    await startServiceWorker();
  } catch (error) {
    return status.fail(BLOCKED, error);
  }
  const python = new Python();
  const answers = new Answers(python);
  const tab = new Tab(answers, await ask("who am I"));
  Object.assign(window, { counterfire: /** @satisfies {Lent} */ ({ tab, python, site }) });

  navigator.serviceWorker.onmessage = async ({ data: { path, sent, isPage }, ports: [port] }) => {
    port?.postMessage(await (isPage ? tab.pageFor(path, sent) : answers.to(path, sent)));
    if (sent.method === "POST") askToPersist();
  };
  tab.open();
  showProgress(python, tab);
  await python.ready;
  document.documentElement.dataset.python = "ready";
  await replaceEarlyLobby(tab);
  await keepForOffline();
}

/** @type {(python: Python, tab: Tab) => Promise<void>} */
async function showProgress(python, tab) {
  while (!python.isReady) {
    const { received, total } = await ask("progress");
    if (received < total) status.showWork({ words: `Downloading Counterfire.${whatFollows(tab)}`, received, total });
    else status.showWork({ words: `Starting Counterfire.${whatFollows(tab)}` });
    await Promise.race([tick(), python.ready]);
  }
  // A page that takes long has no spinner of the browser's own.
  for (let ticks = tab.busy ? 3 : 0; ; await tick()) {
    ticks = tab.busy ? ticks + 1 : 0;
    if (ticks <= 4) status.showWork(ticks === 4 ? { words: "Opening…" } : undefined);
  }
}

/** @param {Tab} tab */
function whatFollows(tab) {
  if (site.isFriendsLink(location.hash)) return " Your friend's link opens next.";
  if (!tab.showsEarlyLobby) return "";
  return tab.busy ? " Your choice opens next." : " You can choose a game meanwhile.";
}

/** The true lobby has the person's games. It waits while a list may be open, since that would close. @param {Tab} tab */
async function replaceEarlyLobby(tab) {
  const choosing = () => document.querySelector("iframe")?.contentDocument?.activeElement?.matches("select, input");
  for (let ticks = 0; tab.busy || (tab.showsEarlyLobby && choosing() && ticks < 25); ticks++) await tick();
  if (tab.showsEarlyLobby) await tab.refresh();
}

let asked = false;

/** Or else a browser that is short of room may delete the games. Some ask the person, so this waits for a first move. */
function askToPersist() {
  if (!asked) navigator.storage.persist?.();
  asked = true;
}

start();
