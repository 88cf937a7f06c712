// Answers to the pages' requests. Until Python is ready, the lobby comes from a copy that was made with the site.

import { GET } from "./python.js";
import { isFriendsLink, SITE, withoutFragment } from "./site.js";

/** @import { Answer, Python, Sent } from "./python.js" */
/** @typedef {Answer & {path: string, method: string, early?: boolean}} Arrival the path and method are the last ones */

const MOST_REDIRECTS = 10;

/** @type {(answer: Answer, name: string) => string} */
export const header = ({ headers }, name) => headers.find(([own]) => own === name)?.[1] ?? "";

/** @type {(answer: Answer) => boolean} */
export const isPage = (answer) =>
  header(answer, "content-type").startsWith("text/html") && !header(answer, "content-disposition");

export class Answers {
  /** @type {Promise<Record<string, {headers: [string, string][], text: string}>>} */
  #early = fetch(`${SITE}lobby.json`)
    .then((response) => response.json())
    .catch(() => ({}));

  /** @param {Python} python */
  constructor(python) {
    this.python = python;
  }

  /** It follows redirects, which keep the fragment unless they give one. @type {(path: string, sent: Sent) => Promise<Arrival>} */
  async to(path, sent) {
    // The lobby takes a friend's link out of the address, and a reload during the download would then lose it.
    const mayBeEarly = !this.python.isReady && sent.method === "GET" && !isFriendsLink(path);
    const early = mayBeEarly && (await this.#early)[withoutFragment(path)];
    if (early) {
      const body = new TextEncoder().encode(withNewKeys(early.text));
      return { status: 200, headers: early.headers, body, path, method: "GET", early: true };
    }
    for (let redirects = 0; ; redirects++) {
      const answer = await this.python.request(withoutFragment(path), sent);
      const onward = header(answer, "location").replace(/^http:\/\/localhost/, "");
      if (!onward.startsWith("/") || redirects === MOST_REDIRECTS) return { ...answer, path, method: sent.method };
      path = onward.includes("#") ? onward : onward + path.slice(withoutFragment(path).length);
      if (answer.status < 307) sent = GET;
    }
  }
}

/** A form's key stops it from counting twice, so no two visits may share one. @param {string} page */
function withNewKeys(page) {
  return page.replace(/(name="key" value=")[^"]*/g, (_, start) => start + crypto.randomUUID().slice(0, 18));
}

/** A page as its frame needs it: with the frame's script first, and allowed in a frame. @type {(page: Answer) => Answer} */
export function framed({ status, headers, body }) {
  const script = `<script src="${SITE}static/shell/frame.js"></script>`;
  const text = new TextDecoder().decode(body).replace("<head>", () => `<head>${script}`);
  return {
    status,
    headers: headers
      .filter(([name]) => name !== "content-length")
      .map(([name, value]) => [name, value.replace(/frame-ancestors [^;]*;?/, "")]),
    body: new TextEncoder().encode(text),
  };
}

/** @param {Arrival} file */
export function download(file) {
  const [, encoded, plain] =
    /filename(?:\*=utf-8''([^;]+)|="([^"]+)")/i.exec(header(file, "content-disposition")) ?? [];
  const link = document.createElement("a");
  link.download = plain ?? decodeURIComponent(encoded ?? file.path.split(/[?#]/)[0]?.split("/").pop() ?? "");
  link.href = URL.createObjectURL(new Blob([file.body], { type: header(file, "content-type") }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
