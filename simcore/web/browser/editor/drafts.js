// The programs that a visitor has typed or pasted, newest first. docs/links.md gives the format.

import { Stored } from "../storage.js"

/** @typedef {{name: string, text: string, saved: number}} Draft */

export const MOST_DRAFTS = 30
const MOST_UNSOLVED = 10

/**
 * Whether one step of editing has done away with most of a text, as a paste over it does.
 * @param {string} before
 * @param {string} after
 */
export function isReplaced(before, after) {
  const shorter = Math.min(before.length, after.length)
  let [start, end] = [0, 0]
  while (start < shorter && before[start] === after[start]) start += 1
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end += 1
  return before.length - start - end > Math.max(before.length / 2, 20)
}

export class Drafts {
  #stored = new Stored("localStorage", "drafts 1", /** @type {Draft[]} */ ([]))

  get all() {
    return this.#stored.read()
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  keep(name, text) {
    if (!this.all.some(draft => draft.text === text)) this.#put(name, text, this.all)
  }

  /**
   * An edit carries on the draft that it was made in, unless it replaces most of that.
   * @param {string} name For a new draft.
   * @param {string} before
   * @param {string} after
   */
  edit(name, before, after) {
    const continued = isReplaced(before, after) ? undefined : this.all.find(draft => draft.text === before)
    const others = this.all.filter(({ text }) => text !== continued?.text && text !== after)
    this.#put(continued?.name ?? name, after, others)
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {Draft[]} others
   */
  #put(name, text, others) {
    const newest = text.trim() ? [{ name, text, saved: Date.now() }] : []
    this.#stored.write([...newest, ...others].slice(0, MOST_DRAFTS))
  }
}

/** What stood unsolved in the field over each linked program, for Back and reload in this tab. */
export class Unsolved {
  #stored = new Stored("sessionStorage", "unsolved 1", /** @type {{linked: string, text: string}[]} */ ([]))
  #unversioned = new Stored("sessionStorage", "unsent program", /** @type {{linked: string, text: string} | null} */ (null))

  constructor() {
    const older = this.#unversioned.read()
    if (!older) return
    this.set(older.linked, older.text)
    this.#unversioned.write(null)
  }

  /** @param {string} linked */
  over(linked) {
    return this.#stored.read().find(entry => entry.linked === linked)?.text ?? linked
  }

  /**
   * @param {string} linked
   * @param {string} text
   */
  set(linked, text) {
    const others = this.#stored.read().filter(entry => entry.linked !== linked)
    this.#stored.write([...(text === linked ? [] : [{ linked, text }]), ...others].slice(0, MOST_UNSOLVED))
  }
}
