// The start page. With #next=KEY it sets up the next fight of the party at that referee's table.
import { bestiary } from "./bestiary.js";
import { tablesDesk } from "./camp.js";
import { h, mount, redraw } from "./dom.js";
import { asSent, entrantForm } from "./entrant.js";
import { recall, remember, visits } from "./memory.js";
import { bracketForm } from "./missed.js";
import { call } from "./net.js";
import { follow, line, offlineNotice } from "./news.js";
import { act, kept, open, own, save } from "./ownparty.js";
import { attempt, hasFault, partyScreen } from "./party.js";
import { button, complain, complaint, details, editionOf, field, setting, terms } from "./parts.js";
import { deadliness, fairness } from "./planning.js";
import { key as next, request } from "./seat.js";
import { REFEREE } from "./types.js";

/** @import { Desk, Entrant, Game, Odds, Reading, Rule, View } from "./types.js" */

const back = new URLSearchParams(location.hash.slice(1)).get("back") ?? next;
const draftName = next ? "next draft" : "draft";
const CAIRN = "Known by name, HP and STR, after Yochai Gal's Cairn (CC BY-SA 4.0). A model's rough restating.";
const MEND = "Mend what is marked first.";
const BANDIT = "Bandit: 3 HP, 10 STR, 11 DEX, 8 WIL, cudgel (d6)";

// These rules are about how one fight begins, and so do not go on to the next.
const OPENINGS = ["turn", "surprise"];

/** @type {{ game: string, rules: Record<string, Record<string, any>>, entrants: Entrant[], after?: string, specials?: boolean, swept?: string }} */
const draft = recall(draftName) ?? {
  game: "duel",
  rules: {},
  entrants: [{ stock: true, block: next ? BANDIT : "Corvin: 5 HP, 13 STR, 11 DEX, 12 WIL, dagger (d6)" }],
};
draft.game = draft.game.split(".")[0]; // an earlier page's draft may say "bdp.encounter"
const earlierParty = draft.entrants.filter((e) => e.side === "first"); // and it has the party too
draft.entrants = draft.entrants.filter((e) => e.side !== "first");
const listed = await call("/api/games");
/** @type {Game[]} */
const games = listed.ok ? listed.answer : [];

/** What the server has made of the draft. */
let preview = {
  /** @type {Map<Entrant, Reading>} */
  readings: new Map(),
  /** @type {Reading[]} */
  members: [],
  /** @type {{ error: string, faults: Map<Entrant, string> } | undefined} A fault of the party's is the error. */
  failure: undefined,
  /** @type {{ odds?: Odds, sweep?: Odds[] }} */
  figures: {},
};
let asking = new AbortController();
let starting = false;
let ids = 0;
/** @type {View | undefined} The table whose next fight this is. */
let last;

const game = () => games.find((g) => g.name === draft.game) ?? games[0];

const party = () => (next ? last?.party : own.view);

/** The opponent whose number is charted. */
const swept = () => draft.entrants.find((e) => `${e.id}` === draft.swept) ?? draft.entrants.at(-1);

/** @returns {Desk} */
function desk() {
  const edition = editionOf(game(), draft.rules[game().name] ?? {});
  if (last) return tablesDesk(last, game(), edition);
  return { game: game(), edition, own: true, isExample: () => kept.isExample, save, act: (change) => act({ ...change, as_written: draft.specials === false }) };
}

function givenRules() {
  const set = draft.rules[game().name] ?? {};
  return game().rules.filter(({ key }) => set[key] !== undefined && set[key] !== "").map((rule) => ({ rule, value: set[rule.key] }));
}

/** Says which rule has been given something that is not a number, if any has. */
function ruleFault() {
  const faulty = givenRules().find(({ rule, value }) => rule.number && !/^\s*\d{1,3}\s*$/.test(value));
  return faulty && `${faulty.rule.title} must be a whole number, from 0 up.`;
}

/** @param {object[]} first The party's entrants. */
function order(first) {
  const rules = Object.fromEntries(givenRules().map(({ rule, value }) => [rule.key, rule.number ? Number(value) : value]));
  return { game: game().name, rules, entrants: [...first, ...draft.entrants.map((e) => asSent(e, game(), draft.specials === false))] };
}

