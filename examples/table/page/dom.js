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
 * Posts JSON and returns the answer, or shows why not and returns undefined.
 * @param {string} url
 * @param {object} body
 * @returns {Promise<Record<string, string> | undefined>}
 */
export async function post(url, body) {
  const error = byId("error");
  error.textContent = "";
  try {
    const response = await fetch(url, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
    const answer = await response.json();
    if (response.ok) return answer;
    if (response.status !== 409) error.textContent = answer.error; // 409 is a double click
  } catch {
    error.textContent = "The server did not answer. Try again.";
  }
  return undefined;
}

/**
 * Turns a word such as "fight_back" into "Fight back".
 * @param {string} word
 */
export function title(word) {
  return word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");
}
