import { button, byId, el, field, update } from "./dom.js";
import { REFEREE, SPECTATOR } from "./types.js";

/** @import { View } from "./types.js" */

/**
 * @param {View} view
 * @param {number} seat
 */
function describe(view, seat) {
  if (seat === REFEREE) return ["The referee's link", "For the referee only. It shows hidden numbers and every link, and can change anything."];
  if (seat === SPECTATOR) return ["The spectators' link", "For anyone. It only watches."];
  const names = view.fighters.filter((f) => f.seat === seat).map((f) => f.name).join(", ");
  return [`Send to ${names}`, "For that player only. Whoever holds it plays for them, and sees their sealed choice."];
}

/**
 * @param {View} view
 * @param {Record<string, string>} keys By seat.
 */
export function links(view, keys) {
  const others = Object.entries(keys).filter(([seat]) => Number(seat) !== view.seat);
  byId("links").hidden = others.length === 0;
  update("links", [others, view.fighters.map((f) => f.name)], () => {
    const local = /^(localhost|127\..*|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
    const warning = el("p", { className: "warning", hidden: !local }, "These links work only on this machine. To play with others, start the table with --addr, and open it by a name that they can reach.");
    return [el("h2", {}, "Links"), warning, ...others.map(([seat, key]) => {
      const [label, help] = describe(view, Number(seat));
      const input = el("input", { readOnly: true, value: `${location.origin}/t/${key}` });
      const copy = button("Copy", async () => {
        input.select();
        try {
          await navigator.clipboard.writeText(input.value);
          copy.textContent = "Copied";
        } catch {
          copy.textContent = document.execCommand("copy") ? "Copied" : "Press Ctrl+C"; // plain HTTP has no clipboard
        }
      });
      return el("div", { className: "link" }, field(label, input, help), copy);
    })];
  });
}
