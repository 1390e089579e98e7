// What the browser keeps. docs/links.md gives each format.

/**
 * One stored value. Each version has a key of its own, so an older release leaves a newer one alone.
 * @template Value
 */
export class Stored {
  #area
  #key
  #lastWritten

  /**
   * @param {"localStorage" | "sessionStorage"} area
   * @param {string} key
   * @param {Value} empty
   */
  constructor(area, key, empty) {
    this.#area = area
    this.#key = key
    this.#lastWritten = empty
  }

  /** @returns {Value} */
  read() {
    try {
      return JSON.parse(globalThis[this.#area].getItem(this.#key) ?? "null") ?? this.#lastWritten
    } catch {
      return this.#lastWritten
    }
  }

  /** @param {Value} value */
  write(value) {
    this.#lastWritten = value
    try {
      globalThis[this.#area].setItem(this.#key, JSON.stringify(value))
    } catch {
      // A frame in a blog may be refused storage. The value then lasts as long as the page.
    }
  }
}
