// A player's picture of a game's table or board. It is drawn afresh at its real width, so its
// text never shrinks.

import { part } from "../dom.js"
import { shape } from "./drawing.js"
import { player } from "./player.js"

/**
 * @typedef {Record<"exact" | "simulated" | "flow" | "grey" | "ink" | "gold", string>} Palette
 * @typedef {import("./player.js").Replay} Replay
 * @typedef {import("./player.js").Caption & {height: number, parts: import("./drawing.js").Parts}} Drawing
 */

/**
 * What a scene's script is asked to draw.
 * @template Scene
 * @typedef {object} Moment
 * @property {Scene} scene
 * @property {Palette} palette
 * @property {number} step
 * @property {number} last
 * @property {number} width
 * @property {boolean} hasAdvanced Whether the step before this one was on show.
 * @property {string} choice
 * @property {(choice: string) => void} choose
 */

/** @type {WeakMap<Element, (width: number) => number>} */
const heights = new WeakMap()

/**
 * How tall a drawing would be at another width.
 * @param {Element} svg
 * @param {number} width
 */
export const heightAt = (svg, width) => heights.get(svg)?.(width) ?? svg.clientHeight

/** @template Scene */
class Canvas {
  #shown = { source: "", step: -1, choice: "", width: 0 }
  #caption = { words: "" }
  #root
  #svg
  #draw

  /**
   * @param {HTMLElement} root
   * @param {(moment: Moment<Scene>) => Drawing} draw
   */
  constructor(root, draw) {
    this.#root = root
    this.#svg = shape("svg", { class: "drawing", "font-size": 13 })
    this.#draw = draw
    root.prepend(this.#svg)
  }

  /** @type {import("./player.js").Picture["show"]} */
  show({ scene, palette, last, title, alt }, { view, step, choice }, choose) {
    const before = this.#shown
    const now = { source: JSON.stringify([view, scene]), step, choice, width: this.#root.clientWidth }
    // A run that changes nothing must not cut an animation short.
    const isSame = now.source === before.source && now.width === before.width
    if (!now.width || (isSame && step === before.step && choice === before.choice)) return this.#caption
    this.#shown = now

    const moment = { scene: /** @type {Scene} */ (scene), palette, step, last, choice, choose }
    const drawing = this.#draw({ ...moment, width: now.width, hasAdvanced: isSame && step === before.step + 1 })
    heights.set(this.#svg, width => this.#draw({ ...moment, width, hasAdvanced: false }).height)
    this.#paint(drawing, now.width)
    this.#svg.ariaLabel = `${title}. ${alt}`
    return (this.#caption = drawing)
  }

  /**
   * @param {Drawing} drawing
   * @param {number} width
   */
  #paint({ parts, height }, width) {
    const svg = this.#svg
    const focused = svg.querySelector(":focus")?.getAttribute("data-index")
    svg.replaceChildren(shape("g", {}, parts))
    svg.setAttribute("height", String(height))
    svg.setAttribute("viewBox", `0 0 ${width} ${height}`)
    svg.setAttribute("role", svg.querySelector("[role='button']") ? "group" : "img")
    if (focused) part(svg, `[data-index="${focused}"]`)?.focus({ preventScroll: true })
  }
}

/**
 * A scene's script ends with `export default drawnBy(draw)`.
 * @template Scene
 * @param {(moment: Moment<Scene>) => Drawing} draw
 */
export const drawnBy = draw => player(root => new Canvas(root, draw))
