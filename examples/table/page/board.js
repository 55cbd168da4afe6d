// The fighters, their cards and dice, and the account.
import { el, title } from "./dom.js";

/** @import { Fighter, Line, Score, Throw, View } from "./types.js" */

/**
 * @param {string} name
 * @param {Score} score
 */
function gauge(name, score) {
  return el("label", { className: `gauge ${name}` }, el("span", {}, name),
    el("progress", { max: Math.max(score.max, 1), value: score.now }), el("span", {}, `${score.now}/${score.max}`));
}

/** @param {Fighter} f */
export function sheet(f) {
  const c = f.character;
  const tags = [
    f.computer && "computer", f.real_dice && "real dice", c.impaired && "Impaired", c.enhanced && "Enhanced", c.status !== "up" && title(c.status),
  ].filter((tag) => tag !== false && tag !== undefined);
  return [
    el("h2", {}, f.name, ...tags.map((tag) => el("small", { className: "tag" }, tag))),
    gauge("HP", c.hp), gauge("STR", c.str),
    el("p", { className: "quiet" }, `DEX ${c.dex.now} · WIL ${c.wil.now} · Armor ${c.armor}`),
  ];
}

/** @typedef {{face: "empty" | "down" | "up", word: string, throws: Throw[], round: number}} Hand */

/**
 * Returns what lies before a seat: the last round's card and dice, and beside them
 * the card for the next.
 * @param {View} view
 * @param {number} seat
 * @returns {{last?: Hand, next?: Hand}}
 */
export function handOf(view, seat) {
  const at = view.log.findLastIndex((line) => line.cards || line.undoes);
  const cards = view.log[at]?.cards;
  const throws = view.log.slice(at).flatMap((line) => line.throws ?? []).filter((t) => t.throw.who === seat);
  const choosing = view.questions.some((q) => q.kind === "choice");
  const awaited = view.questions.some((q) => q.seat === seat);
  return {
    last: cards && { face: "up", word: cards[seat], throws, round: view.log[at].n },
    next: choosing ? { face: awaited ? "empty" : "down", word: view.fighters[seat].chosen ?? "", throws: [], round: 0 } : undefined,
  };
}

const turned = [0, 0];

/**
 * @param {{last?: Hand, next?: Hand}} hand
 * @param {number} seat
 */
export function hand({ last, next }, seat) {
  const cards = el("div", { className: "cards" });
  if (last) {
    cards.append(el("div", { className: `card up ${turned[seat] === last.round ? "" : "turning"}` }, title(last.word)));
    turned[seat] = last.round;
  }
  if (next) {
    const label = next.face === "empty" ? "to choose" : next.word ? `${title(next.word)}, face down` : "face down";
    cards.append(el("div", { className: `card ${next.face}` }, label));
  }
  return [cards, ...(last?.throws ?? []).map((t) =>
    el("p", { className: "throw" },
      ...t.faces.map((face, i) => el("span", { className: "die" }, `${face}`, el("small", {}, `d${t.throw.dice[i]}`))),
      el("span", { className: "quiet" }, t.typed ? `${t.throw.for} (real dice)` : t.throw.for)))];
}

/** @param {Line[]} log */
export function account(log) {
  const undone = new Set(log.map((line) => line.undoes));
  const told = log.filter((line) => line.account.length > 0).reverse();
  if (told.length === 0) return [el("p", { className: "quiet" }, "No blow has been struck.")];
  return told.map((line) =>
    el("article", { className: undone.has(line.n) ? "undone" : "" },
      ...(line.round ? [el("h3", {}, `Round ${line.round}${undone.has(line.n) ? " (undone)" : ""}`)] : []),
      ...line.account.map((text) => el("p", {}, text))));
}
