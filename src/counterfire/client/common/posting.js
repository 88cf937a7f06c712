/**
 * The options with which `fetch` posts this as JSON or, without it, gets.
 * @type {(body?: object) => RequestInit}
 */
export function posting(body) {
  return body ? { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) } : {};
}
