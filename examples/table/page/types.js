// The JSON that the server sends; view.go has the other side.

/** @typedef {{now: number, max: number}} Score */
/** @typedef {{hp: Score, str: Score, dex: Score, wil: Score, armor: number, status: string, impaired?: boolean, enhanced?: boolean}} Character */
/** @typedef {{name: string, character: Character, block: string, assumed: string[], real_dice: boolean, computer: boolean, chosen?: string}} Fighter */
/** @typedef {{id: string, kind: string, seat: number, prompt: string, options?: string[]}} Question */
/** @typedef {{throw: {who: number, for: string, dice: number[]}, faces: number[], typed?: boolean}} Throw */
/** @typedef {{n: number, round?: number, undoes?: number, cards?: string[], throws?: Throw[], account: string[]}} Line */
/** @typedef {{win: number, lose: number}} Chance */
/** @typedef {Record<string, string>} Keys The secret part of each seat's link. */
/**
 * @typedef {object} View
 * @property {string} game
 * @property {number} seat
 * @property {number} latest
 * @property {number} rounds
 * @property {{over: boolean, winner: string, ending: string}} result
 * @property {Fighter[]} fighters
 * @property {Question[]} questions
 * @property {Line[]} log
 * @property {(Chance | null)[]} chart
 * @property {boolean} solving
 * @property {Keys} [keys]
 */
/** @typedef {(command: object) => void} Send */

export const REFEREE = -1;
export const SPECTATOR = -2;
