import { h, redraw } from "./dom.js";
import { button, complain, field, title } from "./parts.js";
import { doing, formOf, send } from "./seat.js";

/** @import { Form } from "./parts.js" */
/** @import { Library, View } from "./types.js" */

const KINDS = [
  ["damage", "Damage"], ["healing", "Heal"], ["loss", "Lower a score"], ["condition", "Give a condition"], ["cure", "End a condition"],
  ["aid", "Aid someone who is down"], ["enhance", "Enhance"], ["impair", "Impair"], ["told", "Only tell of it"],
];
const WORDS = "Any words are shown. These do something: idle, helpless, own attacks impaired, attacks on it enhanced, -1 Armor, "
  + "each round d4 damage, 2 rounds, until hurt, until WIL save, until rested, until cured.";
const ABILITIES = ["STR", "DEX", "WIL"].map((ability) => [ability, ability]);

/** @param {Form} typed */
const statsOf = (typed) => ({ healing: [["HP", "HP"], ...ABILITIES], loss: ABILITIES })[/** @type {string} */ (typed.kind)];

/** @param {Form} typed */
const hasAmount = (typed) => ["damage", "healing", "loss"].includes(typed.kind);

/**
 * Returns the part of a command that says what the effect is.
 * @param {Form} typed
 */
function effectOf(typed) {
  if (typed.kind === "condition") {
    const phrases = [typed.save && `${typed.save} save`, typed.words?.trim()].filter(Boolean);
    return { name: typed.name ?? "", words: phrases.join(", ") };
  }
  const effect = {
    name: typed.name || (typed.kind === "cure" ? "A cure" : "An effect"),
    kind: typed.kind,
    save: typed.kind !== "cure" && typed.save || undefined,
    stat: statsOf(typed) && (typed.stat ?? statsOf(typed)?.[0][0]),
    cured: typed.kind === "cure" ? typed.cured : undefined,
    ignores_armor: typed.kind === "damage" && Boolean(typed.piercing),
  };
  return { effect, amount: hasAmount(typed) ? typed.amount || "nothing" : "" };
}

/**
 * @param {Form} typed
 * @param {Library} library
 */
function conditionFields(typed, library) {
  const fill = () => {
    const ready = library.conditions.find((c) => c.name === typed.ready);
    if (ready) Object.assign(typed, { name: title(ready.name), words: ready.help });
  };
  return [
    field("Ready-made", typed, "ready", { options: [["", "Type your own"], ...library.conditions.map((c) => [c.name, title(c.name)])], changed: fill }),
    field("What it does, and until when", typed, "words", { props: { placeholder: library.conditions[0].help, size: 40 }, help: WORDS }),
  ];
}

/**
 * Describes the form of an effect, such as a spell, a potion or a trap.
 * @param {View} view
 * @param {Library} library
 * @param {string} verb
 * @param {object} command To which the effect and its targets are added.
 * @param {boolean} allowed
 */
export function effectForm(view, library, verb, command, allowed) {
  const typed = formOf(verb);
  const ticked = formOf(`${verb} on`);
  typed.kind ??= "damage";
  typed.amount ??= "d6";
  const stats = statsOf(typed);
  const borne = [...new Set(view.fighters.flatMap((f) => f.facts ?? []).filter((term) => term.kind === "condition").map((term) => term.name))];
  const submit = async () => {
    const targets = Object.keys(ticked).filter((id) => ticked[id]).map(Number);
    if (typed.kind === "cure" && !typed.cured) {
      complain("Choose the condition to end.");
    } else if (await send(view, { ...command, ...effectOf(typed), targets })) {
      doing.forms.delete(verb);
      doing.forms.delete(`${verb} on`);
      redraw();
    }
  };
  const removed = Object.keys(ticked).filter((id) => ticked[id] && !view.fighters.some((f) => `${f.id}` === id));
  return [
    h("div", { class: "fields" },
      field("Name", typed, "name", { props: { placeholder: "Fireball", maxlength: 100 } }),
      field("What it does", typed, "kind", { options: KINDS, changed: () => delete typed.stat }),
      hasAmount(typed) && field("How much", typed, "amount", { props: { size: 6 } }),
      stats && field("Score", typed, "stat", { options: stats }),
      typed.kind === "damage" && field("Ignores Armor", typed, "piercing", { as: "checkbox" }),
      typed.kind === "condition" && conditionFields(typed, library),
      typed.kind === "cure" && field("Which condition", typed, "cured", { options: [["", "Choose…"], ...borne.map((name) => [name, name])] }),
      typed.kind !== "cure" && field("Save to avoid", typed, "save", { options: [["", "None"], ...ABILITIES] })),
    h("div", { class: "fields targets scrolls" },
      view.fighters.map((f) => field(`On ${f.name}`, ticked, `${f.id}`, { as: "checkbox" })),
      removed.map((id) => field("On someone who was removed", ticked, id, { as: "checkbox" }))),
    button(verb, submit, { class: "primary", disabled: !allowed }),
  ];
}
