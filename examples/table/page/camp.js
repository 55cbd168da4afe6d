// What a table offers once its fight has ended.
import { h } from "./dom.js";
import { linksOf } from "./links.js";
import { call, downloadParty } from "./net.js";
import { button, complain } from "./parts.js";
import { key, request, send, url } from "./seat.js";
import { REFEREE } from "./types.js";

/** @import { Desk, Game, View } from "./types.js" */

/**
 * Returns the way to change the party of a table.
 * @param {View} view
 * @param {Game | undefined} game
 * @param {string | undefined} edition
 * @returns {Desk}
 */
export function tablesDesk(view, game, edition) {
  return {
    game, edition, own: false, isExample: () => false,
    act: (change) => request(view, { do: "party", party: change }),
    save: async () => complain(await downloadParty(url)),
  };
}

/**
 * Starts the fight again. Whoever holds the referee's link, as the table's maker does, gets the new one.
 * @param {View} view
 * @param {string | undefined} refereeKey
 */
async function rematch(view, refereeKey) {
  if (!await send(view, { do: "rematch" })) return;
  const own = (await call(url)).answer.rematch;
  const referees = refereeKey && (await linksOf(refereeKey)).answer.rematch;
  if (own) location.assign(`/t/${own}#${new URLSearchParams(referees ? { referee: referees } : {})}`);
}

/**
 * @param {View} view
 * @param {string | undefined} refereeKey If this page holds it.
 */
export function whatNext(view, refereeKey) {
  const again = view.may_rematch && button("Rematch", () => rematch(view, refereeKey));
  return h("div", { key: "camp" },
    h("div", { class: "buttons" },
      refereeKey && h("a", { href: `/#${new URLSearchParams({ next: refereeKey, back: key })}`, class: "primary" }, "Set up the next fight"),
      view.rematch ? h("a", { href: `/t/${view.rematch}` }, "Go to the rematch") : again,
      h("a", { href: "/" }, "A new table")),
    view.seat !== REFEREE && h("p", { class: "quiet" }, "The referee starts the next fight. A character keeps their link, and a newcomer gets a new one then."));
}
