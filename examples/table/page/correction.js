import { h, redraw } from "./dom.js";
import { button, field, form, whole, words } from "./parts.js";
import { doing, formOf, send } from "./seat.js";

/** @import { Form } from "./parts.js" */
/** @import { Character, View } from "./types.js" */

const SCORES = /** @type {const} */ (["hp", "str", "dex", "wil"]);
const STATUSES = ["up", "out", "stable", "knocked_out", "dead", "paralysed", "delirious", "fled"];

/**
 * Returns only what the referee has touched, or nothing if a number is not one.
 * @param {Form} typed
 * @param {Character} c
 */
function changeOf(typed, c) {
  /** @type {Record<string, unknown>} */
  const change = { status: typed.status, impaired: typed.impaired, enhanced: typed.enhanced };
  for (const key of SCORES.filter((score) => score in typed || `max ${score}` in typed)) {
    const now = whole(key.toUpperCase(), typed[key] ?? c[key].now);
    const max = whole(`Max ${key.toUpperCase()}`, typed[`max ${key}`] ?? c[key].max);
    if (now === undefined || max === undefined) return undefined;
    change[key] = { now, max };
  }
  if ("armor" in typed) {
    change.armor = whole("Worn Armor", typed.armor);
    if (change.armor === undefined) return undefined;
  }
  return change;
}

/**
 * Describes the form that corrects a fighter. A field shows their score until it is touched.
 * @param {View} view
 * @param {boolean} removable
 */
export function correctionForm(view, removable) {
  const picked = formOf("corrected");
  picked.id ??= `${view.fighters[0].id}`;
  const f = view.fighters.find((other) => `${other.id}` === picked.id);
  const gone = f ? [] : [[picked.id, "Removed"]];
  const whom = field("Whom to correct", picked, "id", { options: [...gone, ...view.fighters.map((other) => [`${other.id}`, other.name])] });
  const c = f?.character;
  if (!f || !c) return [whom];
  const name = `correct ${f.id}`;
  const typed = formOf(name);
  const correct = async () => {
    const change = changeOf(typed, c);
    const sent = JSON.stringify(typed);
    const taken = change && Object.keys(typed).length > 0 && await send(view, { do: "correct", seat: f.id, change });
    if (taken && JSON.stringify(typed) === sent) doing.forms.delete(name);
    redraw();
  };
  return [whom, form(correct, { key: f.id },
    h("div", { class: "scores" },
      SCORES.map((key) => field(key.toUpperCase(), typed, key, { as: "number", otherwise: c[key].now })),
      SCORES.map((key) => field(`Max ${key.toUpperCase()}`, typed, `max ${key}`, { as: "number", otherwise: c[key].max }))),
    h("div", { class: "fields" },
      field("Worn Armor", typed, "armor", { as: "number", otherwise: c.armor }),
      field("Status", typed, "status", { options: words(STATUSES), otherwise: c.status }),
      field("Impaired", typed, "impaired", { as: "checkbox", otherwise: c.impaired }),
      field("Enhanced", typed, "enhanced", { as: "checkbox", otherwise: c.enhanced })),
    h("div", { class: "buttons" },
      h("button", { class: "primary" }, "Correct"),
      !f.computer && button(f.real_dice ? "Use the table's dice" : "Use real dice", () => send(view, { do: "dice", seat: f.seat, on: !f.real_dice })),
      button(f.hidden ? "Show numbers" : "Hide numbers", () => send(view, { do: "hide", seat: f.id, on: !f.hidden })),
      removable && button("Remove", () => send(view, { do: "remove", seat: f.id })),
      button("Clear what is typed", () => doing.forms.delete(name), { class: "plain", disabled: Object.keys(typed).length === 0 })))];
}
