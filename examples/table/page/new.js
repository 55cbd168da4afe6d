// The start page. With #next=KEY it sets up the next fight of the party at that referee's table.
import { bestiary } from "./bestiary.js";
import { h, mount, redraw } from "./dom.js";
import { asSent, entrantForm } from "./entrant.js";
import { recall, remember, visits } from "./memory.js";
import { call, upload } from "./net.js";
import { button, complain, complaint, details, field, setting, terms } from "./parts.js";
import { deadliness, fairness } from "./planning.js";
import { REFEREE } from "./types.js";

/** @import { Entrant, Game, Odds, Reading, Rule, View } from "./types.js" */

const next = new URLSearchParams(location.hash.slice(1)).get("next");
const draftName = next ? "next draft" : "draft";
const CAIRN = "Known by name, HP and STR, after Yochai Gal's Cairn (CC BY-SA 4.0). A model's rough restating.";
const BANDIT = "Bandit: 3 HP, 10 STR, 11 DEX, 8 WIL, cudgel (d6)";

// These rules are about how one fight begins, and so do not go on to the next.
const OPENINGS = ["turn", "surprise"];

/** @type {{ game: string, rules: Record<string, Record<string, any>>, entrants: Entrant[], after?: string, specials?: boolean, swept?: string }} */
const draft = recall(draftName) ?? {
  game: "duel",
  rules: {},
  entrants: [
    { side: "first", stock: true, block: "Mara: 6 HP, 1 Armor, 12 STR, 14 DEX, 10 WIL, shortsword (d6)" },
    { side: "second", stock: true, block: next ? BANDIT : "Corvin: 5 HP, 13 STR, 11 DEX, 12 WIL, dagger (d6)" },
  ],
};
draft.game = draft.game.split(".")[0]; // an earlier page's draft may say "bdp.encounter"
const listed = await call("/api/games");
/** @type {Game[]} */
const games = listed.ok ? listed.answer : [];

/** What the server has made of the draft. */
let preview = {
  /** @type {Map<Entrant, Reading>} */
  readings: new Map(),
  /** @type {{ error: string, faults: Map<Entrant, string> } | undefined} */
  failure: undefined,
  /** @type {{ odds?: Odds, sweep?: Odds[] }} */
  figures: {},
};
let asking = new AbortController();
let starting = false;
let ids = 0;

const game = () => games.find((g) => g.name === draft.game) ?? games[0];

/** @param {string} side */
const members = (side) => draft.entrants.filter((e) => e.side === side);

/** The entrants, the party first. */
const playing = () => [...members("first"), ...members("second")];

/** The opponent whose number is charted. */
const swept = () => members("second").find((e) => `${e.id}` === draft.swept) ?? members("second").at(-1);

function givenRules() {
  const set = draft.rules[game().name] ?? {};
  return game().rules.filter(({ key }) => set[key] !== undefined && set[key] !== "").map((rule) => ({ rule, value: set[rule.key] }));
}

/** Says which rule has been given something that is not a number, if any has. */
function ruleFault() {
  const faulty = givenRules().find(({ rule, value }) => rule.number && !/^\s*\d{1,3}\s*$/.test(value));
  return faulty && `${faulty.rule.title} must be a whole number, from 0 up.`;
}

/** @param {Entrant[]} entrants */
function order(entrants) {
  const rules = Object.fromEntries(givenRules().map(({ rule, value }) => [rule.key, rule.number ? Number(value) : value]));
  return { game: game().name, rules, entrants: entrants.map((e) => asSent(e, game(), draft.specials === false)) };
}

/** Keeps the draft, and asks what the server makes of it once the typing pauses. */
async function changed() {
  remember(draftName, draft);
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  preview = { readings: preview.readings, failure: undefined, figures: {} };
  complain("");
  await new Promise((resume) => setTimeout(resume, 300));
  const entrants = playing();
  const sweep = `?sweep=${entrants.findIndex((e) => e === swept())}`;
  for (const query of game().pair ? ["", "?odds"] : ["", "?odds", sweep]) {
    const { ok, answer } = await call(`/api/preview${query}`, order(entrants), signal);
    if (signal.aborted) return;
    if (ok) {
      preview.readings = new Map(entrants.map((e, i) => [e, answer.fighters[i]]));
      Object.assign(preview.figures, answer);
    } else {
      preview.failure = { error: answer.error, faults: new Map(Object.entries(answer.faults ?? {}).map(([i, text]) => [entrants[Number(i)], text])) };
    }
    redraw();
    if (!ok) return;
  }
}

