// What a table offers once its fight has ended.

import { h, redraw } from "./dom.js";
import { call } from "./net.js";
import { button, complain, details, field } from "./parts.js";
import { doing, formOf, key, send, url } from "./seat.js";
import { REFEREE } from "./types.js";

/** @import { View } from "./types.js" */

const CARE = [["aid", "Give aid"], ["short", "Short rest"], ["night", "A night's rest"], ["week", "A week's rest"]];
const REFEREES_CARE = [["recharge", "Give back uses"], ["grow", "Let Scars grow now"]];

/**
 * Starts the fight again. Whoever holds the referee's link, as the table's maker does, gets all the new links.
 * @param {View} view
 * @param {string | undefined} refereeKey
 */
async function rematch(view, refereeKey) {
  if (!await send(view, { do: "rematch" })) return;
  const own = (await call(url)).answer.rematch;
  const referees = refereeKey && (await call(`/api/seats/${refereeKey}`)).answer.rematch;
  const keys = referees && (await call(`/api/seats/${referees}`)).answer.keys;
  if (own) location.assign(`/t/${own}#${new URLSearchParams(keys ?? {})}`);
}

async function saveParty() {
  const response = await fetch(`${url}/party`).catch(() => undefined);
  if (!response?.ok) return complain(response ? (await response.json()).error : "The server did not answer. Try again.");
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(await response.blob()), download: "party.jsonl" }).click();
}

/**
 * Describes the forms that change who is in the party, and what they hold.
 * @param {View} view
 */
function changes(view) {
  const typed = formOf("camp");
  const isReferee = view.seat === REFEREE;
  const party = view.fighters.filter((f) => f.side === "first");
  const armable = party.filter((f) => f.status !== "dead" && (isReferee || f.seat === view.seat || f.seat < 0));
  /** @param {object} command */
  const change = async (command) => {
    if (await send(view, command)) doing.forms.delete("camp");
    redraw();
  };
  return details("Change the party", { id: "change" },
    armable.length > 0 && h("div", { class: "fields" },
      field("Who takes up a weapon", typed, "who", { options: armable.map((f) => [`${f.id}`, f.name]) }),
      field("The weapon", typed, "weapon", { props: { placeholder: "axe (d8)" } }),
      button("Take it up", () => change({ do: "equip", seat: Number(typed.who ?? armable[0].id), text: typed.weapon ?? "" }))),
    h("div", { class: "fields" },
      field("A newcomer's stat block", typed, "block", { props: { size: 36, placeholder: "Wren: 4 HP, 11 STR, 13 DEX, 9 WIL, bow (d6)" } }),
      button("Add the newcomer", () => change({ do: "recruit", text: typed.block ?? "" }))),
    h("div", { class: "buttons" }, party.filter((f) => isReferee || f.status === "dead").map((f) => {
      const dismiss = () => confirm(`Leave ${f.name} behind for good?`) && change({ do: "dismiss", seat: f.id });
      return button(`Leave ${f.name} behind`, dismiss, { key: f.id });
    })));
}

/**
 * @param {View} view
 * @param {Record<string, string>} keys The links that this page holds, by seat.
 */
export function camp(view, keys) {
  const isReferee = view.seat === REFEREE;
  const cares = isReferee ? [...CARE, ...REFEREES_CARE] : CARE;
  const again = view.may_rematch && button("Rematch", () => rematch(view, keys[REFEREE]));
  return h("div", { key: "camp" },
    view.may_rest && h("div", { class: "buttons" }, cares.map(([care, text]) => button(text, () => send(view, { do: "rest", care })))),
    view.may_rest && changes(view),
    h("div", { class: "buttons" },
      isReferee && h("a", { href: `/#next=${key}`, class: "primary" }, "Set up the next fight"),
      view.may_rest && button("Save the party", saveParty),
      view.rematch ? h("a", { href: `/t/${view.rematch}` }, "Go to the rematch") : again,
      h("a", { href: "/" }, "A new table")),
    !isReferee && h("p", { class: "quiet" }, "The referee's link starts the next fight, and this link will lead to it."));
}
