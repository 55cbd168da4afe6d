// Lets the user paste or upload bestiaries, and pick from them.
import { h, redraw } from "./dom.js";
import { recall, remember } from "./memory.js";
import { upload } from "./net.js";
import { button, details, field } from "./parts.js";

const MOST_LISTED = 2000;
const LANGUAGES = [["", "English"], ...["it", "pl", "pt", "ru", "tr"].map((code) => [code, code])];

/** @typedef {{ blocks: string[], warnings: string[] }} Found */

/** @type {{ pasted?: string, language?: string, filter?: string }} */
const typed = recall("bestiary") ?? {};
/** @type {File[]} */
let files = [];
/** @type {Record<string, Found>} What each uploaded file held, by its name. A reload loses the files themselves. */
const uploaded = recall("uploaded") ?? {};
/** @type {Found} */
let found = { blocks: [], warnings: [] };
/** @type {Map<string, number>} How often each block has been picked. */
const picks = new Map();
let readings = 0;

async function read() {
  remember("bestiary", typed);
  const reading = ++readings;
  const pasted = typed.pasted ? [await blocksOf(new File([typed.pasted], ""))] : [];
  for (const file of files) {
    const held = await blocksOf(file);
    if (reading === readings) uploaded[file.name] = held;
  }
  if (reading !== readings) return;
  remember("uploaded", uploaded);
  const all = [...pasted, ...Object.values(uploaded)];
  found = { blocks: all.flatMap((one) => one.blocks), warnings: all.flatMap((one) => one.warnings) };
  redraw();
}

/**
 * @param {File} file
 * @returns {Promise<Found>}
 */
async function blocksOf(file) {
  const { ok, answer } = await upload("/api/bestiary", file, { language: typed.language });
  /** @type {string[]} */
  const warnings = ok ? answer.warnings : [answer.error];
  return { blocks: answer.blocks ?? [], warnings: warnings.map((text) => `${file.name || "The paste"}: ${text}`) };
}

/** @param {string} name */
function forget(name) {
  delete uploaded[name];
  files = files.filter((file) => file.name !== name);
  read();
}

/** @param {Event} event */
function addFiles(event) {
  const chosen = [.../** @type {HTMLInputElement} */ (event.target).files ?? []];
  files = [...files.filter((old) => !chosen.some((file) => file.name === old.name)), ...chosen];
  read();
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
      Object.keys(uploaded).map((name) => button(`Forget ${name}`, () => forget(name), { key: name, class: "plain" }))),
    details(`Stat blocks: ${found.blocks.length}. Warnings: ${found.warnings.length}.`, { class: "quiet", initial: { open: found.warnings.length < 4 } },
      found.warnings.slice(0, MOST_LISTED).map((text) => h("p", {}, text))),
    h("div", { id: "found", class: "scrolls" }, matching.slice(0, MOST_LISTED).map(row), matching.length > MOST_LISTED && h("p", {}, "There are more: use Find.")));
}

read();
