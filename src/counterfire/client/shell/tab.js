// Showing pages in a frame as if they were the tab's own, so that Python need not start again for each.
// Each page gets a new frame, which adds nothing to the history. The shell alone keeps that, and the address bar.

import { byId } from "../common/dom.js";
import { download, framed, isPage } from "./answers.js";
import { watch } from "./page-state.js";
import { GET } from "./python.js";
import { addressOf, pathOf, SITE, withoutFragment } from "./site.js";
import * as status from "./status.js";

/** @import { Answers, Arrival } from "./answers.js" */
/** @import { Answer, Sent } from "./python.js" */
/** @typedef {(later: Window) => void} Restore */
/**
 * @typedef {object} Shown
 * @property {HTMLIFrameElement} frame
 * @property {Arrival} page
 * @property {() => Restore | undefined} note
 */

const UNSAVED = "Your last change is not kept yet. Leave this page anyway?";

export class Tab {
  #fetching = false;
  /** @type {Shown | undefined} */
  #shown;
  /** @type {Shown | undefined} */
  #arriving;
  /** @type {Restore | undefined} */
  #restore;
  /** The page that the arriving frame is about to ask for. @type {Arrival | undefined} */
  #unclaimed;
  /** By entry of the history. @type {Map<string, Restore | undefined>} */
  #left = new Map();
  #entry = "";
  #visits = 0;

  /**
   * @param {Answers} answers
   * @param {string} id the service worker's name for this tab
   */
  constructor(answers, id) {
    this.answers = answers;
    this.root = `${SITE}page/${id}`;
    addEventListener("popstate", () => this.#followHistory());
    // The browser's own Print prints the shell, which would cut the frame off after one sheet.
    addEventListener("beforeprint", () => {
      const height = this.#shown?.frame.contentDocument?.documentElement.scrollHeight;
      document.documentElement.style.setProperty("--printed-height", `${height}px`);
    });
  }

  /** Whether a page has been asked for, and is not yet shown. */
  get busy() {
    return this.#fetching || Boolean(this.#arriving);
  }

  get showsEarlyLobby() {
    return Boolean(this.#shown?.page.early);
  }

  /**
   * @param {string} path
   * @param {Sent} sent
   */
  async go(path, sent = GET) {
    if (sent === GET && path.includes("#") && this.#shows(path)) {
      this.#enter(path, path !== pathOf(location));
      return this.#scrollTo(path);
    }
    // A link is asked about only once it is known to lead to a page, and not to a download.
    if (sent !== GET && !this.#mayLeave()) return;
    const page = await this.#fetch(path, sent);
    if (!page || (sent === GET && !this.#mayLeave())) return;
    // A form's own answer has no address to come back to, so it keeps the form's.
    const address = page.method === "GET" ? page.path : pathOf(location);
    this.#enter(address, sent !== GET || address !== pathOf(location));
    this.#show(page);
  }

  /** Show what the address bar says. @param {() => Restore | undefined} restore */
  async open(restore = () => undefined) {
    const page = await this.#fetch(pathOf(location), GET);
    if (!page) return void (this.#shown || this.busy || this.go("/"));
    this.#enter(page.path, false);
    this.#show(page, restore());
  }

  /** Load the page again, and keep what the person has done to it. */
  refresh() {
    return this.open(() => this.#shown?.note());
  }

  /** A page has changed its own address. @type {(view: Window, path: string) => void} */
  mirror(view, path) {
    const own = [this.#shown, this.#arriving].find((each) => each?.frame.contentWindow === view);
    if (own?.page.method !== "GET") return;
    own.page.path = path;
    if (own === (this.#arriving ?? this.#shown)) this.#enter(path, false);
  }

  /** What the service worker gives a frame. @type {(path: string, sent: Sent) => Promise<Answer>} */
  async pageFor(path, sent) {
    const ready = this.#unclaimed;
    this.#unclaimed = undefined;
    return framed(ready ?? (await this.answers.to(path, sent)));
  }

  /** A page's scripts have run. @param {Window} view */
  loaded(view) {
    const arriving = this.#arriving;
    if (arriving?.frame.contentWindow !== view) return;
    this.#shown?.frame.remove();
    this.#shown = arriving;
    this.#arriving = undefined;
    arriving.frame.className = "";
    arriving.note = watch(view);
    status.pageShown();
    if (!view.document.hasFocus()) view.focus();
    // A browser ignores autofocus in a frame that replaces a focused one.
    const wanted = /** @type {HTMLElement | null} */ (view.document.querySelector("[autofocus]:not(dialog *)"));
    if (view.document.activeElement === view.document.body) wanted?.focus();
    this.#restore?.(view);
    this.retitle(view);
  }

  /** @param {Window} view */
  retitle(view) {
    if (this.#shown?.frame.contentWindow === view) document.title = this.#shown.frame.title = view.document.title;
  }

  /** Gives nothing for a download, or if another page has been asked for since. @type {(path: string, sent: Sent) => Promise<Arrival | undefined>} */
  async #fetch(path, sent) {
    const visit = ++this.#visits;
    this.#fetching = true;
    const answer = await this.answers.to(path, sent);
    if (visit === this.#visits) this.#fetching = false;
    if (isPage(answer)) return visit === this.#visits ? answer : undefined;
    if (answer.body.length) download(answer);
  }

  /** @type {(page: Arrival, restore?: Restore) => void} */
  #show(page, restore) {
    this.#arriving?.frame.remove();
    const frame = Object.assign(document.createElement("iframe"), {
      className: "arriving",
      src: this.root + page.path,
    });
    this.#arriving = { frame, page, note: () => undefined };
    this.#unclaimed = page;
    this.#restore = restore;
    byId("pages").append(frame);
  }

  /** @type {(path: string, isNew: boolean) => void} */
  #enter(path, isNew) {
    if (isNew) this.#left.set(this.#entry, this.#shown?.note());
    this.#entry = (!isNew && history.state) || crypto.randomUUID();
    history[isNew ? "pushState" : "replaceState"](this.#entry, "", addressOf(path));
  }

  #followHistory() {
    const path = pathOf(location);
    const restore = this.#left.get(history.state);
    this.#left.set(this.#entry, this.#shown?.note());
    if (!this.#shows(path) || path === this.#shown?.page.path) {
      if (this.#mayLeave()) return void this.open(() => restore);
      return this.#enter(this.#shown?.page.path ?? "/", true);
    }
    this.#enter(path, false);
    this.#scrollTo(path);
    if (this.#shown?.frame.contentWindow) restore?.(this.#shown.frame.contentWindow);
  }

  /** A browser does not ask a page whose frame is removed whether it has unsaved work, so the shell does. */
  #mayLeave() {
    const leaving = new Event("beforeunload", { cancelable: true });
    this.#shown?.frame.contentWindow?.dispatchEvent(leaving);
    return !leaving.defaultPrevented || confirm(UNSAVED);
  }

  /** @param {string} path */
  #shows(path) {
    const page = this.#shown?.page;
    return !this.busy && page?.method === "GET" && withoutFragment(page.path) === withoutFragment(path);
  }

  /** With no fragment at all, the frame would load again. @param {string} path */
  #scrollTo(path) {
    if (!this.#shown) return;
    this.#shown.page.path = path;
    this.#shown.frame.contentWindow?.location.replace(this.root + (path.includes("#") ? path : `${path}#`));
  }
}
