// A player's cards, and the keys that play them.
import { adviceButton, worthOf } from "./advice.js";
import { camp } from "./camp.js";
import { h, isTyping, redraw } from "./dom.js";
import { button, complain, field, form, title } from "./parts.js";
import { doing, formOf, send } from "./seat.js";
import { REFEREE } from "./types.js";

/** @import { Form } from "./parts.js" */
/** @import { Offer, Question, Term, View } from "./types.js" */

// A press that comes this soon after the cards change was meant for what was there before.
const SETTLING_MS = 500;
const GONE = "The fight has moved on, so that was not played. Look again.";

let asked = "";
let keysFrom = 0;
let clicksFrom = 0;

/**
 * Returns the question that this page is asked.
 * @param {View} view
 */
export function questionOf(view) {
  /** @param {Question} q */
  const refereeRuns = (q) => view.seat === REFEREE && view.fighters.some((f) => f.id === q.fighter && f.referee);
  return view.questions.find((q) => q.seat === view.seat || refereeRuns(q));
}

/**
 * Keeps the cards of a new question, and holds presses back while they settle.
 * @param {View} view
 */
export function noteQuestion(view) {
  const q = questionOf(view);
  const now = q ? `${view.stage} ${q.id}` : "";
  doing.held = q?.offers ?? doing.held;
  if (doing.aiming?.question.id !== q?.id) doing.aiming = undefined;
  if (now === asked) return;
  doing.advice = undefined;
  const wasTyping = document.querySelector("#hand input") !== null;
  keysFrom = performance.now() + SETTLING_MS * (wasTyping ? 3 : 1);
  const takenAway = asked !== "" && asked !== `${view.stage} ${doing.played?.question}`;
  if (takenAway) {
    clicksFrom = performance.now() + SETTLING_MS;
    setTimeout(redraw, SETTLING_MS + 20);
  }
  asked = now;
}

/**
 * @param {string} name
 * @param {number} place Among those that can be played, which have the number keys.
 * @param {(string | undefined)[]} lines
 * @param {(() => unknown) | undefined} play Without it, the card is disabled.
 * @param {Record<string, any>} [props]
 */
function card(name, place, lines, play, props) {
  const settling = () => performance.now() < clicksFrom;
  const act = () => (settling() ? complain(GONE) : play?.());
  const all = { key: name, class: "card", disabled: !play, "aria-disabled": settling() && "true", "aria-label": name, "aria-description": lines.join(" "), ...props };
  return button("", act, all, h("strong", {}, name, play && place < 9 && h("kbd", {}, `${place + 1}`)), ...lines.map((line) => line && h("span", {}, line)));
}

/**
 * Plays an offer of the question that its card was drawn for.
 * @param {View} view
 * @param {Question} q
 * @param {Offer} offer
 */
function play(view, q, offer) {
  doing.aiming = undefined;
  if (q.id !== questionOf(view)?.id) {
    keysFrom = performance.now() + SETTLING_MS;
    complain(GONE);
    return;
  }
  doing.played = { question: q.id, text: offer.text };
  doing.forms.delete("Use it");
  doing.forms.delete("Use it on");
  send(view, { do: "answer", question: q.id, text: offer.text });
}

/**
 * Lists whom a card can be aimed at.  The list stays as it was opened, for as long as its question does.
 * @param {View} view
 * @param {{ question: Question, action: string }} aiming
 */
function targets(view, { question, action }) {
  const group = (question.offers ?? []).filter((o) => o.action === action);
  const allowed = group.filter((o) => !o.why);
  return [
    ...allowed.map((o, i) => card(o.label, i, [worthOf([o])], () => play(view, question, o), { focused: i === 0 })),
    card("Back", allowed.length, [], () => (doing.aiming = undefined)),
    ...group.filter((o) => o.why).map((o) => card(o.label, 0, [o.why], undefined)),
  ];
}

/**
 * @param {View} view
 * @param {Offer[]} offers
 * @param {string | undefined} answer The text of the offer that is sealed.
 */
