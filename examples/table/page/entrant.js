// An opponent on the start page.
import { h } from "./dom.js";
import { button, field } from "./parts.js";

/** @import { Entrant, Game, Reading } from "./types.js" */

/**
 * Describes the form of one opponent, which edits the entrant in place.
 * @param {Entrant} entrant
 * @param {string} label
 * @param {Game} game
 * @param {{ reading?: Reading, fault?: string, changed: () => void, remove: () => void }} more
 */
export function entrantForm(entrant, label, game, { reading, fault, changed, remove }) {
  const edited = () => {
    delete entrant.stock;
    changed();
  };
  const retyped = () => {
    delete entrant.attack;
    edited();
  };
  /**
   * @param {string} text
   * @param {string} name
   */
  const check = (text, name) => field(text, entrant, name, { as: "checkbox", changed: edited });
  const attacks = (reading?.attacks ?? []).map((text, i) => [`${i + 1}`, text]);
  return h("div", { key: entrant.id, class: "entrant" },
    field(label, entrant, "block", { as: "textarea", changed: retyped, props: { "aria-invalid": `${Boolean(fault)}` } }),
    h("div", { class: fault ? "quiet notes fault" : "quiet notes" }, fault ?? reading?.assumed.join(" ")),
    h("div", { class: "fields" },
      !game.pair && field("How many", entrant, "count", { as: "number", otherwise: 1, changed: edited }),
      !game.pair && check("Player character", "player"),
      check("Hide numbers", "hidden"),
      !game.pair && check("Leader", "leader"),
      button("Remove", remove, { class: "plain" }),
      attacks.length > 1 && field("Starts with", entrant, "attack", { options: attacks, changed: edited })));
}

/**
 * Returns an opponent as the server takes one. A count that is no number is sent as a fraction, for the server to explain.
 * @param {Entrant} e
 * @param {Game} game
 * @param {boolean} asWritten Cairn's monsters are not given their specials.
 */
export function asSent(e, game, asWritten) {
  const typed = `${e.count ?? ""}`;
  let count = /^\s*\d*\s*$/.test(typed) ? Number(typed) : 0.5;
  if (/^\s*0+\s*$/.test(typed)) count = -1; // to the server, 0 means that none is given
  const more = game.pair ? {} : { count, player: e.player, leader: e.leader };
  return { side: "second", block: e.block, as_written: asWritten, attack: e.attack, hidden: e.hidden, ...more };
}
