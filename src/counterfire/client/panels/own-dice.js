// Entering dice that were rolled by hand.

import { html } from "../common/dom.js";
import { tool } from "./panel.js";

/**
 * @param {{count: number, sides: number}} dice
 * @param {(choice: string) => void} choose
 */
export function dicePad({ count, sides }, choose) {
  /** @type {number[]} */
  const faces = [];
  const tray = html("p", { role: "status" });
  const enter = tool("Enter the roll", () => choose(`rolled ${faces.join(" ")}`), "primary");
  const change = (/** @type {() => unknown} */ act) => () => {
    act();
    const shown = faces.map((face) => html("span", { class: "die" }, `${face}`));
    tray.replaceChildren(...shown, ` ${faces.length} of ${count}`);
    enter.disabled = faces.length < count;
    if (!enter.disabled) enter.focus();
  };
  const keys = Array.from({ length: sides }, (_, below) =>
    tool(
      `${below + 1}`,
      change(() => faces.length < count && faces.push(below + 1)),
    ),
  );
  const tools = [
    enter,
    tool(
      "Clear",
      change(() => faces.splice(0)),
    ),
    tool("Roll for me", () => choose("roll-for-me")),
  ];
  change(() => {})();
  const rows = [keys, tools].map((buttons) => html("div", { class: "buttons" }, ...buttons));
  return html("div", { class: "dice-pad", role: "group", "aria-label": "Your dice" }, tray, ...rows);
}
