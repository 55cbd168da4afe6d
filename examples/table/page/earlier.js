// The party's earlier fights, to read again.

import { account } from "./board.js";
import { h, redraw } from "./dom.js";
import { call } from "./net.js";
import { button, complain, details } from "./parts.js";
import { doing, url } from "./seat.js";

/** @param {number} n */
async function read(n) {
  const { ok, answer } = await call(`${url}/earlier/${n}`);
  if (ok) doing.reading = answer;
  else complain(answer.error);
  redraw();
}

/** @param {number} count */
export function earlier(count) {
  return count > 0 && details("Earlier fights", { id: "earlier", class: "panel" },
    h("div", { class: "buttons" }, Array.from({ length: count }, (_, n) => button(`Fight ${n + 1}`, () => read(n)))),
    doing.reading && h("h3", {}, doing.reading.title),
    doing.reading && account(doing.reading, "earlier-log"));
}
