// The party of the start page, which this browser keeps until there is a table.
import { redraw } from "./dom.js";
import { recall, remember } from "./memory.js";
import { call, download } from "./net.js";

/** @import { Party, Reply } from "./types.js" */

const EXAMPLE = "Mara: 6 HP, 1 Armor, 12 STR, 14 DEX, 10 WIL, shortsword (d6)";

/** @type {{ party: { party?: object[], told?: string[] }, isExample: boolean }} The party is as the server has given it. */
export const kept = recall("party") ?? { party: {}, isExample: true };

/** @type {{ view?: Party, changed: () => void, done: Promise<unknown> }} Done waits for the changes on their way. */
export const own = { changed: () => {}, done: Promise.resolve() };

/**
 * @param {object} party
 * @param {object} [change] With none, it is only shown.
 */
async function post(party, change) {
  const reply = await call("/api/party", { party, change });
  if (reply.ok) {
    const differs = !own.view || JSON.stringify(reply.answer.party) !== JSON.stringify(kept.party);
    kept.party = reply.answer.party;
    kept.isExample &&= !own.view || !differs;
    own.view = reply.answer.view;
    remember("party", kept);
    if (differs) own.changed();
  }
  redraw();
  return reply;
}

/**
 * Makes changes one at a time, in the order given.
 * @param {object} change
 * @param {boolean} [overExample] It takes the place of the example, if nobody has changed that.
 * @returns {Promise<Reply>}
 */
export function act(change, overExample = false) {
  const reply = own.done.then(() => post(overExample && kept.isExample ? { ...kept.party, party: [], ids: [] } : kept.party, change));
  own.done = reply;
  return reply;
}

export async function open() {
  if (!kept.isExample) return post(kept.party);
  const reply = await post({}, { do: "add", text: EXAMPLE });
  kept.party.told = [];
  if (own.view) own.view.told = [];
  return reply;
}

export function save() {
  download(new Blob((kept.party.party ?? []).map((sheet) => `${JSON.stringify(sheet)}\n`)));
}
