// The score sheets that this browser keeps, with the one last played first. docs/links.md gives the format.

import { Stored } from "../storage.js"
import { FIRST_SET_UP } from "./score.js"

/** @typedef {{score: string, names: string, passes: string}} Sheet Each as a link has it. */
/** @typedef {{sheet: Sheet, unsent: Sheet[]}} Kept With those that the address may still hold in its place. */

/**
 * @typedef {object} Edit
 * @property {boolean} [isPlay] A start or a tap at the table. Nothing else puts one game ahead of another.
 * @property {boolean} [keepsBefore] As a sheet of its own, whose names Undo may need.
 */

export const MOST_SHEETS = 10

/**
 * @param {Sheet} one
 * @param {Sheet} other
 */
export const isSame = (one, other) =>
  one.score === other.score && one.names === other.names && one.passes === other.passes

/** @param {Kept} kept */
const hasGame = ({ sheet }) => sheet.score !== FIRST_SET_UP

/**
 * Whether a sheet is the same game as another, further on.
 * @param {Sheet} later
 * @param {Sheet} earlier
 */
export const continues = (later, earlier) => later.score !== earlier.score && later.score.startsWith(earlier.score)

export class Sheets {
  #stored = new Stored("localStorage", "scores 1", /** @type {Kept[]} */ ([]))

  /** The game that was last played. */
  get latest() {
    return this.#stored.read().find(hasGame)?.sheet
  }

  /**
   * @param {Sheet} before
   * @param {Sheet} after
   * @param {Edit} edit
   */
  edit(before, after, { isPlay, keepsBefore }) {
    const all = this.#stored.read()
    const unsent = [...(all.find(({ sheet }) => isSame(sheet, before))?.unsent ?? []), before]
    const others = all.filter(({ sheet }) => !isSame(sheet, before) && !isSame(sheet, after))
    const left = keepsBefore ? [{ sheet: before, unsent: [] }] : []
    const ahead = isPlay ? [] : others.filter(kept => kept === all.find(hasGame))
    const behind = others.filter(kept => !ahead.includes(kept))
    this.#stored.write([...ahead, { sheet: after, unsent }, ...left, ...behind].slice(0, MOST_SHEETS))
  }

  /** @param {string} score */
  withScore(score) {
    return this.#stored.read().find(({ sheet }) => sheet.score === score)?.sheet
  }

  /** @param {Sheet} linked What the server has. */
  confirm(linked) {
    const all = this.#stored.read()
    const sent = all.find(({ sheet, unsent }) => unsent.length > 0 && isSame(sheet, linked))
    if (sent) this.#stored.write(all.map(kept => (kept === sent ? { sheet: linked, unsent: [] } : kept)))
  }

  /**
   * What became of a sheet through taps that never reached the server.
   * @param {Sheet} linked
   */
  unsentAfter(linked) {
    return this.#stored.read().find(({ unsent }) => unsent.some(sheet => isSame(sheet, linked)))?.sheet
  }
}
