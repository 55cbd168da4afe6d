import { el, percent } from "./dom.js";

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

/**
 * @param {View} view
 * @param {string} side
 */
function nameOf(view, side) {
  const members = view.fighters.filter((f) => f.side === side);
  if (members.length === 1) return members[0].name;
  return side === "first" ? "The party" : "The band";
}

/**
 * Draws each side's chance to win after each round.
 * @param {View} view
 */
export function chart(view) {
  const known = view.chart.flatMap((chance, round) => (chance ? [{ round, of: [chance.win, chance.lose] }] : []));
  const now = view.chart.at(-1);
  const notice = el("p", { className: "quiet" }, view.solving && !now ? "Working out the odds…" : view.basis);
  if (known.length === 0) return [notice];
  const names = [nameOf(view, "first"), nameOf(view, "second")];
  const span = Math.max(view.chart.length - 1, 4);
  /** @param {number} round */
  const x = (round) => 42 + (round / span) * 306;
  /** @param {number} chance */
  const y = (chance) => 170 - chance * 160;
  const plot = svg("svg", { viewBox: "0 0 360 196", role: "img", "aria-label": `By round, for ${names[0]}: ${known.map((k) => percent(k.of[0])).join(", ")}` });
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
  const legend = el("p", { className: "legend" });
  if (now) {
    legend.append(el("strong", { className: "side0" }, `${names[0]} ${percent(now.win)}`), el("strong", { className: "side1" }, `${names[1]} ${percent(now.lose)}`));
    if (now.draw >= 0.005) legend.append(`Neither wins, as when both fall: ${percent(now.draw)}`);
  }
  return [legend, plot, notice];
}
