import { el, title } from "./dom.js";

/** @import { Fighter, Send } from "./types.js" */

const STATS = /** @type {const} */ (["hp", "str", "dex", "wil"]);
const FLAGS = /** @type {const} */ (["impaired", "enhanced"]);
const STATUSES = ["up", "out", "stable", "knocked_out", "dead", "paralysed", "delirious", "fled"];

/**
 * @param {string} label
 * @param {string} name
 * @param {number} value
 */
function number(label, name, value) {
  return el("label", {}, label, el("input", { type: "number", name, min: "0", max: "999", required: true, value: `${value}` }));
}

/**
 * Draws the form that corrects one fighter.
 * @param {Fighter} f
 * @param {number} seat
 * @param {Send} send
 */
export function correction(f, seat, send) {
  const c = f.character;
  const form = el("form", { className: `side${seat}` }, el("h3", {}, f.name),
    el("div", { className: "scores" },
      ...STATS.map((stat) => number(stat.toUpperCase(), stat, c[stat].now)),
      ...STATS.map((stat) => number(`Max ${stat.toUpperCase()}`, `max_${stat}`, c[stat].max))),
    el("div", { className: "fields" },
      number("Armor", "armor", c.armor),
      el("label", {}, "Status", el("select", { name: "status" }, ...STATUSES.map((s) => el("option", { value: s, selected: s === c.status }, title(s))))),
      ...FLAGS.map((name) => el("label", { className: "check" }, el("input", { type: "checkbox", name, checked: !!c[name] }), title(name)))),
    el("div", { className: "buttons" },
      el("button", {}, "Correct"),
      el("button", { type: "button", onclick: () => send({ do: "dice", seat, on: !f.real_dice }) }, f.real_dice ? "Use the table's dice" : "Use real dice")));
  form.onsubmit = (event) => {
    event.preventDefault();
    const data = new FormData(form);
    /** @type {Record<string, unknown>} */
    const change = { armor: Number(data.get("armor")), status: data.get("status") };
    for (const stat of STATS) change[stat] = { now: Number(data.get(stat)), max: Number(data.get(`max_${stat}`)) };
    for (const flag of FLAGS) change[flag] = data.has(flag);
    // What the referee left alone may have changed at the table since.
    for (const [name, was] of Object.entries({ impaired: false, enhanced: false, ...c })) {
      if (JSON.stringify(change[name]) === JSON.stringify(was)) delete change[name];
    }
    send({ do: "correct", seat, change });
  };
  return [form];
}

/**
 * Draws the buttons that undo, end the fight and close the table.
 * @param {string[]} names
 * @param {() => number} seen the last entry on the referee's screen
 * @param {Send} send
 */
export function rulings(names, seen, send) {
  /**
   * @param {string} label
   * @param {object} command
   */
  const button = (label, command) => el("button", { onclick: () => send(command) }, label);
  return [el("div", { className: "buttons" },
    el("button", { onclick: (event) => event.detail < 2 && send({ do: "undo", seen: seen() }) }, "Undo"),
    button(`${names[0]} forfeits`, { do: "end", ending: "forfeit", by: "first" }),
    button(`${names[1]} forfeits`, { do: "end", ending: "forfeit", by: "second" }),
    button("Someone interferes", { do: "end", ending: "interference" }),
    el("button", { onclick: () => confirm("Close this table? Its links will stop working.") && send({ do: "close" }) }, "Close the table"))];
}
