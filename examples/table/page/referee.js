// The referee's desk.
import { correctionForm } from "./correction.js";
import { h, redraw } from "./dom.js";
import { effectForm } from "./effect.js";
import { dieFields, facesOf } from "./hand.js";
import { bracketForm } from "./missed.js";
import { call } from "./net.js";
import { button, complain, details, field, form, whole } from "./parts.js";
import { doing, formOf, send, url } from "./seat.js";

/** @import { Game, Library, Question, View } from "./types.js" */

/** @param {Question} q */
async function describe(q) {
  const { ok, answer } = await call(`${url}/questions/${q.id}`);
  if (ok) doing.described.set(q.id, answer);
  else complain(answer.error);
  redraw();
}

/**
 * Describes the row in which the referee answers for one fighter. It is always there and
 * always of one height, so a click never lands on someone else's.
 * @param {View} view
 * @param {number} id
 * @param {string} name
 */
function answerRow(view, id, name) {
  const f = view.fighters.find((other) => other.id === id);
  const q = view.questions.find((other) => other.fighter === id);
  const typed = formOf(`answer ${q?.id}`);
  const offers = q?.offers ?? doing.described.get(q?.id ?? "")?.offers;
  let control = h("span", { class: "quiet" }, f ? "Not awaited" : "Removed");
  if (q?.kind === "throw") {
    control = h("span", { class: "fields", title: q.prompt }, dieFields(q, typed, false));
  } else if (q && offers) {
    control = field(q.prompt, typed, q.id, { options: [["", "Choose…"], ...offers.filter((o) => !o.why).map((o) => [o.text, o.label])] });
  } else if (q) {
    control = button("Show their choices", () => describe(q));
  } else if (f?.sealed && !view.ended) {
    control = button("Take back their choice", () => send(view, { do: "withdraw", seat: id }), { key: "withdraw" });
  }
  const text = q && (q.kind === "throw" ? facesOf(q, typed) : typed[q.id]);
  const answer = () => q && send(view, { do: "answer", question: q.id, text });
  return form(answer, { id: `row${id}`, class: "row" }, h("span", {}, name), h("span", {}, control), h("button", { disabled: !text }, "Answer"));
}

/** @param {View} view */
function joinForm(view) {
  const typed = formOf("join");
  typed.block ??= "Bandit: 3 HP, 10 STR, 11 DEX, 8 WIL, cudgel (d6)";
  const join = async () => {
    const count = whole("How many", typed.count ?? 1);
    if (count === 0) complain("Bring in at least one.");
    if (count) await send(view, { do: "join", entrants: [{ block: typed.block, side: "second", hidden: Boolean(typed.hidden), count }] });
  };
  return [
    field("Their stat block", typed, "block", { as: "textarea" }),
    h("div", { class: "fields" },
      field("How many", typed, "count", { as: "number", otherwise: 1 }), field("Hide their numbers", typed, "hidden", { as: "checkbox" }), button("Bring them in", join)),
  ];
}

/**
 * @param {View} view
 * @param {Library} library
 */
function duelForm(view, library) {
  const typed = formOf("duel");
  const { duel } = view;
  if (duel) return button("End the duel", () => send(view, { do: "end_duel", seat: duel.id }));
  /** @param {string} side */
  const standing = (side) => [["", "Choose…"], ...view.fighters.filter((f) => f.side === side && f.status === "up").map((f) => [`${f.id}`, f.name])];
  const games = library.games.toSorted((a, b) => Number(b.pair) - Number(a.pair)).map((g) => [g.name, g.title]);
  const start = async () => {
    const targets = [Number(typed.first), Number(typed.second)];
    if (await send(view, { do: "duel", order: { game: typed.game ?? games[0][0] }, targets })) doing.forms.delete("duel");
  };
  return h("div", { class: "fields" },
    field("Duelist of the party", typed, "first", { options: standing("first") }), field("Duelist of the enemy", typed, "second", { options: standing("second") }),
    field("The duel's rules", typed, "game", { options: games }), button("Start the duel", start, { disabled: !typed.first || !typed.second }));
}

/**
 * Describes a form for each missed power. Fighters who have the same one get its bracket together.
 * @param {View} view
 */
export function missedForms(view) {
  const all = Object.entries(view.missed ?? {}).flatMap(([id, powers]) => powers.map((power) => ({ id: Number(id), power })));
  return [...Map.groupBy(all, ({ power }) => power.note).values()].map((same) => {
    const [{ id, power }] = same;
    const who = view.fighters.find((f) => f.id === id)?.name ?? "";
    return bracketForm(who, power, (words) => send(view, { do: "bracket", name: power.name, words, targets: same.map((one) => one.id) }));
  });
}

/** @param {View} view */
function endForm(view) {
  const typed = formOf("end");
  const endings = view.endings ?? [];
  const picked = endings.find((e) => `${e.ending} ${e.by}` === typed.how);
  const close = () => confirm("Close this table for good? Its log is kept.") && send(view, { do: "close" });
  return h("div", { class: "fields" },
    field("How it ends", typed, "how", { options: [["", "Choose…"], ...endings.map((e) => [`${e.ending} ${e.by}`, e.text])] }),
    button("End the fight", () => send(view, { do: "end", ending: picked?.ending, by: picked?.by }), { disabled: !picked }), button("Close the table", close));
}

/**
 * @param {View} view
 * @param {Game | undefined} game
 * @param {Library} library
 */
export function referee(view, game, library) {
  const few = doing.rows.size === 0 && view.fighters.filter((f) => !f.computer).length <= 2;
  for (const f of view.fighters.filter((other) => !other.computer && other.seat >= 0)) doing.rows.set(f.id, f.name);
  const undo = () => send(view, { do: "undo", seen: view.latest });
  const allow = () => send(view, { do: "allow", on: !view.own_effects });
  return h("section", { id: "referee", class: "panel" },
    h("div", { class: "prompt" }, h("h2", {}, "Referee"), button(view.undo ? `Undo ${view.undo}` : "Nothing to undo", undo, { id: "undo", disabled: !view.undo })),
    h("div", { id: "rows", initial: { className: few ? "scrolls few" : "scrolls" } }, [...doing.rows].map(([id, name]) => answerRow(view, id, name))),
    details("Correct a fighter", { id: "correct" }, correctionForm(view, !game?.pair)),
    details("Apply an effect, or give or end a condition", { id: "affect" }, effectForm(view, library, "Apply", { do: "affect" }, true)),
    !game?.pair && details("Bring in reinforcements", {}, joinForm(view)),
    !game?.pair && details("A duel in the midst of the fight", {}, duelForm(view, library)),
    view.effects && field("Players may use spells and items that are not on their sheets", { on: view.own_effects }, "on", { as: "checkbox", changed: allow }),
    details("End the fight, or close the table", {}, endForm(view)));
}
