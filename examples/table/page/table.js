import { account, fighters, latest, rules } from "./board.js";
import { chart } from "./chart.js";
import { h, mount, redraw } from "./dom.js";
import { earlier } from "./earlier.js";
import { effectForm } from "./effect.js";
import { hand, noteQuestion, questionOf } from "./hand.js";
import { links } from "./links.js";
import { noteVisit, visits } from "./memory.js";
import { call } from "./net.js";
import { button, complain, complaint, details } from "./parts.js";
import { referee } from "./referee.js";
import { doing, fresh, key, news, url } from "./seat.js";
import { REFEREE, SPECTATOR } from "./types.js";

/** @import { Library, View } from "./types.js" */

// The page asks for news, and holds no connection open: a browser allows a site only six,
// and a proxy may buffer or cut a stream.
const ASK_EVERY_MS = 400;
const PATIENCE_MS = 5000;

const handed = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const keys = Object.keys(handed).length ? handed : visits().find((visit) => visit.key === key)?.keys;
history.replaceState(null, "", location.pathname);

/** @type {Library | undefined} */
let library;
/** @type {View | undefined} */
let current;
let version = "";
let offline = false;
let closed = key === "";

/**
 * @param {View} view
 * @param {Library} library
 */
function table(view, library) {
  const game = library.games.find((g) => g.name === view.game);
  const q = questionOf(view);
  const casts = view.effects && (view.seat >= 0 || view.seat === REFEREE && view.fighters.some((f) => f.referee));
  const spell = { do: "use", question: q?.id };
  const held = view.keys ?? keys ?? {};
  return h("main", { key: view.stage, id: "table" },
    h("div", { class: "stage" }, fighters(view), h("section", { class: "panel play" }, latest(view), hand(view, game?.choices ?? [], held))),
    view.seat === REFEREE && referee(view, game, library),
    casts && details("Cast, drink or use something", { id: "cast", class: "panel" }, effectForm(view, library, "Use it", spell, q?.kind === "choice")),
    h("div", { class: "pair" },
      h("section", { class: "panel" }, h("h2", {}, "The account"), account(view, "log")),
      h("section", { class: "panel" }, h("h2", {}, "Chance to win"), h("div", { id: "chart", class: "scrolls" }, chart(view)))),
    earlier(view.earlier ?? 0),
    links(view, held),
    rules(view));
}

function page() {
  const gone = key ? "This table is closed, or the link is wrong. " : "A table's link has a key after /t/. Ask whoever made the table for yours. ";
  const heading = current && !closed && `${current.title}${current.duel ? `, with a duel of ${current.duel.title}` : ""}`;
  const dismiss = button("Dismiss", () => (doing.told = []));
  return [
    h("header", {}, h("h1", {}, h("a", { href: "/" }, "Riposte")), h("p", {}, heading)),
    h("div", { class: "notices" },
      complaint(),
      h("p", { id: "offline", role: "status" }, offline && "The connection is lost, so this may be out of date. Trying again…"),
      doing.told.length > 0 && h("div", { id: "told", class: "warning", role: "status" }, h("p", {}, doing.told.join(" ")), dismiss)),
    closed && h("p", { class: "panel" }, gone, h("a", { href: "/" }, "Make a new table"), "."),
    !closed && current && library && table(current, library),
  ];
}

/** @param {View} view */
async function take(view) {
  if (!library) {
    const [games, conditions] = await Promise.all([call("/api/games"), call("/api/conditions")]);
    if (!games.ok || !conditions.ok) throw new Error("the server did not answer");
    library = { games: games.answer, conditions: conditions.answer };
  }
  if (view.stage !== current?.stage) {
    Object.assign(doing, fresh());
    const role = { [REFEREE]: "referee", [SPECTATOR]: "spectator" }[view.seat] ?? view.fighters.find((f) => f.seat === view.seat)?.name;
    const names = view.fighters.slice(0, 6).map((f) => f.name).join(", ");
    noteVisit(key, { key, keys, title: `${names} (${view.title}, as ${role})`, at: Date.now() });
  }
  current = view;
  noteQuestion(view);
}

async function refresh() {
  const response = await fetch(url, { headers: { "If-None-Match": version }, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.status === 404 && (await response.json()).error) {
    closed = true;
  } else if (response.ok) {
    await take(await response.json());
    version = response.headers.get("ETag") ?? "";
  } else if (response.status !== 304) {
    throw new Error(response.statusText);
  }
}

mount(page);
addEventListener("visibilitychange", () => news.wake());
while (!closed) {
  const woken = new Promise((resume) => (news.wake = () => resume(undefined)));
  const before = `${version} ${offline}`;
  offline = await refresh().then(() => false, () => true);
  if (`${version} ${offline}` !== before) redraw();
  await Promise.race([woken, new Promise((resume) => setTimeout(resume, document.hidden ? 5 * ASK_EVERY_MS : ASK_EVERY_MS))]);
}
noteVisit(key);
complain("");
