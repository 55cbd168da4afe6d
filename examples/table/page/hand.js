// A player's cards, and the keys that play them.
import { button, byId, el, field, title, update } from "./dom.js";
import { waiting } from "./board.js";
import { isOver } from "./types.js";

/** @import { Offer, Question, Send, Term, View } from "./types.js" */

// A key that comes this soon after the cards change was meant for what was there before.
const SETTLING_MS = 500;

let keysFrom = 0;
let asked = "";
/** @type {Offer[]} The last cards, which stay in place while others are awaited. */
let held = [];
let played = "";

/** @param {Offer[]} offers */
function byAction(offers) {
  const actions = [...new Set(offers.map((o) => o.action))];
  return actions.map((action) => offers.filter((o) => o.action === action));
}

/**
 * @param {string} name
 * @param {number} place
 * @param {(string | undefined)[]} lines
 * @param {(() => unknown) | undefined} play Without it, the card is disabled.
 */
function card(name, place, lines, play) {
  const made = button("", play ?? (() => {}), { className: "card", disabled: !play, ariaLabel: name });
  const key = place < 9 ? [el("kbd", {}, `${place + 1}`)] : [];
  made.append(el("strong", {}, name, ...key), ...lines.flatMap((line) => (line ? [el("span", {}, line)] : [])));
  made.setAttribute("aria-description", lines.join(" "));
  return made;
}

/**
 * Draws the actions. One that can be aimed at several asks whom, in the same place.
 * @param {Offer[]} offers
 * @param {Question | undefined} q
 * @param {string | undefined} chosen
 * @param {Send} send
 */
function cards(offers, q, chosen, send) {
  const grid = el("div", { className: "cards" });
  /** @param {Offer} offer */
  const answer = (offer) => {
    played = offer.text;
    return send({ do: "answer", question: q?.id, text: offer.text });
  };
  /** @param {Offer[]} group */
  const showTargets = (group) => {
    const targets = group.map((o, i) => card(o.label, i, [o.why], o.why ? undefined : () => answer(o)));
    grid.replaceChildren(...targets, card("Back", group.length, [], showActions));
    targets.find((target) => !target.disabled)?.focus({ preventScroll: true });
  };
  const showActions = () => {
    grid.replaceChildren(...byAction(offers).map((group, i) => {
      const allowed = group.filter((o) => !o.why);
      const first = allowed[0] ?? group[0];
      const play = group.length > 1 ? () => showTargets(group) : () => answer(first);
      const made = card(group.length > 1 ? `${first.action}…` : first.label, i, [first.help, first.why && `Not now: ${first.why}`, q?.risks?.[first.text]], q && allowed.length ? play : undefined);
      made.classList.toggle("picked", Boolean(chosen) && group.some((o) => [played, chosen].includes(o.text) || o.label === chosen));
      return made;
    }));
  };
  showActions();
  return grid;
}

/**
 * @param {Question} q
 * @param {Send} send
 */
function realDice(q, send) {
  const faces = el("input", { inputMode: "numeric", autocomplete: "off" });
  const form = el("form", { className: "fields" }, field("What the dice show", faces), el("button", { className: "primary" }, "Enter"));
  form.onsubmit = (event) => {
    event.preventDefault();
    send({ do: "answer", question: q.id, text: faces.value });
  };
  queueMicrotask(() => faces.focus({ preventScroll: true }));
  return form;
}

/**
 * @param {View} view
 * @param {Term[]} choices The game's, to show until the first question.
 * @param {Send} send
 * @returns {Question | undefined} The one that this page is asked.
 */
export function hand(view, choices, send) {
  /** @param {Question} q */
  const isMine = (q) => q.seat === view.seat || Boolean(view.keys && view.fighters.find((f) => f.id === q.fighter)?.referee);
  const q = view.questions.find(isMine);
  const chosen = q ? undefined : view.fighters.find((f) => f.chosen)?.chosen;
  if ((q?.id ?? "") !== asked) {
    const wasTyping = byId("hand").querySelector("input") !== null;
    keysFrom = Math.max(keysFrom, performance.now() + SETTLING_MS * (wasTyping ? 3 : 1));
    asked = q?.id ?? "";
  }
  if (q?.offers) played = "";
  held = q?.offers ?? held;
  const plays = !isOver(view) && (view.seat >= 0 || q !== undefined);
  const offers = held.length ? held : choices.map((c) => ({ text: c.name.toLowerCase(), action: c.name, label: c.name, help: c.help }));
  update("hand", [plays, q, chosen], () => {
    if (!plays) return [];
    return [q && !q.offers ? realDice(q, send) : cards(offers, q, chosen, send)];
  });
  byId("status").textContent = q?.prompt ?? `${chosen ? `${title(chosen)}, face down. ` : ""}${waiting(view)}`;
  return q;
}

addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
  const early = performance.now() < keysFrom;
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || !/^[1-9]$/.test(event.key) || early) return;
  keysFrom = performance.now() + SETTLING_MS / 2;
  byId("hand").querySelectorAll("button")[Number(event.key) - 1]?.click();
});
