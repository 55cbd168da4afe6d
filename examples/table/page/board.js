import { byId, el, terms, title, update } from "./dom.js";
import { isOver } from "./types.js";

/** @import { Fighter, Line, Score, View } from "./types.js" */

/**
 * @param {string} name
 * @param {Score} score
 */
function gauge(name, score) {
  const bar = el("progress", { max: Math.max(score.max, 1), value: score.now, ariaLabel: name });
  return el("div", { className: "gauge" }, el("span", {}, name), bar, el("span", {}, `${score.now}/${score.max}`));
}

/**
 * @param {Fighter} f
 * @param {View} view
 */
function panel(f, view) {
  const tags = [
    f.seat === view.seat && "you", f.computer && "computer", f.status !== "up" && title(f.status),
    f.hidden && "hidden", f.real_dice && "real dice", f.sealed && view.questions[0]?.kind === "choice" && "has chosen",
  ].flatMap((text) => (text ? [el("span", { className: "tag" }, text)] : []));
  const node = el("div", { className: `fighter ${f.status === "up" ? "" : "down"}` }, el("h3", {}, f.name, ...tags));
  const c = f.character;
  if (!c) {
    node.append(el("p", {}, title(f.hurt ?? "")));
    return node;
  }
  node.append(gauge("HP", c.hp), gauge("STR", c.str), terms([...(f.facts ?? []), { name: "DEX", help: `${c.dex.now}, WIL ${c.wil.now}` }]));
  return node;
}

/**
 * Joins the entries of one round.
 * @param {View} view
 */
function chapters(view) {
  /** @type {Line[]} */
  const joined = [];
  for (const line of view.log) {
    const last = joined.at(-1);
    if (last?.part && last.part === line.part && !last.round && last.undone === line.undone) {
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
 * @param {View} view
 */
function chapter(line, view) {
  const state = line.undone ? " (undone)" : line.round ? "" : " so far";
  const heading = line.part ? `${view.round_name} ${line.part}${state}` : state.replace(" so far", "");
  const parts = heading ? [el("h3", {}, heading)] : [];
  return el("article", { className: line.undone ? "undone" : "" }, ...parts, ...line.account.map((text) => el("p", {}, text)));
}

/**
 * Shows dice as they fell. The account says what came of them.
 * @param {Line} line
 * @param {View} view
 */
function dice(line, view) {
  return el("div", { className: "throws" }, ...(line.throws ?? []).map(({ throw: thrown, faces }) => {
    const who = view.fighters.find((f) => f.id === thrown.who);
    const fallen = faces.map((face, i) => el("span", { className: "die" }, `${face}`, el("small", {}, `d${thrown.dice[i]}`)));
    return el("span", { className: `throw ${who?.side === "second" ? "side1" : "side0"}` }, ...fallen, el("span", { className: "quiet" }, `${who?.name ?? "A"} rolled`));
  }));
}

/** @param {View} view */
function beforePlay(view) {
  const assumed = view.fighters.filter((f) => f.assumed?.length);
  return [el("h3", {}, "Before the fight"), ...assumed.map((f) => el("p", { className: "quiet" }, `${f.name}: ${f.assumed?.join(" ")}`))];
}

/** @param {View} view */
export function waiting(view) {
  if (isOver(view)) return view.log.at(-1)?.account.at(-1) ?? "The fight is over.";
  const names = view.questions.map((q) => (q.seat === view.seat ? "you" : view.fighters.find((f) => f.id === q.fighter)?.name ?? ""));
  return `Waiting for ${new Intl.ListFormat("en").format(new Set(names))}.`;
}

/** @param {View} view */
export function board(view) {
  for (const side of ["first", "second"]) {
    const members = view.fighters.filter((f) => f.side === side);
    members.sort((a, b) => Number(b.seat === view.seat) - Number(a.seat === view.seat)); // a phone has room for one
    update(side, [members, view.questions[0]?.kind], () => members.map((f) => panel(f, view)));
  }
  const all = chapters(view);
  update("log", all, () => all.toReversed().map((line) => chapter(line, view)));
  const lastRound = all.findLastIndex((line) => line.part);
  const since = all.slice(Math.max(lastRound, 0));
  update("latest", since, () => {
    const told = since.map((line) => chapter(line, view));
    if (lastRound < 0) return [...beforePlay(view), ...told.slice(1)];
    queueMicrotask(() => byId("latest").scrollTo(0, byId("latest").scrollHeight)); // to the result
    return [dice(all[lastRound], view), ...told];
  });
  update("rules", [view.rules, view.fighters.map((f) => f.block)], () => [
    el("h2", {}, "Rules and stat blocks"),
    view.rules.length ? terms(view.rules.map(({ rule, value }) => ({ name: value === "true" ? rule.title : `${rule.title}: ${value}.`, help: rule.help }))) : el("p", {}, "No optional rule is on."),
    ...view.fighters.filter((f) => f.block).map((f) => el("p", { className: "quiet" }, `${f.block}. ${f.assumed?.join(" ") ?? ""}`)),
  ]);
  byId("heading").textContent = view.title;
}
