// The powers that fighters have only in prose, for each of which the referee can write a bracket.
import { h } from "./dom.js";
import { field, form } from "./parts.js";
import { doing, formOf } from "./seat.js";

/** @import { Power } from "./types.js" */

const HELP = "Such as: action, all foes, DEX save, d8 fire damage. Or: on critical, d6 STR loss. Leave it empty if it does nothing in a fight.";

/**
 * @param {string} who
 * @param {Power} power
 * @param {(words: string) => Promise<unknown>} give Says whether the bracket was taken.
 */
export function bracketForm(who, power, give) {
  const key = `power ${who} ${power.note}`;
  const typed = formOf(key);
  const submit = async () => (await give(typed.words?.trim() ?? "")) && doing.forms.delete(key);
  return form(submit, { key, class: "missed" },
    h("p", {}, h("strong", {}, `${who}: `), power.note),
    h("div", { class: "fields" }, field(`What ${who}'s ${power.name} does`, typed, "words", { help: HELP }), h("button", {}, "Write the bracket")));
}
