// How deadly a fight would be.

import { h } from "./dom.js";
import { leftOut, percent, shares } from "./parts.js";

/** @import { Odds } from "./types.js" */

// A fight is called fair while the party wins at least this often.
const FAIR = 0.75;

/** @param {Odds} odds */
export function deadliness(odds) {
  const falls = odds.peril?.fighters.map((f) => `${odds.names[f.id]} ${percent(f.falls.share)}`);
  const [win, lose, draw, endless] = shares([odds.win, odds.lose, odds.draw, odds.endless]);
  return [
    h("p", {}, `The party wins ${win} and loses ${lose} of the time, in ${odds.rounds.toFixed(1)} rounds on average.`),
    odds.draw + odds.endless > 0 && h("p", {}, `Nobody wins ${draw} of the time, and ${endless} of fights never end.`),
    h("p", {}, `One of the party dies: ${percent(odds.any_dies.share)}.`),
    falls && h("p", {}, `Who falls: ${falls.join(", ")}.`),
    h("p", { class: "quiet" }, odds.basis),
    leftOut(odds.left_out),
  ];
}

/** @param {Odds[]} sweep */
export function verdict(sweep) {
  const unfair = sweep.findIndex((odds) => odds.win < FAIR);
  if (unfair === 0) return "Even one is too many: the party wins less than 3 times in 4.";
  if (unfair < 0) return `The party wins at least 3 times in 4 against as many as ${sweep.length}.`;
  return `${unfair} is fair, since the party wins at least 3 times in 4. With ${unfair + 1} it does not.`;
}

/**
 * @param {Odds[]} sweep Against 1, then 2, and so on.
 * @param {string} name
 * @param {string[]} others The other opponents, who are there each time.
 */
export function fairness(sweep, name, others) {
  const error = Math.max(...sweep.map((odds) => odds.error));
  const lastSure = sweep.findLastIndex((odds) => odds.win >= 0.995);
  const beside = others.length ? `, beside ${new Intl.ListFormat("en").format(others)}` : "";
  return [
    h("p", {}, h("strong", {}, verdict(sweep))),
    h("p", {}, `The party's chance to win, by the number of ${name}${beside}.`),
    ...sweep.map((odds, i) => ({ count: i + 1, odds })).slice(Math.max(0, lastSure)).map(({ count, odds }) => h("div", { class: "gauge side0" },
      h("span", {}, `${count}`), h("progress", { max: 1, value: odds.win, "aria-label": `Against ${count}` }),
      h("span", { class: "figures" }, `${percent(odds.win)}; a death ${percent(odds.any_dies.share)}`))),
    h("p", { class: "quiet" }, `To ±${(100 * error).toFixed(1)} points. What is left out of the other odds is left out of these.`),
  ];
}