/** @param {Entrant[]} entrants */
function add(...entrants) {
  draft.entrants.push(...entrants.map((e) => ({ ...e, id: ids++ })));
  changed();
}

/**
 * Adds a stat block from a bestiary, in the place of any example on that side.
 * @param {string} block
 * @param {string} side
 */
function pick(block, side) {
  if (next && side === "first") return complain("Add a newcomer at the party's table.");
  draft.entrants = draft.entrants.filter((e) => e.side !== side || !e.stock);
  add({ block, side });
}

/**
 * Starts the draft from the rules of the party's last fight, unless it is for this one already.
 * @param {View} last
 */
function follow(last) {
  if (draft.after === last.stage) return;
  const kept = last.rules.filter(({ rule }) => !OPENINGS.includes(rule.key));
  draft.after = last.stage;
  draft.game = last.game;
  draft.rules[last.game] = Object.fromEntries(kept.map(({ rule, value }) => [rule.key, rule.values || rule.number ? value : value === "true"]));
}

/**
 * Puts a saved party in the place of the one that is there.
 * @param {File} file
 * @param {boolean} veteran They are at the table already, and cannot be changed.
 */
async function loadParty(file, veteran) {
  const { ok, answer } = await upload("/api/party", file);
  if (!ok) return complain(answer.error);
  if (!veteran && members("first").some((e) => !e.stock) && !confirm("Replace the party that is here with the saved one?")) return;
  draft.entrants = members("second");
  add(...answer.map((/** @type {Entrant} */ member) => ({ ...member, side: "first", veteran })));
}

/** @param {{ computer?: boolean, referee?: boolean }} opponents */
async function start(opponents) {
  const fault = ruleFault();
  if (fault) return complain(fault);
  if (starting) return;
  starting = true;
  const sent = { ...order(playing().filter((e) => !e.veteran)), ...opponents };
  const { ok, answer } = await (next ? call(`/api/seats/${next}`, { do: "next", order: sent }) : call("/api/tables", sent));
  starting = ok;
  if (!ok) return complain(answer.error);
  if (next) return location.assign(`/t/${next}`);
  const referees = opponents.referee || Object.keys(answer).length > (opponents.computer ? 3 : 4);
  // The other links go along after the #, which needs no storage and reaches no server.
  location.assign(`/t/${answer[referees ? REFEREE : 0]}#${new URLSearchParams(answer)}`);
}

/** @param {Rule} rule */
function ruleField(rule) {
  const set = (draft.rules[game().name] ??= {});
  const how = { help: rule.help, changed };
  if (rule.values) return field(rule.title, set, rule.key, { ...how, options: rule.values.map((value) => [value, setting(value)]) });
  return field(rule.title, set, rule.key, rule.number ? { ...how, as: "number" } : { ...how, as: "checkbox", otherwise: rule.default });
}

/**
 * @param {string} side
 * @param {string} noun
 */
function forms(side, noun) {
  return members(side).map((entrant, i) => {
    const remove = () => {
      draft.entrants.splice(draft.entrants.indexOf(entrant), 1);
      changed();
    };
    const fault = preview.failure?.faults.get(entrant);
    return entrantForm(entrant, `${noun} ${i + 1}`, game(), { reading: preview.readings.get(entrant), fault, changed, remove });
  });
}

