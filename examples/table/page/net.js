/**
 * Sends a request, with a body as JSON. It gives the answer, or an error for a player to read.
 * @param {string} url
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ ok: boolean, answer: any }>}
 */
export async function call(url, body, signal = AbortSignal.timeout(15_000)) {
  try {
    const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(url, { ...(body && post), signal });
    return { ok: response.ok, answer: await response.json() };
  } catch {
    return { ok: false, answer: { error: "The server did not answer. Try again." } };
  }
}

/**
 * Sends a file, in base64. The server refuses one that is too large, so no more than that is read.
 * @param {string} url
 * @param {File} file
 * @param {object} [more]
 */
export async function upload(url, file, more) {
  const bytes = new Uint8Array(await file.slice(0, 4 << 20).arrayBuffer());
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return call(url, { name: file.name, data, ...more });
}
