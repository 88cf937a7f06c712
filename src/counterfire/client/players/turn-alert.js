// Saying that it is the player's turn: in the tab's title and, if they wish, by a notification.

import { byId } from "../common/dom.js";
import { recall, remember } from "../common/preferences.js";

export class TurnAlert {
  #title = document.title;
  /** @type {boolean | null} */
  #asked = null;
  /** @type {Notification | null} */
  #shown = null;

  constructor() {
    const wish = byId("notify", HTMLInputElement);
    // Browsers offer notifications only on HTTPS and on the host's own computer.
    const offered = isSecureContext && "Notification" in window;
    byId("notify-label").hidden = !offered;
    wish.checked = offered && Notification.permission === "granted" && recall("notify") === "on";
    wish.onchange = async () => {
      wish.checked &&= (await Notification.requestPermission()) === "granted";
      remember("notify", wish.checked ? "on" : "off");
    };
  }

  /** @param {boolean} asked */
  show(asked) {
    document.title = asked ? `● Your turn · ${this.#title}` : this.#title;
    if (!asked) this.#shown?.close();
    else if (this.#asked === false && byId("notify", HTMLInputElement).checked && !document.hasFocus()) this.#notify();
    this.#asked = asked;
  }

  #notify() {
    try {
      this.#shown = new Notification("Your turn", { body: this.#title, icon: "/static/icon.svg" });
      this.#shown.onclick = () => focus();
    } catch {
      // Phones allow them only to installed apps. The title still says it.
    }
  }
}
