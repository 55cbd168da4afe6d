import { h, redraw } from "./dom.js";
import { call } from "./net.js";
import { button, field } from "./parts.js";
import { formOf } from "./seat.js";
import { REFEREE, SPECTATOR } from "./types.js";

/** @import { Link, View } from "./types.js" */

/** @param {string} refereeKey */
export function linksOf(refereeKey) {
  return call(`/api/seats/${refereeKey}/links`);
}

/** @param {Link} link */
function describe({ seat, names }) {
  if (seat === REFEREE) return ["The referee's link", "For the referee only. It shows hidden numbers and every link, and can change anything."];
  if (seat === SPECTATOR) return ["The spectators' link", "For anyone. It only watches."];
  return [`Send to ${names.join(", ") || "someone who was removed"}`, "For that player only. Whoever holds it plays for them, and sees their sealed choice."];
}

/** @param {string} key */
async function copy(key) {
  const input = /** @type {HTMLInputElement} */ (document.getElementById(key));
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
    formOf("copied")[key] = "Copied";
  } catch {
    formOf("copied")[key] = document.execCommand("copy") ? "Copied" : "Press Ctrl+C"; // plain HTTP has no clipboard
  }
  redraw();
}

/**
 * @param {View} view
 * @param {Link[]} all
 */
export function links(view, all) {
  const others = all.filter((link) => link.seat !== view.seat);
  const local = /^(localhost|127\..*|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
  return others.length > 0 && h("section", { id: "links", class: "panel" },
    h("h2", {}, "Links"),
    local && h("p", { class: "warning" }, "These links work only on this machine. To play with others, start the table with --addr, and open it by a name that they can reach."),
    others.map((other) => {
      const { key } = other;
      const [label, help] = describe(other);
      const link = field(label, { link: `${location.origin}/t/${key}` }, "link", { help, props: { id: key, readonly: true } });
      return h("div", { key, class: "link" }, link, button(formOf("copied")[key] ?? "Copy", () => copy(key)));
    }));
}
