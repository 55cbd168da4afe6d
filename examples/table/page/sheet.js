// The parts of a member's sheet that can be picked, and need not be typed.
import { h, redraw } from "./dom.js";
import { button, complain, details, field, form, title, whole } from "./parts.js";
import { formOf } from "./seat.js";

/** @import { Desk, Member, Term } from "./types.js" */

/**
 * Makes a change to a member. If it takes, what was typed for it goes.
 * @param {Member} m
 * @param {Desk} desk
 * @param {object} change
 * @param {string} [typedIn] The name of that field.
 */
async function edit(m, desk, change, typedIn = "") {
  const { ok, answer } = await desk.act({ member: m.id, ...change });
  if (ok) delete formOf(`sheet ${m.id}`)[typedIn];
  complain(ok ? "" : answer.error);
  redraw();
}

/**
 * @param {Member} m
 * @param {Desk} desk
 * @param {"skill" | "miracle"} kind
 * @param {Term[]} all Those of every edition.
 * @param {Record<string, string>} had
 */
function picks(m, desk, kind, all, had) {
  const typed = formOf(`sheet ${m.id}`);
  return all.filter((term) => !term.edition || term.edition === desk.edition).map(({ name, help }) => {
    const written = had[name.toLowerCase()];
    const pick = () => edit(m, desk, { do: kind, text: written ?? name, on: !written });
    const reword = () => typed[name] !== undefined && edit(m, desk, { do: kind, text: `${name} ${typed[name]}`, on: true }, name);
    const more = { otherwise: written?.slice(name.length).trim(), props: { placeholder: "2 (undead)", onblur: reword } };
    return h("div", { key: name },
      field(title(name), { on: Boolean(written) }, "on", { as: "checkbox", help, changed: pick }),
      written && kind === "skill" && field(`${title(name)}: how often, and (for what)`, typed, name, more));
  });
}

/**
 * @param {Member} m
 * @param {Desk} desk
 */
export function skills(m, desk) {
  const { traits, miracles } = desk.game ?? {};
  return Boolean(traits) && details("Skills", {},
    h("div", { class: "picks scrolls" },
      picks(m, desk, "skill", traits ?? [], m.skills ?? {}),
      m.prays && h("h3", {}, "Miracles"),
      m.prays && h("p", { class: "quiet" }, "Only version 2 has a priest choose them. Otherwise they have all of these."),
      m.prays && h("div", {}, picks(m, desk, "miracle", miracles ?? [], m.miracles ?? {}))));
}

/**
 * @param {Member} m
 * @param {Desk} desk
 */
export function gear(m, desk) {
  const typed = formOf(`sheet ${m.id}`);
  const setGear = () => {
    const number = typed.gear === undefined ? undefined : whole("Slots of other gear", typed.gear);
    if (number !== undefined) edit(m, desk, { do: "gear", number }, "gear");
  };
  const weapons = (m.weapons ?? []).map((text, i) => h("div", { class: "buttons" },
    h("span", {}, i === 0 ? `${text}, in hand` : text),
    i > 0 && button("Hold", () => edit(m, desk, { do: "hold", text }), { "aria-label": `Hold ${text}` }),
    button("Drop", () => edit(m, desk, { do: "drop", text }), { "aria-label": `Drop ${text}`, class: "plain" })));
  return details("Gear", {},
    h("div", {}, weapons),
    form(() => edit(m, desk, { do: "hold", text: typed.weapon ?? "" }, "weapon"), { class: "link" },
      field("A new weapon", typed, "weapon", { props: { placeholder: "axe (d8)" } }), h("button", {}, "Take it up")),
    form(setGear, { class: "fields" },
      field("Slots of other gear", typed, "gear", { as: "number", otherwise: m.gear, props: { onblur: setGear } })));
}
