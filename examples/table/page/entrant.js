import { h } from "./dom.js";
import { button, details, field, title } from "./parts.js";

/** @import { Entrant, Game, Reading } from "./types.js" */

/**
 * Describes the form of one fighter, which edits the entrant in place.
 * @param {Entrant} entrant
 * @param {string} label
 * @param {Game} game
 * @param {{ reading?: Reading, fault?: string, changed: () => void, remove?: () => void }} more
 */
export function entrantForm(entrant, label, game, { reading, fault, changed, remove }) {
  const retyped = () => {
    delete entrant.attack;
    delete entrant.stock;
    changed();
  };
  /**
   * @param {string} text
   * @param {string} name
   */
  const check = (text, name) => field(text, entrant, name, { as: "checkbox", changed });
  const attacks = (reading?.attacks ?? []).map((text, i) => [`${i + 1}`, text]);
  const foe = entrant.side === "second";
  const skills = (entrant.skills ??= {});
  return h("div", { key: entrant.id, class: "entrant" },
    field(label, entrant, "block", { as: "textarea", changed: retyped, props: { "aria-invalid": `${Boolean(fault)}`, readonly: Boolean(entrant.sheet) } }),
    h("div", { class: fault ? "quiet notes fault" : "quiet notes" }, fault ?? reading?.assumed.join(" ")),
    !entrant.veteran && h("div", { class: "fields" },
      !game.pair && !entrant.sheet && field("How many", entrant, "count", { as: "number", otherwise: 1, changed }),
      !entrant.sheet && !foe && check("NPC", "npc"),
      !game.pair && foe && check("Player character", "player"),
      check("Hide numbers", "hidden"),
      !game.pair && foe && check("Leader", "leader"),
      game.slots && field("Slots of other gear", entrant, "gear", { as: "number", otherwise: entrant.sheet?.fighter?.gear ?? 0, changed }),
      remove && button("Remove", remove, { class: "plain" }),
      attacks.length > 1 && field("Starts with", entrant, "attack", { options: attacks, changed })),
    game.traits && !entrant.sheet && details("Skills", { initial: { open: Object.values(skills).includes(true) } },
      game.traits.map(({ name, help }) => field(title(name), skills, name, { as: "checkbox", help, changed }))));
}

/**
 * Returns an entrant as the server takes one. A number that is not one is sent as a fraction, for the server to explain.
 * @param {Entrant} e
 * @param {Game} game
 * @param {boolean} asWritten Cairn's monsters are not given their specials.
 */
export function asSent(e, game, asWritten) {
  /** @param {string | number | undefined} typed */
  const number = (typed) => (/^\s*\d*\s*$/.test(`${typed ?? ""}`) ? Number(typed ?? 0) : 0.5);
  const count = /^\s*0+\s*$/.test(`${e.count}`) ? -1 : number(e.count); // to the server, 0 means that none is given
  const role = e.side === "first" ? { npc: e.npc } : { player: e.player && !game.pair };
  const traits = Object.keys(e.skills ?? {}).filter((name) => e.skills?.[name]);
  return {
    ...(e.sheet ? { sheet: e.sheet } : { block: e.block, ...role, as_written: asWritten, traits: game.traits && traits, count: game.pair ? 1 : count }),
    side: e.side, attack: e.attack, leader: e.leader, hidden: e.hidden, gear: game.slots ? number(e.gear) : 0,
  };
}
