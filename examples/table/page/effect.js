import { button, el, field, select } from "./dom.js";

/** @import { Fighter } from "./types.js" */

/**
 * Makes the form of an effect, such as a spell, a potion or a trap.
 * @param {string} verb
 * @param {(effect: object, targets: number[]) => unknown} submit
 */
export function effectForm(verb, submit) {
  const name = el("input", { placeholder: "Fireball", maxLength: 100 });
  const kind = select([["damage", "Damage"], ["healing", "Heal"], ["loss", "Lower a score"], ["aid", "Aid someone who is down"], ["enhance", "Enhance"], ["impair", "Impair"], ["told", "Only tell of it"]]);
  const dice = el("input", { value: "d6", size: 6 });
  const modifier = el("input", { type: "number", value: "0" });
  const abilities = /** @type {[string, string][]} */ ([["STR", "STR"], ["DEX", "DEX"], ["WIL", "WIL"]]);
  const stat = select([["HP", "HP"], ...abilities]);
  const save = select([["", "None"], ...abilities]);
  const piercing = el("input", { type: "checkbox" });
  const targets = el("div", { className: "fields" });
  const fields = { dice: field("Dice, added up", dice), modifier: field("Plus", modifier), stat: field("Score", stat), piercing: field("Ignores Armor", piercing) };

  kind.onchange = () => {
    fields.dice.hidden = !["damage", "healing", "loss"].includes(kind.value);
    fields.modifier.hidden = fields.dice.hidden;
    fields.stat.hidden = !["healing", "loss"].includes(kind.value);
    fields.piercing.hidden = kind.value !== "damage";
    stat.value = kind.value === "loss" ? "STR" : "HP";
  };
  kind.dispatchEvent(new Event("change"));
  const act = () => submit({
    name: name.value || "An effect",
    kind: kind.value,
    save: save.value || undefined,
    ...(!fields.dice.hidden && { dice: dice.value || undefined, modifier: Number(modifier.value) }),
    ...(!fields.stat.hidden && { stat: stat.value }),
    ...(!fields.piercing.hidden && { ignores_armor: piercing.checked }),
  }, ticked());
  const ticked = () => [...targets.querySelectorAll("input")].filter((box) => box.checked).map((box) => Number(box.value));
  const go = button(verb, act, { className: "primary" });
  let listed = "";

  return {
    node: el("div", {}, el("div", { className: "fields" }, field("Name", name), field("What it does", kind), ...Object.values(fields), field("Save to avoid", save)), targets, go),
    /**
     * @param {Fighter[]} fighters
     * @param {boolean} allowed
     */
    show(fighters, allowed) {
      go.disabled = !allowed;
      const names = JSON.stringify(fighters.map((f) => [f.id, f.name]));
      if (names === listed) return;
      listed = names;
      const before = ticked();
      targets.replaceChildren(...fighters.map((f) => field(`On ${f.name}`, el("input", { type: "checkbox", value: `${f.id}`, checked: before.includes(f.id) }))));
    },
  };
}
