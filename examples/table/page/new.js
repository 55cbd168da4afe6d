import { bestiary } from "./bestiary.js";
import { button, byId, call, complain, el, field, percent, terms, words } from "./dom.js";
import { entrantForm } from "./entrant.js";
import { recall, remember, visits } from "./memory.js";
import { REFEREE } from "./types.js";

/** @import { Game, Odds, Rule } from "./types.js" */
/** @import { Entrant, Reading } from "./entrant.js" */

/** @type {{ game: string, rules: Record<string, Record<string, unknown>>, entrants: Entrant[] }} */
const draft = recall("draft") ?? {
  game: "duel",
  rules: {},
  entrants: [
    { side: "first", block: "Mara: 6 HP, 1 Armor, 12 STR, 14 DEX, 10 WIL, shortsword (d6)" },
    { side: "second", block: "Corvin: 5 HP, 13 STR, 11 DEX, 12 WIL, dagger (d6)" },
  ],
};
const listed = await call("/api/games");
/** @type {Game[]} */
const games = listed.ok ? listed.answer.filter((/** @type {Game} */ g) => g.name !== "bdp") : []; // "bdp" seals reactions
/** @type {ReturnType<typeof entrantForm>[]} */
let forms = [];
let asking = new AbortController();
let starting = false;

const game = () => games.find((g) => g.name === draft.game) ?? games[0];

/** The entrants who will fight, the party first. */
function playing() {
  return ["first", "second"].flatMap((side) => draft.entrants.filter((e) => e.side === side).slice(0, game().pair ? 1 : undefined));
}

function order() {
  const entrants = playing().map((e) => ({ ...e, traits: game().traits && e.traits, gear: game().slots ? e.gear : 0 }));
  return { game: game().name, rules: draft.rules[game().name], entrants };
}

/** @param {{ error: string, entrant?: number }} failure */
function blame(failure) {
  for (const [i, form] of forms.entries()) form.fault(i === failure.entrant ? failure.error : undefined);
}

/**
 * @param {Odds} odds
 * @param {Reading[]} fighters
 */
function deadliness(odds, fighters) {
  const lines = [`The party wins ${percent(odds.win)} and loses ${percent(odds.lose)} of the time, in ${odds.rounds.toFixed(1)} rounds on average.`];
  if (odds.peril) {
    lines.push(`One of the party dies: ${percent(odds.peril.any_dies.share)}.`);
    lines.push(`Who falls: ${odds.peril.fighters.map((f, i) => `${fighters[i].name} ${percent(f.falls.share)}`).join(", ")}.`);
  }
  return [...lines.map((line) => el("p", {}, line)), el("p", { className: "quiet" }, odds.basis)];
}

/** Keeps the draft, and shows what the server makes of it once the typing pauses. */
async function changed() {
  remember("draft", draft);
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  byId("odds").replaceChildren("Working out the odds…");
  await new Promise((resume) => setTimeout(resume, 300));
  for (const url of ["/api/preview", "/api/preview?odds"]) {
    const { ok, answer } = await call(url, order(), signal);
    if (signal.aborted) return;
    if (!ok) {
      blame(answer);
      byId("odds").replaceChildren(answer.entrant === undefined ? answer.error : "Mend the marked stat block first.");
      return;
    }
    if (answer.odds) byId("odds").replaceChildren(...deadliness(answer.odds, answer.fighters));
    else for (const [i, form] of forms.entries()) form.show(answer.fighters[i]);
  }
}

/** @param {Rule} rule */
function ruleField(rule) {
  const set = (draft.rules[game().name] ??= {});
  const control = rule.values ? words(rule.values) : el("input", { type: rule.number ? "number" : "checkbox" });
  if (control instanceof HTMLInputElement && !rule.number) {
    control.checked = Boolean(set[rule.key] ?? rule.default);
    control.onchange = () => (set[rule.key] = control.checked);
  } else {
    control.value = `${set[rule.key] ?? rule.values?.[0] ?? ""}`;
    control.onchange = () => (set[rule.key] = rule.number && control.value ? Number(control.value) : control.value || undefined);
  }
  control.addEventListener("change", changed);
  return field(rule.title, control, rule.help);
}

function draw() {
  byId("about").replaceChildren(el("p", {}, game().about), el("div", { className: "quiet" }, terms(game().choices)));
  byId("rules").replaceChildren(...game().rules.map(ruleField));
  forms = [];
  for (const [side, noun] of [["first", "Party member"], ["second", "Opponent"]]) {
    const members = playing().filter((e) => e.side === side);
    const made = members.map((entrant, i) => {
      const remove = () => {
        draft.entrants.splice(draft.entrants.indexOf(entrant), 1);
        draw();
      };
      return entrantForm(entrant, `${noun} ${i + 1}`, game(), changed, members.length > 1 ? remove : undefined);
    });
    forms.push(...made);
    byId(side).replaceChildren(...made.map((form) => form.node));
    byId(`add-${side}`).hidden = game().pair;
  }
  changed();
}

/**
 * @param {string} block
 * @param {string} side
 */
function add(block, side) {
  const entrant = { block, side, npc: side === "second" };
  if (game().pair) draft.entrants[draft.entrants.findIndex((e) => e.side === side)] = entrant;
  else draft.entrants.push(entrant);
  draw();
}

/** @param {{ computer?: boolean, referee?: boolean }} opponents */
async function start(opponents) {
  if (starting) return;
  starting = true;
  const { ok, answer } = await call("/api/tables", { ...order(), ...opponents });
  if (!ok) {
    starting = false;
    blame(answer);
    complain(answer.error);
    return;
  }
  const referees = opponents.referee || playing().filter((e) => e.side === "first").length > 1;
  // The other links go along after the #, which needs no storage and reaches no server.
  location.assign(`/t/${answer[referees ? REFEREE : 0]}#${new URLSearchParams(answer)}`);
}

if (listed.ok) {
  const chooser = /** @type {HTMLSelectElement} */ (byId("game"));
  chooser.append(...games.map((g) => el("option", { value: g.name }, `${g.title}${g.pair ? " (one against one)" : ""}`)));
  chooser.value = game().name;
  chooser.onchange = () => {
    draft.game = chooser.value;
    complain("");
    draw();
  };
  byId("add-first").onclick = () => add("Tam: 4 HP, 1 Armor, 11 STR, 12 DEX, 13 WIL, spear (d8)", "first");
  byId("add-second").onclick = () => add("Bandit: 3 HP, 10 STR, 11 DEX, 8 WIL, cudgel (d6)", "second");
  byId("start").append(
    button("Play the computer", () => start({ computer: true }), { className: "primary" }),
    button("Play a friend", () => start({})),
    button("The referee runs the opponents", () => start({ referee: true })));
  addEventListener("pageshow", () => (starting = false));
  bestiary(add);
  draw();
} else {
  complain(listed.answer.error);
}
byId("mine").hidden = visits().length === 0;
byId("tables").append(...visits().map(({ key, title }) => el("li", {}, el("a", { href: `/t/${key}` }, title))));
