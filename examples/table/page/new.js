import { byId, post } from "./dom.js";

const form = /** @type {HTMLFormElement} */ (byId("new"));

function showOptions() {
  for (const set of form.querySelectorAll("fieldset")) set.hidden = set.dataset.game !== new FormData(form).get("game");
}

/** The fields are named as the ruleset's JSON names its rules. */
function rules() {
  /** @type {Record<string, string | number | boolean>} */
  const chosen = {};
  for (const field of form.querySelectorAll("fieldset:not([hidden]) [name]")) {
    const { name, type, value, checked } = /** @type {HTMLInputElement} */ (field);
    if (type === "checkbox") chosen[name] = checked;
    else if (value !== "") chosen[name] = type === "number" ? Number(value) : value;
  }
  return chosen;
}

form.addEventListener("change", showOptions);
window.addEventListener("pageshow", showOptions);

let sending = false;
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (sending) return;
  sending = true;
  const data = new FormData(form);
  const keys = await post("/api/tables", {
    game: data.get("game"),
    rules: rules(),
    blocks: [data.get("block0"), data.get("block1")],
    npc: [data.has("npc0"), data.has("npc1")],
    computer: event.submitter?.getAttribute("value") === "computer",
  });
  sending = false;
  if (!keys) return;
  // Only the browser that made the table knows the other links.
  localStorage.setItem(keys[0], JSON.stringify(keys));
  location.assign(`/t/${keys[0]}`);
});
