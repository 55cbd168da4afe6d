import { button, byId, call, el } from "./dom.js";

/**
 * Lets the user paste or upload a bestiary, and pick from it.
 * @param {(block: string, side: string) => void} pick
 */
export function bestiary(pick) {
  const pasted = /** @type {HTMLTextAreaElement} */ (byId("pasted"));
  const upload = /** @type {HTMLInputElement} */ (byId("upload"));
  const language = /** @type {HTMLSelectElement} */ (byId("language"));
  const filter = /** @type {HTMLInputElement} */ (byId("filter"));
  /** @type {string[]} */
  let blocks = [];
  let file = new File([], "");

  const list = () => {
    const found = blocks.filter((block) => block.toLowerCase().includes(filter.value.toLowerCase())).slice(0, 200);
    byId("found").replaceChildren(...found.map((block) =>
      el("div", {}, el("span", { className: "quiet" }, block), button("Party", () => pick(block, "first")), button("Opponent", () => pick(block, "second")))));
  };
  const read = async () => {
    const sent = file;
    const data = btoa(Array.from(new Uint8Array(await sent.slice(0, 2 << 20).arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
    const { ok, answer } = await call("/api/bestiary", { name: sent.name, language: language.value, data });
    if (sent !== file) return;
    blocks = ok ? answer.blocks : [];
    /** @type {string[]} */
    const warnings = ok ? answer.warnings : [answer.error];
    const summary = el("summary", {}, `Stat blocks: ${blocks.length}. Warnings: ${warnings.length}.`);
    byId("warnings").replaceChildren(el("details", { open: warnings.length < 4 }, summary, ...warnings.slice(0, 200).map((text) => el("p", {}, text))));
    list();
  };
  pasted.oninput = () => {
    file = new File([pasted.value], "");
    read();
  };
  upload.onchange = () => {
    file = upload.files?.[0] ?? file;
    read();
  };
  language.onchange = read;
  filter.oninput = list;
}
