import { account, fighters, latest, rules, side } from "./board.js";
import { tablesDesk, whatNext } from "./camp.js";
import { chart } from "./chart.js";
import { h, mount } from "./dom.js";
import { earlier } from "./earlier.js";
import { effectForm } from "./effect.js";
import { hand, noteQuestion, questionOf } from "./hand.js";
import { links, linksOf } from "./links.js";
import { noteVisit, visits } from "./memory.js";
import { call } from "./net.js";
import { follow, line, offlineNotice } from "./news.js";
import { partyScreen } from "./party.js";
import { button, complain, complaint, details, editionOf } from "./parts.js";
import { missedForms, referee } from "./referee.js";
import { doing, fresh, key } from "./seat.js";
import { REFEREE, SPECTATOR } from "./types.js";

/** @import { Game, Library, Link, View } from "./types.js" */

const visit = visits().find((earlier) => earlier.key === key);
/** @type {string | undefined} The table's maker holds it, whichever seat they play. */
let refereeKey = new URLSearchParams(location.hash.slice(1)).get("referee") ?? visit?.referee ?? visit?.keys?.[REFEREE];
history.replaceState(null, "", location.pathname);

/** @type {Library | undefined} */
let library;
/** @type {View | undefined} */
let current;
/** @type {Link[]} */
let held = [];

/**
 * Describes the fighters and the hand, or once the fight is over, the party.
 * @param {View} view
 * @param {Game | undefined} game
 */
function stage(view, game) {
  if (!view.party) return h("div", { key: "fight", class: "stage" }, fighters(view), h("section", { class: "panel play" }, latest(view), hand(view)));
  const edition = editionOf(game, Object.fromEntries(view.rules.map(({ rule, value }) => [rule.key, value])));
  return h("div", { key: "camp", class: "pair camp" },
    h("div", { class: "after" }, h("section", { class: "panel" }, latest(view), hand(view), whatNext(view, refereeKey)), side(view, 1)),
    partyScreen(view.party, tablesDesk(view, game, edition)));
}

/**
 * @param {View} view
 * @param {Library} library
 */
function table(view, library) {
  const game = library.games.find((g) => g.name === view.game);
  const q = questionOf(view);
  const casts = view.effects && !view.ended && (view.seat >= 0 || view.seat === REFEREE && view.fighters.some((f) => f.referee));
  const spell = { do: "use", question: q?.id };
  const missed = view.seat === REFEREE && !view.ended ? missedForms(view) : [];
  return h("main", { key: view.stage, id: "table", "data-latest": view.latest },
    stage(view, game),
    view.seat === REFEREE && referee(view, game, library),
    casts && details("Use a spell or an item that is not on the sheet", { id: "cast", class: "panel" }, effectForm(view, library, "Use it", spell, q?.kind === "choice")),
    h("div", { class: "pair" },
      h("section", { class: "panel" }, h("h2", {}, "The account"), account(view, "log")),
      h("section", { class: "panel" }, h("h2", {}, "Chance to win"), h("div", { id: "chart", class: "scrolls" }, chart(view)))),
    missed.length > 0 && h("section", { key: "missed", id: "missed", class: "panel" }, h("h2", {}, "Powers that the odds miss"), missed),
    earlier(view.earlier ?? 0),
    links(view, held),
    rules(view));
}

function page() {
  const gone = key ? "This table is closed, its character has left the party, or the link is wrong. " : "A table's link has a key after /t/. Ask whoever made the table for yours. ";
  const heading = current && !line.closed && `${current.title}${current.duel ? `, with a duel of ${current.duel.title}` : ""}`;
  const dismiss = button("Dismiss", () => (doing.told = []));
  return [
    h("header", {}, h("h1", {}, h("a", { href: "/" }, "Riposte")), h("p", {}, heading)),
    h("div", { class: "notices" },
      complaint(),
      offlineNotice(),
      doing.told.length > 0 && h("div", { id: "told", class: "warning", role: "status" }, h("p", {}, doing.told.join(" ")), dismiss)),
    line.closed && h("p", { class: "panel" }, gone, h("a", { href: "/" }, "Make a new table"), "."),
    line.closed && refereeKey && refereeKey !== key && h("p", { class: "panel" }, h("a", { href: `/t/${refereeKey}` }, "Go to the referee's page"), ", which has every link."),
    !line.closed && current && library && table(current, library),
  ];
}

/** @param {View | undefined} view */
const castOf = (view) => `${view?.stage} ${view?.fighters.map((f) => f.id)}`;

/** @param {View} view */
async function take(view) {
  if (!library) {
    const [games, conditions] = await Promise.all([call("/api/games"), call("/api/conditions")]);
    if (!games.ok || !conditions.ok) throw new Error("the server did not answer");
    library = { games: games.answer, conditions: conditions.answer };
  }
  if (view.seat === REFEREE) refereeKey = key;
  if (refereeKey && castOf(view) !== castOf(current)) {
    const { lost, answer } = await linksOf(refereeKey);
    if (lost) throw new Error(answer.error);
    held = answer.links ?? [];
  }
  if (view.stage !== current?.stage) {
    Object.assign(doing, fresh());
    const role = { [REFEREE]: "referee", [SPECTATOR]: "spectator" }[view.seat] ?? view.fighters.find((f) => f.seat === view.seat)?.name;
    const names = view.fighters.slice(0, 6).map((f) => f.name).join(", ");
    noteVisit(key, { key, referee: refereeKey, title: `${names} (${view.title}, as ${role})`, at: Date.now() });
  }
  current = view;
  noteQuestion(view);
}

mount(page);
await follow(take);
noteVisit(key);
complain("");
