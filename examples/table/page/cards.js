// The cards of one question, in steps: what a fighter does, then how, then to whom.
import { worthOf } from "./advice.js";
import { compose } from "./compose.js";
import { h } from "./dom.js";
import { button, details } from "./parts.js";
import { doing } from "./seat.js";

/** @import { Offer, Question } from "./types.js" */

/** @type {((o: Offer) => string)[]} What tells offers apart at each step. */
const STEPS = [(o) => o.group, (o) => o.form ?? o.action, (o) => o.text];

/**
 * @param {Offer[]} offers
 * @param {number} step
 */
const keysOf = (offers, step) => [...new Set(offers.map(STEPS[step]))];

/**
 * Returns the first step, from one on, at which there is anything to choose among some offers.
 * @param {Offer[]} offers
 * @param {number} from
 */
function nextStep(offers, from) {
  const step = STEPS.findIndex((_, i) => i >= from && keysOf(offers, i).length > 1);
  return step === 2 && offers[0].form ? -1 : step; // a form has its own targets
}

/**
 * @param {string} name
 * @param {number} place The first nine have the number keys.
 * @param {(string | undefined)[]} lines What it does, and what it is worth.
 * @param {() => unknown} act
 */
function card(name, place, [help, worth], act) {
  const props = { key: name, class: "card", "aria-label": name, "aria-description": `${help ?? ""} ${worth ?? ""}`, title: help, focused: place === 0 && doing.steps.length > 0 };
  return button("", act, props, h("strong", {}, name, place < 9 && h("kbd", {}, `${place + 1}`)), help && h("span", {}, help), worth && h("span", { class: "worth" }, worth));
}

/**
 * Folds away what is not allowed, with why.
 * @param {Offer[]} offers
 * @param {number} step
 */
function barred(offers, step) {
  const open = new Set(offers.filter((o) => !o.why).map((o) => o.action));
  const shown = offers.filter((o) => o.why && (step === 2 || !open.has(o.action)));
  const reasons = new Map(shown.toReversed().map((o) => [step === 2 ? o.label : o.action, o.why]));
  return reasons.size > 0 && details(`Not now (${reasons.size})`, { key: "barred", id: "barred", class: "quiet" },
    [...reasons].toReversed().map(([name, why]) => h("p", {}, h("strong", {}, name), `: ${why}`)));
}

/**
 * @param {Question} q
 * @param {(text: string) => void} play
 * @param {(act: () => unknown) => () => unknown} guarded Holds back a press that was meant for other cards.
 */
export function cards(q, play, guarded) {
  const offers = doing.steps.reduce((some, { step, key }) => some.filter((o) => STEPS[step](o) === key), q.offers ?? []);
  const allowed = offers.filter((o) => !o.why);
  const step = doing.steps.at(-1)?.next ?? 0;
  const all = keysOf(allowed, step).map((key, place) => {
    const some = allowed.filter((o) => STEPS[step](o) === key);
    const [first] = some;
    const next = nextStep(some, step + 1);
    const worth = worthOf(some);
    const kinds = first.action === key ? first.help : keysOf(some, 1).join("; ");
    if (next === 1) return card(`${key}…`, place, [kinds, worth], guarded(() => doing.steps.push({ step, key, next })));
    if (next === 2) return card(`${first.action}…`, place, [first.help, worth], guarded(() => doing.steps.push({ step: 1, key: first.action, next })));
    if (first.form) return card(`${first.form}…`, place, [some.every((o) => o.help === first.help) ? first.help : "Choose its dice, and whom it is on.", worth], guarded(() => compose(q, first)));
    return card(first.label, place, [step < 2 ? first.help : undefined, worth], guarded(() => play(first.text)));
  });
  if (step > 0) all.push(card("Back", all.length, [], guarded(() => doing.steps.pop())));
  return h("div", { key: "cards" }, h("div", { class: "cards" }, all), barred(offers, step));
}