function actions(view, offers, answer) {
  const q = questionOf(view);
  const allowedFirst = [...offers.filter((o) => !o.why), ...offers.filter((o) => o.why)];
  return [...new Set(allowedFirst.map((o) => o.action))].map((action, i) => {
    const group = offers.filter((o) => o.action === action);
    const first = group.find((o) => !o.why) ?? group[0];
    const aims = group.length > 1;
    const act = q && !first.why ? () => (aims ? (doing.aiming = { question: q, action }) : play(view, q, first)) : undefined;
    const picked = group.some((o) => o.text === answer);
    const lines = first.why ? [`Not now: ${first.why}`] : [first.help, worthOf(group)];
    return card(aims ? `${action}…` : first.label, i, lines, act, { class: picked ? "card picked" : "card", title: first.help });
  });
}

/**
 * Describes a field for each die of a real throw.
 * @param {Question} q
 * @param {Form} typed
 * @param {boolean} focused
 */
export function dieFields(q, typed, focused) {
  return (q.throw?.dice ?? []).map((sides, i, all) => {
    const label = all.length > 1 ? `Die ${i + 1}: d${sides}` : `The d${sides} shows`;
    return field(label, typed, `${i}`, { as: "number", props: { focused: focused && i === 0 } });
  });
}

/**
 * @param {Question} q
 * @param {Form} typed
 */
export function facesOf(q, typed) {
  return (q.throw?.dice ?? []).map((_, i) => typed[i] ?? "").join(" ").trim();
}

/**
 * @param {View} view
 * @param {Question} q
 */
function realDice(view, q) {
  const typed = formOf(`throw ${q.id}`);
  const submit = () => {
    doing.played = { question: q.id, text: "" };
    send(view, { do: "answer", question: q.id, text: facesOf(q, typed) });
  };
  return form(submit, { key: q.id, class: "fields" },
    dieFields(q, typed, true), h("button", { class: "primary" }, "Enter"));
}

/** @param {View} view */
function waiting(view) {
  const names = new Set(view.questions.map((q) => view.fighters.find((f) => f.id === q.fighter)?.name ?? ""));
  const shown = names.size > 5 ? [...[...names].slice(0, 4), `${names.size - 4} more`] : names;
  return names.size ? `Waiting for ${new Intl.ListFormat("en").format(shown)}.` : "Nobody can act. The referee can end a condition, or the fight.";
}

/**
 * @param {View} view
 * @param {Term[]} choices The game's, to show until the first question.
 * @param {Record<string, string>} keys The links that this page holds.
 */
export function hand(view, choices, keys) {
  const q = questionOf(view);
  const { chosen, answer } = (q ? undefined : view.fighters.find((f) => f.chosen && f.seat === view.seat)) ?? {};
  const why = view.unable ?? (chosen && `${title(chosen)}, face down.`);
  const status = view.ended ?? q?.prompt ?? `${why ?? ""} ${waiting(view)}`.trim();
  /** @type {Offer[]} */
  let offers = doing.held.length ? doing.held : choices.map((c) => ({ text: c.name.toLowerCase(), action: c.name, label: c.name, help: c.help }));
  if (chosen && answer && !offers.some((o) => o.text === answer)) offers = [{ text: answer, action: chosen, label: chosen }];
  const giveUp = () => confirm("Yield? Your side loses the fight.") && send(view, { do: "yield" });
  let inHand;
  if (view.ended) inHand = camp(view, keys);
  else if (doing.aiming) inHand = h("div", { class: "cards" }, targets(view, doing.aiming));
  else if (q && !q.offers) inHand = realDice(view, q);
  else if (q || view.seat >= 0 && !view.unable) inHand = h("div", { class: "cards" }, actions(view, offers, answer));
  return [
    view.seat >= 0 && h("p", { id: "blow", class: "quiet" }, view.blow && `Your last blow: ${view.blow}`),
    h("div", { class: "prompt" }, h("p", { id: "status", role: "status" }, status), adviceButton(view, q), view.may_yield && button("Yield", giveUp, { class: "plain" })),
    h("div", { id: "hand" }, inHand),
  ];
}

addEventListener("keydown", (event) => {
  const modified = event.repeat || event.ctrlKey || event.metaKey || event.altKey;
  if (event.key === "Escape" && doing.aiming) {
    doing.aiming = undefined;
    redraw();
  }
  if (isTyping() || modified || !/^[1-9]$/.test(event.key)) return;
  if (performance.now() < keysFrom) {
    complain(GONE);
    return;
  }
  const before = doing.played;
  /** @type {HTMLElement | undefined} */ (document.querySelectorAll("#hand .card:enabled")[Number(event.key) - 1])?.click();
  if (doing.played !== before) keysFrom = performance.now() + SETTLING_MS / 2;
});
