// This page's link to its seat: what the person is doing, and the commands that they send.
import { call } from "./net.js";
import { complain } from "./parts.js";

/** @import { Form } from "./parts.js" */
/** @import { Draft, Question, Reply, Story, View, Worth } from "./types.js" */

/** The key to the seat. The start page has one when it sets up a party's next fight. */
export const key = location.pathname.split("/")[2] ?? new URLSearchParams(location.hash.slice(1)).get("next") ?? "";
export const url = `/api/seats/${key}`;

/** What the person is doing. News changes only what belonged to a question or a fight that has gone. */
export const doing = fresh();

export function fresh() {
  return {
    /** @type {{ step: number, key: string, next: number }[]} The cards that have been opened. */
    steps: [],
    /** @type {Draft | undefined} */
    draft: undefined,
    /** @type {{ question: string, offers?: Worth[] } | undefined} It has no offers until the server answers. */
    advice: undefined,
    /** @type {{ question: string } | undefined} */
    played: undefined,
    /** @type {Map<number, string>} Each fighter who has had a row at the referee's desk, with their name. */
    rows: new Map(),
    /** @type {Map<string, Question>} Those whose offers the referee has asked for. */
    described: new Map(),
    /** @type {Map<string, Form>} */
    forms: new Map(),
    /** @type {Story | undefined} An earlier fight. */
    reading: undefined,
    /** @type {string[]} What the server had to say of the last command. */
    told: [],
  };
}

/** @param {string} name */
export function formOf(name) {
  const form = doing.forms.get(name) ?? {};
  doing.forms.set(name, form);
  return form;
}

export const news = { wake: () => {} };

/** @type {Map<string, Promise<Reply>>} The commands on their way, by their JSON. */
const unanswered = new Map();

/** @type {Map<string, string>} The ids of those whose replies were lost, by their JSON. */
const lost = new Map();

/**
 * Sends commands one at a time, in the order given. One that is already on its way is not sent twice, and
 * one whose reply was lost goes again with the same id. The server refuses one that was drawn for another fight.
 * @param {View} view
 * @param {object} command
 */
export function request(view, command) {
  const text = JSON.stringify({ stage: view.stage, ...command });
  const sent = unanswered.get(text) ?? Promise.all(unanswered.values()).then(() => post(text));
  unanswered.set(text, sent);
  return sent;
}

/** @param {string} text */
async function post(text) {
  const id = lost.get(text) ?? crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
  const reply = await call(url, { id, ...JSON.parse(text) });
  unanswered.delete(text);
  if (reply.lost) lost.set(text, id);
  else lost.delete(text);
  news.wake();
  return reply;
}

/**
 * Is request, and shows what the server has to say.
 * @param {View} view
 * @param {object} command
 */
export async function send(view, command) {
  const { ok, answer } = await request(view, command);
  doing.told = answer.told ?? doing.told;
  complain(ok ? "" : answer.error);
  return ok;
}
