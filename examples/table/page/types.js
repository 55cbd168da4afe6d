// The JSON that the server sends.

/**
 * @typedef {{ now: number, max: number }} Score
 * @typedef {{ name: string, help: string, kind?: string }} Term
 * @typedef {{ hp: Score, str: Score, dex: Score, wil: Score, armor: number, status: string, impaired?: boolean, enhanced?: boolean }} Character
 * @typedef {{ key: string, title: string, help: string, values?: string[], number?: boolean, default?: boolean }} Rule
 * @typedef {{ name: string, title: string, about: string, pair: boolean, rules: Rule[], choices: Term[], traits?: Term[], slots?: boolean }} Game
 * @typedef {{ text: string, action: string, label: string, target?: number, help?: string, why?: string }} Offer
 * @typedef {{ id: string, kind: string, seat: number, fighter: number, prompt: string, offers?: Offer[], throw?: { dice: number[] } }} Question
 * @typedef {{ text: string, win: Interval, any_dies: Interval }} Worth
 * @typedef {{ throw: { who: number, what: string, dice: number[] }, faces: number[] }} Throw
 * @typedef {{ n: number, round?: number, part?: number, duel?: boolean, undone?: boolean, cards?: string[], throws?: Throw[], account: string[] }} Line
 * @typedef {{ win: number, lose: number, draw: number }} Chance
 * @typedef {{ games: Game[], conditions: Term[] }} Library
 * @typedef {{ name: string, attacks: string[], assumed: string[] }} Reading
 * @typedef {{ share: number, low: number, high: number }} Interval
 * @typedef {Chance & { endless: number, rounds: number, error: number, basis: string, left_out?: string[], any_dies: Interval, names: Record<string, string>, peril?: { fighters: { id: number, falls: Interval }[] } }} Odds
 * @typedef {{ title: string, round_name: string, log: Line[] }} Story
 */

/**
 * @typedef {object} Fighter
 * @property {number} id
 * @property {number} seat
 * @property {string} side
 * @property {string} name
 * @property {string} status
 * @property {boolean} [hidden]
 * @property {string} [hurt] All that is known of a hidden fighter.
 * @property {Character} [character]
 * @property {Term[]} [facts]
 * @property {boolean} [aside] Away at a duel.
 * @property {string} [chosen] The label of their sealed choice,
 * @property {string} [answer] and the text of its offer.
 * @property {string} [block]
 * @property {string[]} [assumed]
 * @property {boolean} real_dice
 * @property {boolean} computer
 * @property {boolean} referee
 * @property {boolean} sealed
 */

/**
 * @typedef {object} View
 * @property {string} game
 * @property {string} title
 * @property {string} round_name
 * @property {{ rule: Rule, value: string }[]} rules
 * @property {boolean} effects
 * @property {string} stage
 * @property {string[]} sides
 * @property {{ id: number, title: string, fighters: number[] }} [duel]
 * @property {string} [unable] Why this seat cannot act.
 * @property {string} [blow] Its last attack.
 * @property {number} [earlier] How many earlier fights can be read.
 * @property {string} [ended]
 * @property {number} seat
 * @property {number} latest
 * @property {number} rounds
 * @property {Fighter[]} fighters
 * @property {Question[]} questions
 * @property {Line[]} log
 * @property {(Chance | null)[]} chart
 * @property {boolean} solving
 * @property {string} basis
 * @property {string[]} [left_out]
 * @property {boolean} [may_yield]
 * @property {boolean} [may_rest]
 * @property {boolean} [may_rematch]
 * @property {string[]} [rested]
 * @property {{ ending: string, by: string, text: string }[]} [endings]
 * @property {string} [rematch]
 * @property {string} [undo]
 * @property {Record<string, string>} [keys]
 */

/**
 * @typedef {object} Entrant A fighter on the start page.
 * @property {number} [id]
 * @property {string} block
 * @property {string} side
 * @property {{ fighter?: { gear?: number } }} [sheet] As an earlier fight left them.
 * @property {boolean} [veteran] Of the party whose next fight this is.
 * @property {string} [attack]
 * @property {string} [count]
 * @property {string} [gear]
 * @property {boolean} [stock] It is an example that nobody has changed.
 * @property {boolean} [npc] On the first side.
 * @property {boolean} [player] On the second.
 * @property {boolean} [leader]
 * @property {boolean} [hidden]
 * @property {Record<string, boolean>} [skills]
 */

export const REFEREE = -1;
export const SPECTATOR = -2;
