import { correctionForm } from "./correction.js";
import { button, byId, el, field, select, update, words } from "./dom.js";
import { effectForm } from "./effect.js";

/** @import { Fighter, Game, Question, Send, View } from "./types.js" */

/**
 * Makes the row in which the referee answers for one fighter. It is always there and
 * always of one height, so a click never lands on someone else's.
 * @param {Fighter} fighter
 * @param {Send} send
 */
function answerRow(fighter, send) {
  const name = el("span", {});
  const slot = el("span", {});
  const action = el("span", {});
  let shown = "";
  return {
    node: el("div", { id: `row${fighter.id}`, className: "row" }, name, slot, action),
    /**
     * @param {Fighter} latest
     * @param {Question} [q]
     */
    show(latest, q) {
      name.textContent = latest.name;
      const state = `${q?.id} ${latest.sealed}`;
      if (state === shown) return;
      shown = state;
      if (!q) {
        // Not where Answer was: the click may be on its way.
        const takeBack = button("Take back their choice", () => send({ do: "withdraw", seat: fighter.id }));
        slot.replaceChildren(latest.sealed ? takeBack : el("span", { className: "quiet" }, "Not awaited"));
        action.replaceChildren(el("button", { disabled: true }, "Answer"));
        return;
      }
      const allowed = q.offers?.filter((o) => !o.why);
      const control = allowed ? select([["", "Choose…"], ...allowed.map((o) => /** @type {[string, string]} */ ([o.text, o.label]))]) : el("input", { inputMode: "numeric" });
      const answer = button("Answer", () => send({ do: "answer", question: q.id, text: control.value }), { disabled: true });
      control.oninput = () => (answer.disabled = control.value === "");
      slot.replaceChildren(el("label", { title: q.prompt }, el("span", {}, q.prompt), control));
      action.replaceChildren(answer);
    },
  };
}

/** @param {Send} send */
function joinForm(send) {
  const block = el("textarea", { rows: 2, value: "Bandit: 3 HP, 10 STR, 11 DEX, 8 WIL, cudgel (d6)" });
  const count = el("input", { type: "number", value: "1", min: "1", max: "30" });
  const hidden = el("input", { type: "checkbox" });
  const join = async () => {
    const entrant = { block: block.value, side: "second", npc: true, hidden: hidden.checked };
    const came = await send({ do: "join", entrants: Array.from({ length: Math.min(Number(count.value), 99) }, () => entrant) });
    block.ariaInvalid = `${!came}`;
  };
  return [field("Their stat block", block), el("div", { className: "fields" }, field("How many", count), field("Hide their numbers", hidden), button("Bring them in", join))];
}

/** @param {Send} send */
function endForm(send) {
  const ending = words(["yielded", "forfeit", "interference", "broke_away", "abandoned", "stalemate"]);
  const by = select([["first", "The party"], ["second", "The opponents"], ["neither", "Neither"]]);
  const close = () => confirm("Close this table for good? Its log is kept.") && send({ do: "close" });
  const end = () => send({ do: "end", ending: ending.value, by: by.value });
  return el("div", { className: "fields" }, field("How it ends", ending), field("By whom", by), button("End the fight", end), button("Close the table", close));
}

/**
 * Sets up the referee's tools, and returns the function that keeps them up to date.
 * @param {Game | undefined} game
 * @param {Send} send
 */
export function referee(game, send) {
  /** @type {Map<number, { row: ReturnType<typeof answerRow>, form: ReturnType<typeof correctionForm> }>} */
  const tools = new Map();
  const effect = effectForm("Apply", (effect, targets) => send({ do: "affect", effect, targets }));
  byId("referee").hidden = false;
  byId("affect").hidden = game?.name === "bdp";
  byId("affect-form").append(effect.node);
  byId("join").hidden = Boolean(game?.pair);
  byId("join-form").append(...joinForm(send));
  byId("end").append(endForm(send));
  let seen = 0;

  return (/** @type {View} */ view) => {
    seen = view.latest;
    update("undo", view.undo ?? "", () => [button(view.undo ? `Undo ${view.undo}` : "Nothing to undo", () => send({ do: "undo", seen }), { disabled: !view.undo })]);
    effect.show(view.fighters, true);
    for (const [id, { row, form }] of tools) {
      row.node.hidden = !view.fighters.some((f) => f.id === id);
      form.node.hidden = row.node.hidden;
    }
    for (const f of view.fighters) {
      const tool = tools.get(f.id) ?? { row: answerRow(f, send), form: correctionForm(f, !game?.pair, send) };
      if (!tools.has(f.id)) {
        tools.set(f.id, tool);
        byId("corrections").append(tool.form.node);
        if (!f.computer) byId("rows").append(tool.row.node);
      }
      tool.row.show(f, view.questions.find((q) => q.fighter === f.id));
      tool.form.show(f);
    }
  };
}
