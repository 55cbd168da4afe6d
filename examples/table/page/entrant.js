import { button, el, field, select, title } from "./dom.js";

/** @import { Game } from "./types.js" */
/** @typedef {{ block: string, side: string, attack?: string, npc?: boolean, leader?: boolean, hidden?: boolean, traits?: string[], gear?: number }} Entrant */
/** @typedef {{ name: string, attacks: string[], assumed: string[] }} Reading */

/**
 * Makes the form of one fighter, which edits the entrant in place.
 * @param {Entrant} entrant
 * @param {string} label
 * @param {Game} game
 * @param {() => void} changed
 * @param {(() => void) | undefined} remove
 */
export function entrantForm(entrant, label, game, changed, remove) {
  const block = el("textarea", { rows: 2, value: entrant.block });
  const attack = select([]);
  const attackField = field("Starts with", attack);
  const notes = el("div", { className: "quiet" });
  const settings = el("div", { className: "fields" }, attackField);
  const node = el("div", { className: "entrant" }, field(label, block), notes, settings);
  attackField.hidden = true;
  block.oninput = () => {
    entrant.block = block.value;
    entrant.attack = undefined;
    changed();
  };
  attack.onchange = () => {
    entrant.attack = attack.value;
    changed();
  };

  /**
   * @param {string} text
   * @param {boolean | undefined} checked
   * @param {(on: boolean) => void} set
   * @param {string} [help]
   */
  const check = (text, checked, set, help) => {
    const box = el("input", { type: "checkbox", checked: Boolean(checked) });
    box.onchange = () => {
      set(box.checked);
      changed();
    };
    return field(text, box, help);
  };
  settings.append(check("NPC", entrant.npc, (on) => (entrant.npc = on)), check("Hide numbers", entrant.hidden, (on) => (entrant.hidden = on)));
  if (!game.pair && entrant.side === "second") settings.append(check("Leader", entrant.leader, (on) => (entrant.leader = on)));
  if (game.slots) {
    const gear = el("input", { type: "number", min: "0", value: `${entrant.gear ?? 0}` });
    gear.oninput = () => {
      entrant.gear = Math.trunc(Number(gear.value));
      changed();
    };
    settings.append(field("Slots of other gear", gear));
  }
  if (remove) settings.append(button("Remove", remove, { className: "plain" }));
  if (game.traits) {
    const skills = game.traits.map(({ name, help }) => {
      /** @param {boolean} on */
      const set = (on) => (entrant.traits = (entrant.traits ?? []).filter((other) => other !== name).concat(on ? [name] : []));
      return check(title(name), entrant.traits?.includes(name), set, help);
    });
    node.append(el("details", { open: Boolean(entrant.traits?.length) }, el("summary", {}, "Skills"), ...skills));
  }

  return {
    node,
    /** @param {Reading} reading What the server made of the stat block. */
    show(reading) {
      block.ariaInvalid = "false";
      notes.replaceChildren(reading.assumed.join(" "));
      attack.replaceChildren(...reading.attacks.map((text, i) => el("option", { value: `${i + 1}` }, text)));
      attack.value = entrant.attack ?? "1";
      attackField.hidden = reading.attacks.length < 2;
    },
    /** @param {string} [why] Without it, the mark is cleared. */
    fault(why) {
      block.ariaInvalid = `${Boolean(why)}`;
      notes.replaceChildren(el("span", { className: "fault" }, why ?? ""));
    },
  };
}
