// The controls and small pieces that both pages use.
import { h, redraw } from "./dom.js";

/** @import { Child, Part } from "./dom.js" */
/** @import { Game, Term } from "./types.js" */
/** @typedef {Record<string, any>} Form What a person has typed or ticked, by name. */

/**
 * Describes a button that ignores the second click of a double click.
 * @param {string} text
 * @param {() => unknown} act
 * @param {Record<string, any>} [props]
 * @param {...Child} more
 */
export function button(text, act, props = {}, ...more) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.detail < 2) act();
    redraw();
  };
  return h("button", { type: "button", onclick, ...props }, text, ...more);
}

/**
 * Describes a labelled control whose value lives in a form.
 * @param {string} label
 * @param {Form} form
 * @param {string} name
 * @param {{ as?: "checkbox" | "textarea" | "number", options?: string[][], otherwise?: unknown, help?: string, key?: string, changed?: () => void, props?: Record<string, any> }} [how]
 */
export function field(label, form, name, { as, options, otherwise, help, key = name, changed, props } = {}) {
  const property = as === "checkbox" ? "checked" : "value";
  const value = form[name] ?? otherwise;
  /** @param {Event} event */
  const oninput = (event) => {
    form[name] = /** @type {HTMLInputElement} */ (event.target)[property];
    changed?.();
    redraw();
  };
  const common = { "aria-label": label, oninput, [property]: as === "checkbox" ? Boolean(value) : `${value ?? options?.[0]?.[0] ?? ""}`, ...props };
  const note = help && h("small", { class: "quiet" }, help);
  if (as === "checkbox") return h("label", { key, class: "check" }, h("input", { type: "checkbox", ...common }), h("span", {}, `${label} `, note));
  let control = h("input", { autocomplete: "off", ...(as === "number" && { inputmode: "numeric", class: "number" }), ...common });
  if (as === "textarea") control = h("textarea", { rows: 2, ...common });
  if (options) control = h("select", common, options.map(([option, text]) => h("option", { key: option, value: option }, text)));
  return h("label", { key }, h("span", {}, label), control, note);
}

/**
 * Describes a form that Enter submits.
 * @param {() => unknown} submit
 * @param {Record<string, any>} props
 * @param {...(Child | Child[])} children
 */
export function form(submit, props, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
    redraw();
  };
  return h("form", { onsubmit, ...props }, ...children);
}

/**
 * @param {string} summary
 * @param {Record<string, any>} props
 * @param {...(Child | Child[])} children
 */
export function details(summary, props, ...children) {
  return h("details", { key: summary, ...props }, h("summary", {}, summary), ...children);
}

/** @param {string[]} values */
export function words(values) {
  return values.map((value) => [value, title(value)]);
}

/**
 * Words the value of a rule, which may be one of the two sides.
 * @param {string} value
 */
export function setting(value) {
  return { first: "The party", second: "The enemy" }[value] ?? title(value);
}

/** @param {Term[]} list */
export function terms(list) {
  return h("dl", {}, list.map((term) => h("div", {}, h("dt", {}, title(term.name)), " ", h("dd", {}, term.help))));
}

/** @param {string[] | undefined} lines What some odds do not take into account. */
export function leftOut(lines) {
  return Boolean(lines?.length) && h("div", { class: "quiet" }, h("strong", {}, "Left out of these odds"), h("ul", {}, (lines ?? []).map((line) => h("li", {}, line))));
}

/**
 * Words a chance. Only what is certain is 0% or 100%.
 * @param {number} chance
 * @param {number} [points] It, rounded.
 */
export function percent(chance, points = Math.round(100 * chance)) {
  const ROUNDING = 1e-9;
  if (points === 100 && chance < 1 - ROUNDING) return "over 99%";
  return points === 0 && chance > ROUNDING ? "under 1%" : `${points}%`;
}

/**
 * Words the shares of a whole so that they add up to 100: the points that are left go to those that lost most by rounding down.
 * @param {number[]} chances
 */
export function shares(chances) {
  const points = chances.map((chance) => Math.floor(100 * chance));
  const left = Math.round(100 * chances.reduce((a, b) => a + b)) - points.reduce((a, b) => a + b);
  const byLoss = [...chances.keys()].sort((a, b) => (100 * chances[b] - points[b]) - (100 * chances[a] - points[a]));
  for (const i of byLoss.slice(0, left)) points[i]++;
  return chances.map((chance, i) => percent(chance, points[i]));
}

/**
 * Returns the edition whose skills a game has under some rules. The one before 1.32 has those of 1.32.
 * @param {Game | undefined} game
 * @param {Record<string, any>} rules
 * @returns {string | undefined}
 */
export function editionOf(game, rules) {
  const usual = game?.rules.find((rule) => rule.key === "edition")?.values?.[0];
  return game?.traits?.some((term) => term.edition && term.edition === rules.edition) ? rules.edition : usual;
}

/**
 * Turns a word such as "fight_back" into "Fight back".
 * @param {string} word
 */
export function title(word) {
  return word.charAt(0).toUpperCase() + word.slice(1).replaceAll("_", " ");
}

/**
 * Reads a whole number as a person typed it, or complains of it.
 * @param {string} label
 * @param {unknown} typed
 */
export function whole(label, typed) {
  if (/^\s*\d{1,6}\s*$/.test(`${typed}`)) return Number(typed);
  complain(`${label} must be a whole number, from 0 up.`);
  return undefined;
}

const ERROR_STAYS_MS = 8000;
let error = "";
let clearing = 0;

/** @param {string} text Empty, to take a complaint down. */
export function complain(text) {
  error = text;
  clearTimeout(clearing);
  if (text) clearing = setTimeout(() => complain(""), ERROR_STAYS_MS);
  redraw();
}

export function complaint() {
  return h("p", { id: "error", role: "alert" }, error);
}
