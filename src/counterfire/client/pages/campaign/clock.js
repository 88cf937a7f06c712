// The round's clock. It runs on the server's time, so every phone shows the same.

/** How far the server's time is ahead of this device's, in seconds. @type {number | undefined} */
let ahead;

function tick() {
  if (ahead === undefined) return;
  for (const clock of document.querySelectorAll("[data-ends]")) {
    const left = Math.max(0, Math.round(Number(clock.getAttribute("data-ends")) - Date.now() / 1000 - ahead));
    const [figures, words] = clock.children;
    if (figures) figures.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (words && !left) words.textContent = "time is up";
    clock.classList.toggle("c-time-up", !left);
  }
}

/** Small differences are the network's delay, and would make the clock stutter. @param {number} now in seconds */
export function setTime(now) {
  const measured = now - Date.now() / 1000;
  if (ahead === undefined || measured > ahead || measured < ahead - 2) ahead = measured;
}

setInterval(tick, 250);