/** Keeps the draft, and asks what the server makes of it once the typing pauses. */
async function changed() {
  remember(draftName, draft);
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  preview = { ...preview, failure: undefined, figures: {} };
  await new Promise((resume) => setTimeout(resume, 300));
  const first = party()?.entrants ?? [];
  const foes = [...draft.entrants];
  const sweep = `?sweep=${first.length + foes.findIndex((e) => e === swept())}`;
  for (const query of game().pair ? ["", "?odds"] : ["", "?odds", sweep]) {
    const { ok, answer } = await call(`/api/preview${query}`, order(first), signal);
    if (signal.aborted) return;
    if (ok) {
      preview.readings = new Map(foes.map((e, i) => [e, answer.fighters[first.length + i]]));
      preview.members = answer.fighters.slice(0, first.length);
      Object.assign(preview.figures, answer);
    } else {
      const faults = foes.map((e, i) => /** @type {[Entrant, string]} */ ([e, answer.faults?.[first.length + i]]));
      preview.failure = { error: answer.error, faults: new Map(faults.filter(([, text]) => text)) };
    }
    redraw();
    if (!ok) return;
  }
}

/** @param {string} block */
function addOpponent(block) {
  draft.entrants.push({ block, id: ids++ });
  changed();
}

/**
 * Adds a stat block from a bestiary, in the place of any example on that side.
 * @param {string} block
 * @param {string} side
 */
function pick(block, side) {
  if (side === "first") {
    attempt(next ? desk() : { ...desk(), act: (change) => act(change, true) }, { do: "add", text: block });
  } else {
    draft.entrants = draft.entrants.filter((e) => !e.stock);
    addOpponent(block);
  }
}

/**
 * Takes in the table whose next fight this is. The draft starts from its rules, and the odds follow its party.
 * @param {View} view
 */
function take(view) {
  if (last && view.stage !== last.stage && !starting) location.assign(`/t/${back}`); // someone else has started it
  if (draft.after !== view.stage) {
    const rules = view.rules.filter(({ rule }) => !OPENINGS.includes(rule.key));
    draft.after = view.stage;
    draft.game = view.game;
    draft.rules[view.game] = Object.fromEntries(rules.map(({ rule, value }) => [rule.key, rule.values || rule.number ? value : value === "true"]));
  }
  const differs = !last || JSON.stringify(view.party?.entrants) !== JSON.stringify(last.party?.entrants);
  last = view;
  if (differs) changed();
}

/** @param {{ computer?: boolean, referee?: boolean }} opponents */
async function start(opponents) {
  await own.done;
  const shown = party();
  const fault = ruleFault() || (!shown || hasFault(shown)) && MEND;
  if (fault) return complain(fault);
  if (starting) return;
  starting = true;
  const { ok, answer } = await (last
    ? request(last, { do: "next", order: { ...order([]), ...opponents } })
    : call("/api/tables", { ...order(shown?.entrants ?? []), ...opponents, told: shown?.told }));
  starting = ok;
  if (!ok) return complain(answer.error);
  const referees = opponents.referee || Object.keys(answer).length > (opponents.computer ? 3 : 4);
  const seat = next ? back : answer[referees ? REFEREE : 0];
  // The referee's key goes along after the #, which needs no storage and reaches no server.
  location.assign(`/t/${seat}#${new URLSearchParams({ referee: next || answer[REFEREE] })}`);
}

/** @param {Rule} rule */
function ruleField(rule) {
  const set = (draft.rules[game().name] ??= {});
  const how = { help: rule.help, changed };
  if (rule.values) return field(rule.title, set, rule.key, { ...how, options: rule.values.map((value) => [value, setting(value)]) });
  return field(rule.title, set, rule.key, rule.number ? { ...how, as: "number" } : { ...how, as: "checkbox", otherwise: rule.default });
}

