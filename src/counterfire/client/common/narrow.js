/** A window as narrow as a phone's. The styles change at the same width. */
export const narrow = matchMedia("(max-width: 800px)");
