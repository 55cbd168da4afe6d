// What each card is worth, when a player asks.
import { redraw } from "./dom.js";
import { call } from "./net.js";
import { button, complain, percent } from "./parts.js";
import { doing, url } from "./seat.js";

/** @import { Offer, Question, View } from "./types.js" */

/** @param {Question} q */
async function ask(q) {
  const advice = { question: q.id };
  doing.advice = advice;
  const { ok, answer } = await call(`${url}/questions/${q.id}/advice`);
  if (doing.advice !== advice) return;
  doing.advice = ok ? { question: q.id, offers: answer.offers } : undefined;
  if (!ok) complain(answer.error);
  redraw();
}

/**
 * @param {View} view
 * @param {Question | undefined} q
 */
export function adviceButton(view, q) {
  if (!q?.offers || view.fighters.some((f) => !f.character)) return false;
  const working = doing.advice !== undefined && !doing.advice.offers;
  return button(working ? "Thinking…" : "Advice", () => ask(q), { class: "plain", disabled: doing.advice !== undefined });
}

/**
 * Returns a line on the best of some offers, once there is advice.
 * @param {Offer[]} offers
 */
export function worthOf(offers) {
  const worths = (doing.advice?.offers ?? []).filter((w) => offers.some((o) => o.text === w.text));
  if (!worths.length) return undefined;
  const best = worths.reduce((a, b) => (b.win.share > a.win.share ? b : a));
  const error = Math.ceil(100 * Math.max(best.win.high - best.win.share, best.win.share - best.win.low));
  return `${worths.length > 1 ? "At best: win" : "Win"} ${percent(best.win.share)} ±${error}, a death ${percent(best.any_dies.share)}`;
}