function sides() {
  /** @param {Event} event */
  const onchange = (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const file = input.files?.[0];
    if (file) loadParty(file, false).then(() => (input.value = ""));
  };
  /** @param {string} side */
  const hasRoom = (side) => !game().pair || members(side).length === 0;
  const recruit = () => add({ side: "first", block: "Tam: 4 HP, 1 Armor, 11 STR, 12 DEX, 13 WIL, spear (d8)" });
  return h("div", { class: "pair" },
    h("section", { id: "first", class: "panel side0" }, h("h2", {}, "The party"), h("div", {}, forms("first", "Party member")),
      next && h("p", { class: "quiet" }, "Change the party at ", h("a", { href: `/t/${next}` }, "its table"), "."),
      !next && hasRoom("first") && button("Add to the party", recruit),
      !next && h("label", {}, "Or load a saved party", h("input", { type: "file", onchange }))),
    h("section", { id: "second", class: "panel side1" }, h("h2", {}, "The enemy"), h("div", {}, forms("second", "Opponent")),
      hasRoom("second") && button("Add an opponent", () => add({ side: "second", block: BANDIT })),
      field("Cairn's monsters have their specials", draft, "specials", { as: "checkbox", otherwise: true, changed, help: CAIRN })));
}

function planning() {
  const { failure, figures: { odds, sweep } } = preview;
  const crowded = game().pair && draft.entrants.length > 2 && `${game().title} is one against one here. Remove the others, or choose a ruleset for more.`;
  const trouble = ruleFault() || failure && (failure.faults.size ? "Mend what is marked first." : crowded || failure.error);
  /** @param {Entrant} e */
  const nameOf = (e) => preview.readings.get(e)?.name ?? "…";
  const [foes, charted] = [members("second"), swept()];
  const which = foes.length > 1 && field("How many of", draft, "swept", { options: foes.map((e) => [`${e.id}`, nameOf(e)]), otherwise: charted?.id, changed });
  const chart = sweep && charted && !trouble && fairness(sweep, nameOf(charted), foes.filter((e) => e !== charted).map(nameOf));
  const wait = [trouble || "Working out the odds…"];
  return h("div", { class: game().pair ? "" : "pair" },
    h("section", { class: "panel" }, h("h2", {}, "How deadly is it?"), h("div", { id: "odds", "aria-live": "polite" }, odds && !trouble ? deadliness(odds) : wait)),
    !game().pair && h("section", { class: "panel" }, h("h2", {}, "How many are fair?"), which, h("div", { id: "sweep" }, chart || wait)));
}

function yourTables() {
  /** @param {number | undefined} at */
  const dated = (at) => at !== undefined && h("span", { class: "quiet" }, ` ${new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`);
  const items = visits().map(({ key, title, at }) => h("li", { key }, h("a", { href: `/t/${key}` }, title), dated(at)));
  return items.length > 0 && h("section", { id: "mine", class: "panel" }, h("h2", {}, "Your tables"), h("ul", {}, items));
}

function page() {
  const choices = games.map((g) => [g.name, `${g.title}${g.pair ? " (one against one)" : ""}`]);
  return [
    h("header", {}, h("h1", {}, "Riposte"), h("p", {}, next ? "The party's next fight. Everyone keeps their link." : "A table for fights of the Into the Odd family.")),
    h("div", { class: "notices" }, complaint()),
    games.length > 0 && h("main", {},
      !next && yourTables(),
      h("section", { key: "game", class: "panel" },
        field("Ruleset", draft, "game", { options: choices, changed }),
        h("p", {}, game().about), h("div", { class: "quiet" }, terms(game().choices)),
        details("Optional rules", {}, game().rules.map(ruleField))),
      bestiary(pick),
      sides(),
      h("div", { class: "buttons" },
        button("Play the computer", () => start({ computer: true }), { class: "primary" }),
        button("Play a friend", () => start({})),
        button("The referee runs the opponents", () => start({ referee: true }))),
      planning()),
  ];
}

for (const e of draft.entrants) e.id = ids++;
addEventListener("pageshow", () => (starting = false));
addEventListener("hashchange", () => location.reload());
mount(page);
if (!listed.ok) {
  complain(listed.answer.error);
} else if (next) {
  const last = await call(`/api/seats/${next}`);
  if (last.ok) follow(last.answer);
  const response = await fetch(`/api/seats/${next}/party`);
  if (response.ok) await loadParty(new File([await response.blob()], ""), true);
  else complain((await response.json()).error);
} else {
  changed();
}
