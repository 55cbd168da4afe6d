import { account, hand, handOf, sheet } from "./board.js";
import { chart } from "./chart.js";
import { byId, el, post, title, update } from "./dom.js";
import { correction, rulings } from "./referee.js";
import { REFEREE, SPECTATOR } from "./types.js";

/** @import { Keys, Question, Send, View } from "./types.js" */

const key = location.pathname.split("/")[2];
const url = `/api/seats/${key}`;
/** @type {Record<string, string>} */
const GAMES = { duel: "Push, Parry, Feint", oddduel: "Odd Duel", bdp: "Block, Dodge, Parry" };
let latest = 0;

/** @type {Send} */
const send = (command) => void post(url, command);

/** @param {Question} q */
function question(q) {
  /** @param {string} text */
  const answer = (text) => send({ do: "answer", question: q.id, text });
  if (q.options) {
    // A double click's second half could land on the next round's button.
    const buttons = q.options.map((option, i) =>
      el("button", { className: "primary", onclick: (event) => event.detail < 2 && answer(option) }, title(option), el("kbd", { ariaHidden: "true" }, `${i + 1}`)));
    return el("fieldset", {}, el("legend", {}, q.prompt), el("div", { className: "buttons" }, ...buttons));
  }
  const faces = el("input", { required: true, autocomplete: "off", placeholder: "one number for each die" });
  const form = el("form", { className: "buttons" }, el("label", {}, q.prompt, faces), el("button", { className: "primary" }, "Enter the dice"));
  form.onsubmit = (event) => {
    event.preventDefault();
    answer(faces.value);
  };
  return form;
}

/** @param {View} view */
function status(view) {
  const names = view.fighters.map((f) => f.name);
  if (!view.result.over) return `Waiting for ${view.questions.map((q) => (q.seat === view.seat ? "you" : names[q.seat])).join(" and ")}.`;
  const winner = names[["first", "second"].indexOf(view.result.winner)];
  return winner ? `${winner} wins.` : "No one wins.";
}

/**
 * @param {View} view
 * @param {Keys} keys
 */
function links(view, keys) {
  const labels = { 1: `Send to ${view.fighters[1].name}`, 0: `${view.fighters[0].name}'s seat`, [REFEREE]: "The referee's link", [SPECTATOR]: "For spectators" };
  return [el("h2", {}, "Links"), ...Object.entries(labels).filter(([seat]) => keys[seat] && keys[seat] !== key).map(([seat, label]) => {
    const link = el("input", { readOnly: true, value: `${location.origin}/t/${keys[seat]}`, onfocus: () => link.select() });
    return el("label", {}, label, link);
  })];
}

/** @param {View} view */
function draw(view) {
  const names = view.fighters.map((f) => f.name);
  latest = view.latest;
  document.title = `${names.join(" against ")} · Riposte`;
  byId("table").hidden = false;
  byId("role").textContent = `${GAMES[view.game]} · You are ${view.seat === REFEREE ? "the referee" : names[view.seat] ?? "watching"}`;
  update("status", status(view), () => [status(view)]);
  view.fighters.forEach((f, seat) => {
    update(`fighter${seat}`, f, () => sheet(f));
    update(`hand${seat}`, handOf(view, seat), () => hand(handOf(view, seat), seat));
    if (view.seat === REFEREE) update(`correct${seat}`, f, () => correction(f, seat, send));
  });
  const mine = view.questions.filter((q) => q.seat === view.seat || view.seat === REFEREE);
  const yields = view.seat >= 0 && mine.length > 0;
  update("questions", mine, () => [
    ...mine.map(question),
    ...(yields ? [el("button", { className: "plain", onclick: () => confirm("Yield the fight?") && send({ do: "yield" }) }, "Yield")] : []),
  ]);
  if (view.seat >= 0 && document.activeElement === document.body) {
    /** @type {HTMLElement} */ (byId("questions").querySelector("input") ?? byId("questions")).focus({ preventScroll: true });
  }
  update("log", view.log, () => account(view.log));
  update("chart", [view.chart, view.solving], () => chart(view));
  update("blocks", names, () => [el("summary", {}, "The stat blocks, and what was assumed"),
    ...view.fighters.flatMap((f) => [el("p", {}, f.block), el("ul", {}, ...f.assumed.map((text) => el("li", {}, text)))])]);
  byId("referee").hidden = view.seat !== REFEREE;
  if (view.seat === REFEREE) update("rulings", names, () => rulings(names, () => latest, send));
  /** @type {Keys | null} */
  const keys = view.keys ?? JSON.parse(localStorage.getItem(key) ?? "null");
  byId("links").hidden = !keys;
  if (keys) update("links", keys, () => links(view, keys));
  // Until the other player has come, the invitation matters most.
  byId("links").classList.toggle("first", !!keys?.[1] && view.seat === 0 && view.log.length === 0);
}

function connect() {
  const events = new EventSource(`${url}/events`);
  events.onopen = () => void (byId("error").textContent = "");
  events.onmessage = (event) => draw(JSON.parse(event.data));
  events.onerror = async () => {
    events.close();
    const response = await fetch(url).catch(() => undefined);
    const gone = response?.status === 404;
    byId("error").textContent = gone ? "This link is for no open table." : "The connection is lost. Trying again…";
    if (!gone) setTimeout(connect, 1000);
  };
}

byId("questions").tabIndex = -1;
document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || (event.target instanceof Element && event.target.closest("input, select"))) return;
  const groups = byId("questions").querySelectorAll("fieldset");
  if (groups.length === 1 && /^[1-9]$/.test(event.key)) groups[0].querySelectorAll("button")[Number(event.key) - 1]?.click();
});
connect();
