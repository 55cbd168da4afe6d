// What a player is asked, and the keys that answer it.
import { adviceButton } from "./advice.js";
import { cards } from "./cards.js";
import { composer } from "./compose.js";
import { h, isTyping, redraw } from "./dom.js";
import { button, complain, field, form, title } from "./parts.js";
import { doing, formOf, send } from "./seat.js";
import { REFEREE } from "./types.js";

/** @import { Form } from "./parts.js" */
/** @import { Question, View } from "./types.js" */

// A press that comes this soon after the cards change was meant for what was there before.
const SETTLING_MS = 500;
const LONG_STATUS = 80; // letters, past which it has a phone's whole width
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
 * Holds the number keys back for a while.
 * @param {number} ms
 */
function holdKeys(ms) {
  keysFrom = performance.now() + ms;
  setTimeout(redraw, ms + 20);
}

/**
 * Drops all that belonged to a question that has gone, and holds presses back while the new cards settle.
 * @param {View} view
 */
export function noteQuestion(view) {
  const q = questionOf(view);
  const now = q ? `${view.stage} ${q.id}` : "";
  if (now === asked) return;
  Object.assign(doing, { steps: [], draft: undefined, advice: undefined });
  const wasTyping = document.querySelector("#hand input") !== null;
  holdKeys(SETTLING_MS * (wasTyping ? 3 : 1));
  const takenAway = asked !== "" && asked !== `${view.stage} ${doing.played?.question}`;
  if (takenAway) clicksFrom = performance.now() + SETTLING_MS;
  asked = now;
}

/** @param {() => unknown} act */
const guarded = (act) => () => (performance.now() < clicksFrom ? complain(GONE) : act());

/**
 * Describes a field for each die of a real throw.
 * @param {Question} q
 * @param {Form} typed
 * @param {boolean} focused
 */
export function dieFields(q, typed, focused) {
  return (q.throw?.dice ?? []).map((sides, i, all) => {
    const label = all.length > 1 ? `Die ${i + 1}: d${sides}` : `The d${sides} shows`;
    return field(label, typed, `${i}`, { as: "number", props: { focused: focused && i === 0, placeholder: `d${sides}` } });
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
 * Describes the way to answer a question.
 * @param {View} view
 * @param {Question} q
 */
function answers(view, q) {
  /** @param {string} text */
  const play = (text) => {
    doing.played = { question: q.id };
    send(view, { do: "answer", question: q.id, text });
  };
  if (doing.draft) return composer(q, doing.draft, play);
  if (q.offers) return cards(q, play, guarded);
  const typed = formOf(`throw ${q.id}`);
  return form(() => play(facesOf(q, typed)), { key: q.id, class: "fields" }, dieFields(q, typed, true), h("button", { class: "primary" }, "Enter"));
}

/** @param {View} view */
function waiting(view) {
  const names = new Set(view.questions.map((q) => view.fighters.find((f) => f.id === q.fighter)?.name ?? ""));
  const shown = names.size > 5 ? [...[...names].slice(0, 4), `${names.size - 4} more`] : names;
  return names.size ? `Waiting for ${new Intl.ListFormat("en").format(shown)}.` : "Nobody can act. The referee can end a condition, or the fight.";
}

/** @param {View} view */
export function hand(view) {
  const q = questionOf(view);
  const chosen = view.fighters.find((f) => f.chosen && f.seat === view.seat)?.chosen;
  const why = view.unable ?? (chosen && `${title(chosen)}, face down.`);
  const status = view.ended ?? q?.prompt ?? `${why ?? ""} ${waiting(view)}`.trim();
  const giveUp = () => confirm("Yield? Your side loses the fight.") && send(view, { do: "yield" });
  return [
    view.seat >= 0 && h("p", { id: "blow", class: "quiet" }, view.blow && `Your last blow: ${view.blow}`),
    h("div", { class: "prompt asks" },
      h("p", { id: "status", role: "status", class: status.length > LONG_STATUS ? "long" : "" }, status),
      h("span", {}, adviceButton(view, q), view.may_yield && button("Yield", giveUp, { class: "plain" }))),
    h("div", { id: "hand", "data-question": q?.id, "aria-busy": `${performance.now() < Math.max(keysFrom, clicksFrom)}` }, q && answers(view, q)),
  ];
}

addEventListener("keydown", (event) => {
  const modified = event.repeat || event.ctrlKey || event.metaKey || event.altKey;
  if (event.key === "Escape") {
    if (doing.draft) doing.draft = undefined;
    else doing.steps.pop();
    redraw();
  }
  if (isTyping() || modified || !/^[1-9]$/.test(event.key)) return;
  if (performance.now() < keysFrom) {
    complain(GONE);
    return;
  }
  const before = doing.played;
  /** @type {HTMLElement | undefined} */ (document.querySelectorAll("#hand .card")[Number(event.key) - 1])?.click();
  if (doing.played !== before) holdKeys(SETTLING_MS / 2);
});
