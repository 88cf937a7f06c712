// Advice is written for a mouse, and is put into a finger's words on a touch screen.

/** @param {string} advice */
export function forThePointer(advice) {
  if (!matchMedia("(pointer: coarse)").matches) return advice;
  return advice.replace(/\b([Cc])lick(s?)\b/g, (_, initial, plural) => `${initial === "C" ? "T" : "t"}ap${plural}`);
}