function opponents() {
  const forms = draft.entrants.map((entrant, i) => {
    const remove = () => {
      draft.entrants.splice(draft.entrants.indexOf(entrant), 1);
      changed();
    };
    const fault = preview.failure?.faults.get(entrant);
    return entrantForm(entrant, `Opponent ${i + 1}`, game(), { reading: preview.readings.get(entrant), fault, changed, remove });
  });
  return h("section", { id: "second", class: "panel side1" }, h("h2", {}, "The enemy"), h("div", {}, forms),
    (!game().pair || forms.length === 0) && button("Add an opponent", () => addOpponent(BANDIT)),
    field("Cairn's monsters have their specials", draft, "specials", { as: "checkbox", otherwise: true, changed, help: CAIRN }));
}

/** Describes a form for each missed power, which adds its bracket to the stat block. */
function missedForms() {
  /**
   * @param {Reading | undefined} reading
   * @param {(brackets: string) => unknown} add
   */
  const formsOf = (reading, add) => (reading?.missed ?? []).map((power) => bracketForm(reading?.name ?? "", power, async (words) => {
    const { ok, answer } = await call("/api/bracket", { name: power.name, words });
    complain(ok ? "" : answer.error);
    if (ok) await add(` ${reading?.given ?? ""}${answer}`);
    return ok;
  }));
  const members = party()?.members ?? [];
  return [
    members.flatMap((m, i) => formsOf(preview.members[i], (brackets) => attempt(desk(), { do: "write", member: m.id, text: m.block + brackets }))),
    draft.entrants.flatMap((e) => formsOf(preview.readings.get(e), (brackets) => {
      e.block = e.block.trimEnd() + brackets;
      delete e.stock;
      changed();
    })),
  ].flat();
}

function planning() {
  const { failure, figures: { odds, sweep } } = preview;
  const shown = party();
  const crowded = game().pair && draft.entrants.length + (shown?.members.length ?? 0) > 2 && `${game().title} is one against one here. Remove the others, or choose a ruleset for more.`;
  const trouble = ruleFault() || shown && hasFault(shown) && MEND || failure && (failure.faults.size ? MEND : crowded || failure.error);
  /** @param {Entrant} e */
  const nameOf = (e) => preview.readings.get(e)?.name ?? "…";
  const [foes, charted] = [draft.entrants, swept()];
  const which = foes.length > 1 && field("How many of", draft, "swept", { options: foes.map((e) => [`${e.id}`, nameOf(e)]), otherwise: charted?.id, changed });
  const chart = sweep && charted && !trouble && fairness(sweep, nameOf(charted), foes.filter((e) => e !== charted).map(nameOf));
  const wait = [trouble || "Working out the odds…"];
  return h("div", { class: game().pair ? "" : "pair" },
    h("section", { class: "panel" }, h("h2", {}, "How deadly is it?"), h("div", { id: "odds", "aria-live": "polite" }, odds && !trouble ? deadliness(odds) : wait), missedForms()),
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
  const shown = party();
  const noParty = line.closed && next ? "That table is closed." : last && "The party's fight is not over.";
  return [
    h("header", {}, h("h1", {}, "Riposte"), h("p", {}, next ? "The party's next fight. A character keeps their link." : "A table for fights of the Into the Odd family.")),
    h("div", { class: "notices" }, complaint(), offlineNotice()),
    games.length > 0 && h("main", {},
      !next && yourTables(),
      h("section", { key: "game", class: "panel" },
        field("Ruleset", draft, "game", { options: choices, changed }),
        h("p", {}, game().about), h("div", { class: "quiet" }, terms(game().choices)),
        details("Optional rules", {}, game().rules.map(ruleField))),
      bestiary(pick),
      h("div", { class: "pair" }, shown ? partyScreen(shown, { ...desk(), readings: preview.members }) : h("p", { class: "panel" }, noParty), opponents()),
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
own.changed = changed;
if (!listed.ok) {
  complain(listed.answer.error);
} else if (next) {
  await follow(take);
} else {
  own.done = open().then(({ ok, answer }) => complain(ok ? "" : answer.error));
  for (const { block } of earlierParty.filter((e) => !e.stock)) act({ do: "add", text: block }, true);
}
