import { board } from "./board.js";
import { chart } from "./chart.js";
import { button, byId, call, complain, el, update } from "./dom.js";
import { effectForm } from "./effect.js";
import { hand } from "./hand.js";
import { links } from "./links.js";
import { noteVisit, visits } from "./memory.js";
import { referee } from "./referee.js";
import { isOver, REFEREE, SPECTATOR } from "./types.js";

/** @import { Game, Question, Send, View } from "./types.js" */

// The page asks for news, and holds no connection open: a browser allows a site only six,
// and a proxy may buffer or cut a stream.
const ASK_EVERY_MS = 400;
const PATIENCE_MS = 5000;

const key = location.pathname.split("/")[2];
const url = `/api/seats/${key}`;
const handed = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const keys = Object.keys(handed).length ? handed : visits().find((visit) => visit.key === key)?.keys;
history.replaceState(null, "", location.pathname);

/** @type {Game | undefined} */
let game;
/** @type {Question | undefined} */
let question;
/** @type {ReturnType<typeof referee> | undefined} */
let showReferee;
let version = "";
let closed = false;
let wake = () => {};

/** @type {Map<string, Promise<boolean>>} The commands on their way, by their JSON. */
const unanswered = new Map();

/**
 * Sends commands one at a time, in the order given. One that is already on its way is
 * not sent twice.
 * @type {Send}
 */
async function send(command) {
  const text = JSON.stringify(command);
  if (unanswered.has(text)) return false;
  const sent = Promise.all(unanswered.values()).then(() => post(command));
  unanswered.set(text, sent);
  const ok = await sent;
  unanswered.delete(text);
  return ok;
}

/** @type {Send} */
async function post(command) {
  const { ok, answer } = await call(url, command);
  complain(ok ? "" : answer.error);
  if (answer.told) update("more", answer.told, () => [el("p", { className: "quiet" }, answer.told.join(" "))]);
  wake();
  return ok;
}

const spell = effectForm("Use it", (effect, targets) => send({ do: "use", question: question?.id, effect, targets }));
byId("cast-form").append(spell.node);

/** @param {View} view */
function moreButtons(view) {
  if (!isOver(view)) {
    const giveUp = () => confirm("Yield? Your side loses the fight.") && send({ do: "yield" });
    return view.seat < 0 ? [] : [button("Yield", giveUp, { className: "plain" })];
  }
  const again = view.rematch
    ? el("a", { href: `/t/${view.rematch}` }, "Go to the rematch")
    : button("Rematch", rematch, { className: "primary", hidden: view.seat === SPECTATOR });
  return [again, el("a", { href: "/" }, "A new table")];
}

async function rematch() {
  if (!await send({ do: "rematch" })) return;
  const { answer } = await call(url);
  if (answer.rematch) location.assign(`/t/${answer.rematch}`);
}

/** @param {View} view */
async function show(view) {
  if (!game) {
    const listed = await call("/api/games");
    if (!listed.ok) throw new Error(listed.answer.error);
    game = listed.answer.find((/** @type {Game} */ g) => g.name === view.game);
    const role = view.seat === REFEREE ? "referee" : view.fighters.find((f) => f.seat === view.seat)?.name ?? "spectator";
    noteVisit(key, { key, keys, title: `${view.fighters.map((f) => f.name).join(", ")} (${view.title}, as ${role})` });
  }
  byId("table").hidden = false;
  board(view);
  question = hand(view, game?.choices ?? [], send);
  byId("cast").hidden = !view.effects || isOver(view) || view.seat < 0 && !question;
  spell.show(view.fighters, question?.kind === "choice");
  update("more", [isOver(view), view.rematch], () => moreButtons(view));
  update("chart", [view.chart, view.solving, view.basis], () => chart(view));
  links(view, view.keys ?? keys ?? {});
  if (view.seat === REFEREE) {
    showReferee ??= referee(game, send);
    showReferee(view);
  }
}

async function refresh() {
  const response = await fetch(url, { headers: { "If-None-Match": version }, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.status === 404 && (await response.json()).error) {
    closed = true;
  } else if (response.ok) {
    await show(await response.json());
    version = response.headers.get("ETag") ?? "";
  } else if (response.status !== 304) {
    throw new Error(response.statusText);
  }
}

addEventListener("visibilitychange", () => wake());
while (!closed) {
  const woken = new Promise((resume) => (wake = () => resume(undefined)));
  try {
    await refresh();
    byId("offline").textContent = "";
  } catch {
    byId("offline").textContent = "The connection is lost, so this may be out of date. Trying again…";
  }
  await Promise.race([woken, new Promise((resume) => setTimeout(resume, document.hidden ? 5 * ASK_EVERY_MS : ASK_EVERY_MS))]);
}
noteVisit(key);
complain("");
byId("table").remove();
byId("closed").hidden = false;
