// The JSON that the server sends.

/**
 * @typedef {{ now: number, max: number }} Score
 * @typedef {{ name: string, help: string, kind?: string, edition?: string }} Term
 * @typedef {{ hp: Score, str: Score, dex: Score, wil: Score, armor: number, status: string, impaired?: boolean, enhanced?: boolean, npc?: boolean }} Character
 * @typedef {{ key: string, title: string, help: string, values?: string[], number?: boolean, default?: boolean }} Rule
 * @typedef {{ name: string, title: string, about: string, pair: boolean, rules: Rule[], choices: Term[], traits?: Term[], miracles?: Term[], slots?: boolean }} Game
 * @typedef {{ key: string, label: string, help?: string, text?: boolean, values?: unknown[], labels?: string[], many?: boolean }} Field
 * @typedef {{ text: string, value: any, group: string, action: string, label: string, help?: string, why?: string, form?: string, fields?: Field[] }} Offer
 * @typedef {{ choice: Record<string, any>, offer: Offer }} Draft A choice that is being put together, and how the server describes it.
 * @typedef {{ key: string, seat: number, names: string[] }} Link
 * @typedef {{ ok: boolean, lost?: boolean, answer: any }} Reply
 * @typedef {{ id: string, kind: string, seat: number, fighter: number, prompt: string, offers?: Offer[], throw?: { dice: number[] } }} Question
 * @typedef {{ text: string, win: Interval, any_dies: Interval }} Worth
 * @typedef {{ throw: { who: number, what: string, dice: number[] }, faces: number[] }} Throw
 * @typedef {{ n: number, round?: number, part?: number, duel?: boolean, undone?: boolean, cards?: string[], throws?: Throw[], account: string[] }} Line
 * @typedef {{ win: number, lose: number, draw: number }} Chance
 * @typedef {{ games: Game[], conditions: Term[] }} Library
 * @typedef {{ name: string, note: string }} Power
 * @typedef {{ name: string, attacks: string[], assumed: string[], missed?: Power[], given?: string }} Reading
 * @typedef {{ share: number, low: number, high: number }} Interval
 * @typedef {Chance & { endless: number, rounds: number, error: number, basis: string, left_out?: string[], any_dies: Interval, names: Record<string, string>, peril?: { fighters: { id: number, falls: Interval }[] } }} Odds
 * @typedef {{ title: string, round_name: string, log: Line[] }} Story
 */

/**
 * @typedef {object} Known A fighter, as far as this person may know them.
 * @property {number} id
 * @property {string} side
 * @property {string} name
 * @property {string} status
 * @property {boolean} [hidden]
 * @property {string} [hurt] All that is known of a hidden fighter.
 * @property {Character} [character]
 * @property {Term[]} [facts]
 */

/**
 * @typedef {Known & InFight} Fighter
 * @typedef {object} InFight
 * @property {number} seat
 * @property {boolean} [aside] Away at a duel.
 * @property {string} [chosen] The label of their sealed choice.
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
 * @property {Record<string, Power[]>} [missed]
 * @property {boolean} [may_yield]
 * @property {boolean} [own_effects]
 * @property {boolean} [may_rematch]
 * @property {Party} [party] Once the fight is over.
 * @property {{ ending: string, by: string, text: string }[]} [endings]
 * @property {string} [rematch]
 * @property {string} [undo]
 */

/**
 * @typedef {{ members: Member[], told: string[], in_group: boolean, referee: boolean, entrants?: object[] }} Party
 * @typedef {Known & InParty} Member
 * @typedef {object} InParty
 * @property {boolean} may_edit
 * @property {boolean} may_leave
 * @property {string} [block]
 * @property {string[]} [weapons] First that in hand.
 * @property {Record<string, string>} [skills] As the sheet has them, by name in lower case.
 * @property {Record<string, string>} [miracles]
 * @property {number} gear
 * @property {boolean} [prays]
 */

/**
 * @typedef {object} Desk Where a party is kept, and the way to change it there.
 * @property {Game | undefined} game Whose skills are offered,
 * @property {string | undefined} edition and in which edition.
 * @property {Reading[]} [readings] What that game makes of each member.
 * @property {boolean} own This browser keeps it, so nobody else can change it.
 * @property {() => boolean} isExample
 * @property {(change: object) => Promise<Reply>} act
 * @property {() => unknown} save
 */

/**
 * @typedef {object} Entrant An opponent on the start page.
 * @property {number} [id]
 * @property {string} block
 * @property {string} [side] In an earlier page's draft.
 * @property {string} [attack]
 * @property {string} [count]
 * @property {boolean} [stock] It is an example that nobody has changed.
 * @property {boolean} [player]
 * @property {boolean} [leader]
 * @property {boolean} [hidden]
 */

export const REFEREE = -1;
export const SPECTATOR = -2;
