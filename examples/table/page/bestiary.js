// Lets the user paste or upload bestiaries, and pick from them.
import { h, redraw } from "./dom.js";
import { recall, remember } from "./memory.js";
import { call, encode } from "./net.js";
import { button, details, field } from "./parts.js";

const MOST_LISTED = 2000;
const LANGUAGES = [["", "English"], ...["it", "pl", "pt", "ru", "tr"].map((code) => [code, new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code])];

/** @typedef {{ blocks: string[], warnings: string[] }} Found */

/** @type {{ pasted?: string, language?: string, filter?: string }} */
const typed = recall("bestiary") ?? {};
/** @type {Record<string, string>} Each uploaded file in base64, by its name. */
const files = recall("files") ?? {};
/** @type {Found} */
let found = { blocks: [], warnings: [] };
/** @type {Map<string, number>} How often each block has been picked. */
const picks = new Map();
let readings = 0;

async function read() {
  remember("bestiary", typed);
  const reading = ++readings;
  const all = typed.pasted ? [await blocksOf("", await encode(new Blob([typed.pasted])))] : [];
  for (const [name, data] of Object.entries(files)) all.push(await blocksOf(name, data));
  if (reading !== readings) return;
  found = { blocks: all.flatMap((one) => one.blocks), warnings: all.flatMap((one) => one.warnings) };
  redraw();
}

/** @type {Map<string, { data: string, language?: string, found: Found }>} The last reading of each file, by its name. */
const lastRead = new Map();

/**
 * @param {string} name
 * @param {string} data
 * @returns {Promise<Found>}
 */
async function blocksOf(name, data) {
  const { language } = typed;
  const last = lastRead.get(name);
  if (last?.data === data && last.language === language) return last.found;
  const { ok, lost, answer } = await call("/api/bestiary", { name, data, language });
  /** @type {string[]} */
  const warnings = ok ? answer.warnings : [answer.error];
  const found = { blocks: answer.blocks ?? [], warnings: warnings.map((text) => `${name || "The paste"}: ${text}`) };
  if (!lost) lastRead.set(name, { data, language, found });
  return found;
}

function filesChanged() {
  remember("files", {}); // if they do not fit, none that has been forgotten comes back
  remember("files", files);
  read();
}

/** @param {string} name */
function forget(name) {
  delete files[name];
  filesChanged();
}

/** @param {Event} event */
async function addFiles(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  for (const file of [...input.files ?? []]) files[file.name] = await encode(file);
  input.value = ""; // so that the same file can be chosen again
  filesChanged();
}

/** @param {(block: string, side: string) => void} pick */
export function bestiary(pick) {
  const matching = [...new Set(found.blocks)].filter((block) => block.toLowerCase().includes((typed.filter ?? "").toLowerCase()));
  /** @param {string} block */
  const row = (block) => {
    /** @param {string} side */
    const add = (side) => {
      picks.set(block, (picks.get(block) ?? 0) + 1);
      pick(block, side);
    };
    // Each click adds one, so that a quick second one must count too.
    const buttons = [["first", "Party"], ["second", "Opponent"]].map(([side, text]) => button(text, () => {}, { onclick: () => add(side) }));
    return h("div", { key: block }, h("span", { class: "quiet" }, block), h("span", { class: "quiet" }, picks.has(block) && `+${picks.get(block)}`), buttons);
  };
  return details("Pick from a bestiary", { class: "panel" },
    field("Paste a bestiary", typed, "pasted", { as: "textarea", changed: read }),
    h("div", { class: "fields" },
      h("label", {}, "Or upload some: text, Markdown, CSV, JSON or YAML", h("input", { type: "file", multiple: true, onchange: addFiles })),
      field("Their language", typed, "language", { options: LANGUAGES, changed: read }),
      field("Find", typed, "filter"),
      Object.keys(files).map((name) => button(`Forget ${name}`, () => forget(name), { key: name, class: "plain" }))),
    details(`Stat blocks: ${found.blocks.length}. Warnings: ${found.warnings.length}.`, { class: "quiet", initial: { open: found.warnings.length < 4 } },
      found.warnings.slice(0, MOST_LISTED).map((text) => h("p", {}, text))),
    h("div", { id: "found", class: "scrolls" }, matching.slice(0, MOST_LISTED).map(row), matching.length > MOST_LISTED && h("p", {}, "There are more: use Find.")));
}

read();
