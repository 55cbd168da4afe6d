/** @import { Reply } from "./types.js" */

const NO_ANSWER = "The server did not answer. Try again.";

/**
 * Sends a request, with a body as JSON. It gives the answer, or an error for a player to read.
 * @param {string} url
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export async function call(url, body, signal = AbortSignal.timeout(15_000)) {
  try {
    const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(url, { ...(body && post), signal });
    return { ok: response.ok, answer: await response.json() };
  } catch {
    return { ok: false, lost: true, answer: { error: NO_ANSWER } };
  }
}

/**
 * Returns a file in base64. The server refuses one that is too large, so no more than that is read.
 * @param {Blob} file
 */
export async function encode(file) {
  const bytes = new Uint8Array(await file.slice(0, 4 << 20).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {Blob} file A party, for the browser to save. */
export function download(file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "party.jsonl" }).click();
}

/**
 * Has the browser save a table's party, or returns why it cannot.
 * @param {string} url Of a seat.
 * @returns {Promise<string>}
 */
export async function downloadParty(url) {
  const response = await fetch(`${url}/party`).catch(() => undefined);
  if (!response?.ok) return response ? (await response.json()).error : NO_ANSWER;
  download(await response.blob());
  return "";
}
