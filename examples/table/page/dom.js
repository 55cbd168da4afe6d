/**
 * Makes an element. Strings become text nodes, so no name is ever read as HTML.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Redraws an element only if what it shows has changed, which keeps focus and
 * half-typed text through a live update.
 * @param {string} id
 * @param {unknown} shows
 * @param {() => (Node | string)[]} draw
 */
export function update(id, shows, draw) {
  const text = JSON.stringify(shows);
  if (drawn.get(id) === text) return;
  drawn.set(id, text);
  byId(id).replaceChildren(...draw());
}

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

/** @param {string} text */
export function complain(text) {
  byId("error").textContent = text;
}

/**
 * Makes a button that ignores the second click of a double click.
 * @param {string} text
 * @param {() => unknown} act
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(text, act, properties = {}) {
  const made = el("button", { type: "button", ...properties }, text);
  made.addEventListener("click", (event) => {
    if (event.detail < 2) act();
  });
  return made;
}

/**
 * @param {string} text
 * @param {HTMLElement} control
 * @param {string} [help]
 */
export function field(text, control, help) {
  const note = help ? [el("small", { className: "quiet" }, help)] : [];
  control.setAttribute("aria-label", text);
  if (control instanceof HTMLInputElement && control.type === "checkbox") {
    return el("label", { className: "check" }, control, el("span", {}, `${text} `, ...note));
  }
  return el("label", {}, text, control, ...note);
}

/** @param {[value: string, text: string][]} options */
export function select(options) {
  return el("select", {}, ...options.map(([value, text]) => el("option", { value }, text)));
}

/** @param {string[]} values */
export function words(values) {
  return select(values.map((value) => [value, title(value)]));
}

/** @param {number} chance */
export function percent(chance) {
  return `${Math.round(100 * chance)}%`;
}

/** @param {import("./types.js").Term[]} list */
export function terms(list) {
  return el("dl", {}, ...list.map((term) => el("div", {}, el("dt", {}, title(term.name)), " ", el("dd", {}, term.help))));
}

/**
 * Turns a word such as "fight_back" into "Fight back".
 * @param {string} word
 */
export function title(word) {
  return word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");
}
