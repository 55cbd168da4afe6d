import { h } from "./dom.js";
import { leftOut, percent, shares } from "./parts.js";

/** @import { View } from "./types.js" */

/**
 * Draws each side's chance to win after each round.
 * @param {View} view
 */
export function chart(view) {
  const known = view.chart.flatMap((chance, round) => (chance ? [{ round, of: [chance.win, chance.lose] }] : []));
  const now = view.chart.at(-1);
  const notice = h("p", { class: "quiet" }, view.solving && !now ? "Working out the odds…" : view.basis);
  if (known.length === 0) return [notice];
  const span = Math.max(view.chart.length - 1, 4);
  const step = Math.ceil(span / 10);
  /** @param {number} round */
  const x = (round) => 42 + (round / span) * 306;
  /** @param {number} chance */
  const y = (chance) => 170 - chance * 160;
  const levels = [0, 0.5, 1].flatMap((level) => [
    h("line", { x1: 42, x2: 348, y1: y(level), y2: y(level) }),
    h("text", { x: 36, y: y(level) + 4, "text-anchor": "end" }, percent(level)),
  ]);
  const rounds = Array.from({ length: 1 + span / step }, (_, i) => h("text", { x: x(i * step), y: 190, "text-anchor": "middle" }, i ? `${i * step}` : "start"));
  const lines = [1, 0].map((seat) => h("g", { key: seat, class: `side${seat}` },
    h("polyline", { points: known.map((k) => `${x(k.round)},${y(k.of[seat])}`).join(" ") }),
    known.map((k) => h("circle", { cx: x(k.round), cy: y(k.of[seat]), r: 3.5 }))));
  const label = `By round, for ${view.sides[0]}: ${known.map((k) => percent(k.of[0])).join(", ")}`;
  const [win, lose, draw] = shares([now?.win ?? 0, now?.lose ?? 0, now?.draw ?? 0]);
  const legend = now && [
    h("strong", { class: "side0" }, `${view.sides[0]} ${win}`),
    h("strong", { class: "side1" }, `${view.sides[1]} ${lose}`),
    now.draw > 0 && `Neither wins, as when both fall: ${draw}`,
  ];
  return [h("p", { class: "legend" }, legend), h("svg", { viewBox: "0 0 360 196", role: "img", "aria-label": label }, levels, rounds, lines), notice, leftOut(view.left_out)];
}
