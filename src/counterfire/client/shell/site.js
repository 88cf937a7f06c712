// Where the site is, and how a path of the routes, such as /games/abc#top, becomes an address within it.

export const SITE = new URL("../../", import.meta.url).href;

/** Two copies of the site on one host keep separate games. */
export const STORAGE_NAME = `counterfire:${new URL(SITE).pathname}`;

/** @type {(url: URL | Location) => string} */
export const pathIn = (url) => url.pathname + url.search + url.hash;

/** The path is put in the query, since a static host has only the one page. @param {string} path */
export function addressOf(path) {
  return /^\/(#|$)/.test(path) ? SITE + path.slice(1) : `${SITE}?${path}`;
}

/** @param {URL | Location} address */
export function pathOf({ search, hash }) {
  return pathIn(new URL(`https://routes.invalid${search.startsWith("?/") ? search.slice(1) : "/"}${hash}`));
}

/** @type {(path: string) => string} */
export const withoutFragment = (path) => path.split("#")[0] ?? "";

/** @type {(path: string) => boolean} */
export const isFriendsLink = (path) => path.includes("#turn=");
