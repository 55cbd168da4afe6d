// A choice that a player puts together, such as a spell. The server says what may be varied, and what comes of it.
import { worthOf } from "./advice.js";
import { h, redraw } from "./dom.js";
import { call } from "./net.js";
import { button, field, form } from "./parts.js";
import { doing, url } from "./seat.js";

/** @import { Draft, Field, Offer, Question } from "./types.js" */

/**
 * @param {Question} q
 * @param {Draft} draft
 */
async function preview(q, draft) {
  const sent = JSON.stringify(draft.choice);
  const { ok, answer } = await call(`${url}/questions/${q.id}/preview`, draft.choice);
  if (JSON.stringify(draft.choice) !== sent) return;
  draft.offer = ok ? answer : { ...draft.offer, why: answer.error };
  redraw();
}

/**
 * Starts from a ready-made offer.
 * @param {Question} q
 * @param {Offer} offer
 */
export function compose(q, offer) {
  doing.draft = { choice: structuredClone(offer.value), offer };
  preview(q, doing.draft);
}

/**
 * @param {Field} f
 * @param {Question} q
 * @param {Draft} draft
 */
function control(f, q, draft) {
  const path = f.key.split(".");
  const name = path.pop() ?? "";
  const holder = path.reduce((object, part) => (object[part] ??= {}), draft.choice);
  /** @param {unknown} value */
  const set = (value) => {
    holder[name] = value === null || value === "" ? undefined : value;
    preview(q, draft);
  };
  const [values, labels] = [f.values ?? [], f.labels ?? []];
  if (f.many) {
    /** @type {unknown[]} */
    const ticked = holder[name] ?? [];
    return h("fieldset", { key: f.key, class: "fields" }, h("legend", {}, f.label), values.map((value, i) => {
      const on = ticked.includes(value);
      const changed = () => set(on ? ticked.filter((other) => other !== value) : [...ticked, value]);
      return field(labels[i], { on }, "on", { as: "checkbox", key: `${value}`, changed });
    }));
  }
  const typed = { value: f.values ? values.indexOf(holder[name] ?? null) : holder[name] };
  const changed = () => set(f.values ? values[typed.value] : typed.value);
  const how = { key: f.key, help: f.help, changed };
  if (f.values) return field(f.label, typed, "value", { ...how, options: labels.map((label, i) => [`${i}`, label]) });
  return field(f.label, typed, "value", f.text ? { ...how, props: { maxlength: 100 } } : { ...how, as: "checkbox" });
}

/**
 * @param {Question} q
 * @param {Draft} draft
 * @param {(text: string) => void} play
 */
export function composer(q, draft, play) {
  const { offer } = draft;
  const worth = !offer.why && worthOf([offer]);
  return form(() => play(JSON.stringify(draft.choice)), { key: "draft", id: "draft", "aria-busy": `${!offer.fields}` },
    h("div", { id: "drafted", "aria-live": "polite" },
      h("strong", {}, offer.why ? offer.form : offer.label),
      h("p", { class: offer.why ? "fault" : "" }, offer.why ? `Not like this: ${offer.why}` : offer.help),
      worth && h("p", { class: "worth" }, worth)),
    h("div", { class: "buttons" },
      h("button", { class: "primary", disabled: Boolean(offer.why) }, "Do it"),
      button("Back", () => (doing.draft = undefined))),
    h("div", { class: "fields" }, (offer.fields ?? []).map((f) => control(f, q, draft))));
}
