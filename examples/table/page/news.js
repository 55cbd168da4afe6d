// Keeps a page up to date with its table. It asks for news, and holds no connection open: a browser allows
// a site only six, and a proxy may buffer or cut a stream.
import { h, redraw } from "./dom.js";
import { key, news, url } from "./seat.js";

/** @import { View } from "./types.js" */

const ASK_EVERY_MS = 400;
const PATIENCE_MS = 5000;

export const line = { offline: false, closed: key === "" };
let version = "";

/** @param {(view: View) => unknown} take */
async function refresh(take) {
  const response = await fetch(url, { headers: { "If-None-Match": version }, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.status === 404 && (await response.json()).error) {
    line.closed = true;
  } else if (response.ok) {
    await take(await response.json());
    version = response.headers.get("ETag") ?? "";
  } else if (response.status !== 304) {
    throw new Error(response.statusText);
  }
}

/**
 * Passes on each new view, until the table is closed.
 * @param {(view: View) => unknown} take
 */
export async function follow(take) {
  addEventListener("visibilitychange", () => news.wake());
  while (!line.closed) {
    const woken = new Promise((resume) => (news.wake = () => resume(undefined)));
    const before = `${version} ${line.offline}`;
    line.offline = await refresh(take).then(() => false, () => true);
    if (`${version} ${line.offline}` !== before || line.closed) redraw();
    await Promise.race([woken, new Promise((resume) => setTimeout(resume, document.hidden ? 5 * ASK_EVERY_MS : ASK_EVERY_MS))]);
  }
}

export function offlineNotice() {
  return h("p", { id: "offline", role: "status" }, line.offline && "The connection is lost, so this may be out of date. Trying again…");
}
