import { button, el, field, words } from "./dom.js";

/** @import { Fighter, Send } from "./types.js" */

const SCORES = /** @type {const} */ (["hp", "str", "dex", "wil"]);

/**
 * Makes the form that corrects one fighter. News never overwrites a field that the
 * referee has touched.
 * @param {Fighter} fighter
 * @param {boolean} removable
 * @param {Send} send
 */
export function correctionForm(fighter, removable, send) {
  const number = () => el("input", { type: "number" });
  const scores = SCORES.map((key) => ({ key, now: number(), max: number() }));
  const armor = number();
  const status = words(["up", "out", "stable", "knocked_out", "dead", "paralysed", "delirious", "fled"]);
  const impaired = el("input", { type: "checkbox" });
  const enhanced = el("input", { type: "checkbox" });
  /** @type {Set<EventTarget | null>} */
  const touched = new Set();

  const correct = async () => {
    /** @type {Record<string, unknown>} */
    const change = {};
    for (const { key, now, max } of scores) {
      if (touched.has(now) || touched.has(max)) change[key] = { now: Number(now.value), max: Number(max.value) };
    }
    if (touched.has(armor)) change.armor = Number(armor.value);
    if (touched.has(status)) change.status = status.value;
    if (touched.has(impaired)) change.impaired = impaired.checked;
    if (touched.has(enhanced)) change.enhanced = enhanced.checked;
    if (touched.size > 0 && await send({ do: "correct", seat: fighter.id, change })) {
      touched.clear();
      show(fighter);
    }
  };
  const heading = el("h3", {});
  const realDice = button("", () => send({ do: "dice", seat: fighter.seat, on: !fighter.real_dice }), { hidden: fighter.computer });
  const hide = button("", () => send({ do: "hide", seat: fighter.id, on: !fighter.hidden }));
  const remove = button("Remove", () => send({ do: "remove", seat: fighter.id }), { hidden: !removable });
  const node = el("div", { id: `correct${fighter.id}`, className: fighter.side === "first" ? "side0" : "side1" }, heading,
    el("div", { className: "scores" }, ...scores.map((s) => field(s.key.toUpperCase(), s.now)), ...scores.map((s) => field(`Max ${s.key.toUpperCase()}`, s.max))),
    el("div", { className: "fields" }, field("Worn Armor", armor), field("Status", status), field("Impaired", impaired), field("Enhanced", enhanced)),
    el("div", { className: "buttons" }, button("Correct", correct, { className: "primary" }), realDice, hide, remove));
  node.oninput = (event) => touched.add(event.target);
  node.onkeydown = (event) => {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) correct();
  };

  /** @param {Fighter} latest */
  function show(latest) {
    fighter = latest;
    heading.textContent = fighter.name;
    realDice.textContent = fighter.real_dice ? "Use the table's dice" : "Use real dice";
    hide.textContent = fighter.hidden ? "Show numbers" : "Hide numbers";
    const c = fighter.character;
    if (!c) return;
    /**
     * @param {HTMLInputElement | HTMLSelectElement} control
     * @param {string | number} value
     */
    const fill = (control, value) => {
      if (!touched.has(control) && control.value !== `${value}`) control.value = `${value}`;
    };
    for (const { key, now, max } of scores) {
      fill(now, c[key].now);
      fill(max, c[key].max);
    }
    fill(armor, c.armor);
    fill(status, c.status);
    if (!touched.has(impaired)) impaired.checked = Boolean(c.impaired);
    if (!touched.has(enhanced)) enhanced.checked = Boolean(c.enhanced);
  }
  return { node, show };
}
