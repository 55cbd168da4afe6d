// What this browser remembers. Where storage is denied, it simply remembers nothing.

/** @typedef {{ key: string, title: string, referee?: string, keys?: Record<string, string>, at?: number }} Visit An earlier page kept keys, by seat. */

/** @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // denied, or full
  }
}

/** @returns {Visit[]} The tables that were made or joined here, the latest first. */
export function visits() {
  return recall("tables") ?? [];
}

/**
 * @param {string} key
 * @param {Visit} [visit] Without it, the table is forgotten.
 */
export function noteVisit(key, visit) {
  const others = visits().filter((other) => other.key !== key);
  remember("tables", (visit ? [visit, ...others] : others).slice(0, 30));
}
