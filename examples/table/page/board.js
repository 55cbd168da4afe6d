// The fighters, and what has happened to them.
import { h } from "./dom.js";
import { setting, terms, title } from "./parts.js";

/** @import { Child } from "./dom.js" */
/** @import { Known, Line, Score, Story, View } from "./types.js" */

/**
 * @param {string} name
 * @param {Score} score
 */
function gauge(name, score) {
  const bar = h("progress", { max: Math.max(score.max, 1), value: score.now, "aria-label": name });
  return h("span", { class: "gauge" }, h("span", {}, name), bar, h("span", {}, `${score.now}/${score.max}`));
}

/**
 * @param {Known} f
 * @param {(string | false | undefined)[]} more Tags.
 * @param {boolean} open Whether their facts show at first.
 */
export function fighter(f, more, open) {
  const tags = [f.status !== "up" && title(f.status), f.hidden && "hidden", ...more].map((text) => text && h("span", { class: `tag ${["computer", "hidden"].includes(text) ? "minor" : ""}` }, text));
  const c = f.character;
  const scores = h("span", { class: "gauges" }, c ? [gauge("HP", c.hp), gauge("STR", c.str)] : title(f.hurt ?? ""));
  // What has befallen them stays in view, and the rest folds away.
  const befallen = (f.facts ?? []).filter((term) => term.kind === "condition" || term.kind === "harm");
  const bears = befallen.map((term) => h("span", { class: "bears" }, h("strong", {}, title(term.name)), " ", term.help));
  const facts = [...(f.facts ?? []).filter((term) => !befallen.includes(term)), ...(c ? [{ name: "DEX", help: `${c.dex.now}, WIL ${c.wil.now}` }] : [])];
  return h("details", { key: f.id, class: `fighter ${f.status === "up" ? "" : "down"}`, initial: { open } },
    h("summary", {}, h("h3", {}, `${f.name} `, tags), scores, bears), terms(facts));
}

/**
 * @param {View} view
 * @param {number} n From 0.
 */
export function side(view, n) {
  const name = ["first", "second"][n];
  const members = view.fighters.filter((f) => f.side === name);
  members.sort((a, b) => Number(b.seat === view.seat) - Number(a.seat === view.seat));
  const open = !view.party && (members.length === 1 || matchMedia("(min-width: 56rem)").matches && members.length <= 3);
  return h("section", { id: name, class: `panel side${n} scrolls`, "aria-label": view.sides[n] }, members.map((f) => {
    const chosen = f.sealed && !f.computer && view.questions[0]?.kind === "choice";
    return fighter(f, [f.seat === view.seat && "you", f.computer && "computer", f.aside && "dueling", f.real_dice && "real dice", chosen && "has chosen"], open);
  }));
}

/** @param {View} view */
export function fighters(view) {
  return h("div", { class: "pair fighters" }, side(view, 0), side(view, 1));
}

/**
 * Joins the entries of one round.
 * @param {Story} view
 */
function chapters(view) {
  /** @type {Line[]} */
  const joined = [];
  for (const line of view.log) {
    const last = joined.at(-1);
    if (last?.part && last.part === line.part && last.duel === line.duel && !last.round && last.undone === line.undone) {
      last.round = line.round;
      last.account = [...last.account, ...line.account];
      last.throws = [...(last.throws ?? []), ...(line.throws ?? [])];
    } else {
      joined.push({ ...line });
    }
  }
  return joined;
}

/**
 * @param {Line} line
 * @param {Story} story
 * @param {Child} [dice]
 */
function chapter(line, story, dice) {
  const unfinished = line.part && !line.round ? " so far" : "";
  const name = line.part && (line.duel ? "A round of the duel" : `${story.round_name} ${line.part}`) || "";
  const heading = `${name}${line.undone ? " (undone)" : unfinished}`;
  return h("article", { key: line.n, class: line.undone ? "undone" : "" },
    heading && h("h3", {}, heading), dice, line.account.map((text) => h("p", {}, text)));
}

/**
 * Shows dice as they fell. The account says what came of them.
 * @param {Line} line
 * @param {View} view
 */
function dice(line, view) {
  return h("div", { class: "throws" }, (line.throws ?? []).map(({ throw: thrown, faces }) => {
    const who = view.fighters.find((f) => f.id === thrown.who);
    const fallen = faces.map((face, i) => h("span", { class: "die" }, `${face}`, h("small", {}, `d${thrown.dice[i]}`)));
    return h("span", { class: `throw ${who?.side === "second" ? "side1" : "side0"}` }, fallen, h("span", { class: "quiet" }, who?.name));
  }));
}

/**
 * Tells the latest round, with all that led up to it and has come since. Where the sides take
 * turns, a round is one turn of each.
 * @param {View} view
 */
export function latest(view) {
  const all = chapters(view);
  const ends = all.flatMap((line, i) => (line.part ? [i + 1] : []));
  const from = ends.at(view.round_name === "Turn" || view.duel ? -3 : -2) ?? 0;
  const alike = Map.groupBy(view.fighters.filter((f) => f.assumed?.length), (f) => f.assumed?.join(" "));
  const assumed = [...alike].map(([text, some]) => h("p", { class: "quiet" }, `${some.map((f) => f.name).join(", ")}: ${text}`));
  return h("div", { id: "latest", class: "scrolls", tabindex: 0, follows: true, "aria-label": "The latest round", "aria-live": "polite" },
    ends.length === 0 && h("div", {}, h("h3", {}, "Before the fight"), assumed),
    all.slice(from).map((line) => chapter(line, view, dice(line, view))));
}

/**
 * Tells a whole fight, the latest first.
 * @param {Story} story
 * @param {string} id
 */
export function account(story, id) {
  return h("div", { id, class: "log scrolls", tabindex: 0 }, chapters(story).toReversed().map((line) => chapter(line, story)));
}

/** @param {View} view */
export function rules(view) {
  const on = view.rules.map(({ rule, value }) => ({ name: value === "true" ? rule.title : `${rule.title}: ${value === "false" ? "off" : setting(value)}.`, help: rule.help }));
  const blocks = new Set(view.fighters.filter((f) => f.block).map((f) => `${f.block?.replace(/\.$/, "")}. ${f.assumed?.join(" ") ?? ""}`));
  return h("section", { id: "rules", class: "panel" },
    h("h2", {}, "Rules and stat blocks"),
    on.length ? terms(on) : h("p", {}, "No optional rule is on."),
    [...blocks].map((text) => h("p", { class: "quiet" }, text)));
}
