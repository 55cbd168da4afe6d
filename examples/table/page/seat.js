// This page's link to its seat: what the person is doing, and the commands that they send.
import { redraw } from "./dom.js";
import { call } from "./net.js";
import { complain } from "./parts.js";

/** @import { Form } from "./parts.js" */
/** @import { Offer, Question, Story, View, Worth } from "./types.js" */

export const key = location.pathname.split("/")[2] ?? "";
export const url = `/api/seats/${key}`;

/** What the person is doing. News changes only what belonged to a question or a fight that has gone. */
export const doing = fresh();

export function fresh() {
  return {
    /** @type {{ question: Question, action: string } | undefined} The card whose targets are shown. */
    aiming: undefined,
    /** @type {Offer[]} The last cards, which stay in place while others are awaited. */
    held: [],
    /** @type {{ question: string, offers?: Worth[] } | undefined} It has no offers until the server answers. */
    advice: undefined,
    /** @type {{ question: string, text: string } | undefined} */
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

/** @type {Map<string, Promise<boolean>>} The commands on their way, by their JSON. */
const unanswered = new Map();

/**
 * Sends commands one at a time, in the order given. One that is already on its way is
 * not sent twice. The server refuses one that was drawn for another fight.
 * @param {View} view
 * @param {object} command
 */
export async function send(view, command) {
  const text = JSON.stringify(command);
  if (unanswered.has(text)) return false;
  const sent = Promise.all(unanswered.values()).then(() => post({ stage: view.stage, ...command }));
  unanswered.set(text, sent);
  const ok = await sent;
  unanswered.delete(text);
  return ok;
}

/** @param {object} command */
async function post(command) {
  const { ok, answer } = await call(url, command);
  complain(ok ? "" : answer.error);
  doing.told = answer.told ?? doing.told;
  redraw();
  news.wake();
  return ok;
}
