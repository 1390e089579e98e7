// A player's picture that is a plotly figure, which stands just above it with a frame for each step.

import { player } from "../player/player.js"

/**
 * @typedef {HTMLElement & {layout?: {meta?: number}}} Plot Its `meta` is the step on show.
 * @typedef {{animate: (plot: Plot, frames: string[], how: object) => Promise<unknown>}} Plotly
 */

const AT_ONCE = { mode: "immediate", frame: { duration: 0 }, transition: { duration: 0 } }

class Frames {
  /** @type {number | null} */
  #step = null
  #isMoving = false
  #picture

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#picture = /** @type {HTMLElement} */ (root.closest('[class*="st-key-picture_"]'))
    // The figure may be drawn after the player, and is replaced whenever its data changes.
    const observer = new MutationObserver(() => (root.isConnected ? this.#catchUp() : observer.disconnect()))
    observer.observe(this.#picture, { childList: true, subtree: true })
  }

  /** @type {import("../player/player.js").Picture["show"]} */
  show({ scene }, { step }) {
    this.#step = step
    this.#catchUp()
    return /** @type {{captions: import("../player/player.js").Caption[]}} */ (scene).captions[step]
  }

  async #catchUp() {
    const plot = /** @type {Plot | null} */ (this.#picture.querySelector(".js-plotly-plot"))
    const isDrawn = plot?.querySelector(".cartesianlayer > *")
    if (!plot || !isDrawn || this.#isMoving || this.#step === null || plot.layout?.meta === this.#step) return
    const { Plotly } = /** @type {Window & {Plotly?: Plotly}} */ (window)
    this.#isMoving = true
    try {
      await Plotly?.animate(plot, [String(this.#step)], AT_ONCE)
    } catch {
      return // the figure is of the view before, and its successor will be noticed
    } finally {
      this.#isMoving = false
    }
    this.#catchUp()
  }
}

export default player(root => new Frames(root))
