// The party's screen: on the start page, at camp, and while the next fight is set up.
import { fighter } from "./board.js";
import { h, redraw } from "./dom.js";
import { encode } from "./net.js";
import { button, complain, details, field, form } from "./parts.js";
import { formOf } from "./seat.js";
import { gear, skills } from "./sheet.js";

/** @import { Desk, Member, Party } from "./types.js" */

const TYPING_PAUSE_MS = 300;
const CARE = [["aid", "Give aid"], ["short", "Short rest"], ["night", "A night's rest"], ["week", "A week's rest"]];
const REFEREES_CARE = [
  ["comfortable", "A comfortable night"], ["perilous", "A perilous night"], ["sleepless", "A sleepless night"],
  ["recharge", "Give back uses"], ["grow", "Let Scars grow now"],
];
const PRAYER_BONUSES = [0, 1, 2, 3].map((n) => [`${n}`, `+${n}`]);

/**
 * Makes a change, or complains of why it is refused.
 * @param {Desk} desk
 * @param {object} change
 */
export async function attempt(desk, change) {
  const { ok, answer } = await desk.act(change);
  complain(ok ? "" : answer.error);
  return ok;
}

/**
 * Reports whether anything typed for a member has been refused.
 * @param {Party} party
 */
export function hasFault(party) {
  return party.members.some((m) => formOf(`member ${m.id}`).fault);
}

/**
 * Describes a member's stat block. What is typed stays until it is taken.
 * @param {Member} m
 * @param {number} place
 * @param {Desk} desk
 */
function statBlock(m, place, desk) {
  const typed = formOf(`member ${m.id}`);
  /** @param {boolean} done They have stopped typing. */
  const write = async (done) => {
    clearTimeout(typed.pause);
    const text = typed.block;
    if (text === undefined) return;
    const { ok, answer } = await desk.act({ do: "write", member: m.id, text, was: typed.was, untold: true });
    if (typed.block !== text) return;
    Object.assign(typed, { fault: ok ? undefined : answer.error, assumed: answer.told, was: undefined });
    if (ok && done) delete typed.block;
    redraw();
  };
  const changed = () => {
    clearTimeout(typed.pause);
    if (desk.own) typed.pause = setTimeout(() => write(false), TYPING_PAUSE_MS);
    else typed.was ??= m.block;
  };
  const assumed = [...typed.assumed ?? [], ...desk.readings?.[place]?.assumed ?? []];
  const props = { "aria-invalid": `${Boolean(typed.fault)}`, onblur: () => write(true) };
  return [
    field(`Party member ${place + 1}`, typed, "block", { as: "textarea", otherwise: m.block, changed, props }),
    h("div", { class: typed.fault ? "quiet notes fault" : "quiet notes" }, typed.fault ?? assumed.join(" ")),
  ];
}

/**
 * @param {Member} m
 * @param {number} place
 * @param {Party} party
 * @param {Desk} desk
 */
function member(m, place, party, desk) {
  /**
   * @param {string} label
   * @param {string} what
   * @param {boolean | undefined} on
   */
  const toggle = (label, what, on) => field(label, { on }, "on", { as: "checkbox", key: what, changed: () => attempt(desk, { do: what, member: m.id, on: !on }) });
  const leave = () => (desk.own || confirm(`Leave ${m.name} behind for good?`)) && attempt(desk, { do: "leave", member: m.id });
  return h("div", { key: m.id, class: "entrant" },
    fighter(m, [], true),
    m.may_edit && h("div", {}, statBlock(m, place, desk), skills(m, desk), gear(m, desk)),
    h("div", { class: "fields" },
      m.may_edit && toggle("NPC", "npc", m.character?.npc),
      party.referee && toggle("Hide numbers", "hide", m.hidden),
      m.may_leave && button(`Leave ${m.name} behind`, leave, { class: "plain" })));
}

/** @param {Desk} desk */
function newcomer(desk) {
  const typed = formOf("newcomer");
  const add = async () => {
    const { ok, answer } = await desk.act({ do: "add", text: typed.block ?? "" });
    Object.assign(typed, ok ? { block: "", note: answer.told?.join(" "), fault: false } : { note: answer.error, fault: true });
    redraw();
  };
  const placeholder = "Wren: 4 HP, 11 STR, 13 DEX, 9 WIL, bow (d6)";
  return form(add, { key: "newcomer", class: "entrant" },
    h("div", { class: "link" }, field("A newcomer's stat block", typed, "block", { props: { placeholder } }), h("button", { "aria-label": "Add the newcomer" }, "Add")),
    h("div", { class: typed.fault ? "quiet fault" : "quiet" }, typed.note));
}

/**
 * @param {Party} party
 * @param {Desk} desk
 */
function rests(party, desk) {
  const typed = formOf("rest");
  const prays = party.members.some((m) => m.prays);
  /** @param {string[]} care */
  const offer = ([care, text]) => {
    const rest = () => attempt(desk, { do: "rest", care, number: Number(typed.prayer ?? 0), edition: desk.edition });
    return button(prays && care === "night" ? `${text}, and prayer` : text, rest);
  };
  return h("div", { key: "rests", class: "entrant" },
    h("div", { class: "buttons" }, CARE.map(offer)),
    party.referee && details("The referee's calls", {},
      prays && field("Bonus to a prayer", typed, "prayer", { options: PRAYER_BONUSES }),
      h("div", { class: "buttons" }, REFEREES_CARE.map(offer))));
}

/**
 * @param {Party} party
 * @param {Desk} desk
 */
function files(party, desk) {
  /** @param {Event} event */
  const onchange = async (event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    const file = input.files?.[0];
    const sure = file && (party.members.length === 0 || desk.isExample() || confirm("Replace the party that is here with the saved one?"));
    const data = sure && await encode(file);
    input.value = ""; // so that the same file can be chosen again
    if (data !== false && data !== undefined) await attempt(desk, { do: "load", data });
  };
  return h("div", { key: "files", class: "fields" },
    party.members.length > 0 && button("Save the party", desk.save),
    party.referee && h("label", {}, "Load a saved party", h("input", { type: "file", onchange })));
}

/**
 * @param {Party} party
 * @param {Desk} desk
 */
export function partyScreen(party, desk) {
  return h("section", { id: "party", class: "panel side0" },
    h("h2", {}, "The party"),
    party.members.length === 0 && h("p", {}, "There is nobody in it."),
    h("div", {}, party.members.map((m, place) => member(m, place, party, desk))),
    party.in_group && newcomer(desk),
    party.in_group && party.members.length > 0 && rests(party, desk),
    party.told.length > 0 && h("div", { key: "told" },
      h("h3", {}, "What the party has done"),
      h("div", { id: "party-log", class: "scrolls", tabindex: 0, follows: true, "aria-live": "polite" }, party.told.map((text) => h("p", {}, text)))),
    party.in_group && files(party, desk));
}
