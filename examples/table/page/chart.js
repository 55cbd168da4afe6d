import { el } from "./dom.js";

/** @import { View } from "./types.js" */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {number} chance */
const percent = (chance) => `${Math.round(100 * chance)}%`;

/**
 * Draws each fighter's chance to win after each round.
 * @param {View} view
 */
export function chart(view) {
  const known = view.chart.flatMap((chance, round) => (chance ? [{ round, of: [chance.win, chance.lose] }] : []));
  const now = known.at(-1);
  if (!now) {
    return [el("p", { className: "quiet" }, view.solving ? "Working out the odds…" : "This fight is too large for the table to solve, so a computer opponent plays at random.")];
  }
  const span = Math.max(view.chart.length - 1, 4);
  /** @param {number} round */
  const x = (round) => 42 + (round / span) * 306;
  /** @param {number} chance */
  const y = (chance) => 170 - chance * 160;
  const plot = svg("svg", { viewBox: "0 0 360 196", role: "img", "aria-label": `By round, for ${view.fighters[0].name}: ${known.map((k) => percent(k.of[0])).join(", ")}` });
  for (const level of [0, 0.5, 1]) {
    plot.append(svg("line", { x1: 42, x2: 348, y1: y(level), y2: y(level) }), svg("text", { x: 36, y: y(level) + 4, "text-anchor": "end" }, percent(level)));
  }
  for (let round = 0; round <= span; round += Math.ceil(span / 10)) {
    plot.append(svg("text", { x: x(round), y: 190, "text-anchor": "middle" }, round ? `${round}` : "start"));
  }
  for (const seat of [1, 0]) {
    plot.append(svg("g", { class: `side${seat}` },
      svg("polyline", { points: known.map((k) => `${x(k.round)},${y(k.of[seat])}`).join(" ") }),
      ...known.map((k) => svg("circle", { cx: x(k.round), cy: y(k.of[seat]), r: 3.5 }))));
  }
  return [
    el("p", { className: "legend" }, ...view.fighters.map((f, seat) => el("strong", { className: `side${seat}` }, `${f.name} ${percent(now.of[seat])}`))),
    plot,
    el("p", { className: "quiet" }, `If both play their best from each round on${view.game === "bdp" ? ", leaving Fatigue out" : ""}.`),
  ];
}
