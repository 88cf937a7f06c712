// Light or dark: as the system has it, until the switch is used. This is no module, so that it runs before the first paint.

{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const usual = () => (system.matches ? "dark" : "light");
  const show = (/** @type {string} */ theme) => {
    root.dataset.theme = theme;
    document.getElementById("theme")?.setAttribute("aria-pressed", `${theme === "dark"}`);
  };
  /** @type {string | null} */
  let chosen = null;
  const showRemembered = () => {
    try {
      chosen = localStorage.getItem("theme");
    } catch {
      // Storage is blocked, so a choice lasts as long as the page.
    }
    show(chosen ?? usual());
  };

  showRemembered();
  system.addEventListener("change", showRemembered);
  addEventListener("storage", showRemembered);
  addEventListener("DOMContentLoaded", () => {
    showRemembered();
    document.getElementById("theme")?.addEventListener("click", () => {
      const wanted = root.dataset.theme === "dark" ? "light" : "dark";
      // Switching back to the system's theme means following the system again.
      chosen = wanted === usual() ? null : wanted;
      show(wanted);
      try {
        if (chosen) localStorage.setItem("theme", chosen);
        else localStorage.removeItem("theme");
      } catch {
        // It is shown all the same.
      }
    });
  });
}
