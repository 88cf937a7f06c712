// The Copy button beside a link.

import { copyByButton } from "../common/clipboard.js";

for (const button of document.querySelectorAll("button")) {
  const field = button.parentElement?.querySelector("input");
  if (!("copy" in button.dataset) || !field) continue;
  button.onclick = () => copyByButton(field, button);
}
