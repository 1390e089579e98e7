// Parts for drawings. Their looks are attributes, since a saved picture has no style sheet.

import { backgroundColour } from "../streamlit.js"
import { grouped } from "../words.js"

/**
 * @typedef {Node | string | false | null | undefined | Parts[]} Parts
 * @typedef {Record<string, string | number | boolean>} Attributes
 * @typedef {[number, number]} Point
 */

const SVG = "http://www.w3.org/2000/svg"
const FONT_SIZE = 13
const GLIDE_MILLISECONDS = 450
const PIPS = [[4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]] // on a 3 × 3 grid

const mayMove = () => !matchMedia("(prefers-reduced-motion: reduce)").matches
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"))

/** @param {number} count */
export const range = count => Array.from({ length: count }, (_, index) => index)

/** @type {(parts: Parts) => (Node | string)[]} */
const flattened = parts => (Array.isArray(parts) ? parts.flatMap(flattened) : parts ? [parts] : [])

/**
 * A child that is a string stays text. One that is false is left out.
 * @param {string} name
 * @param {Attributes} attributes
 * @param {Parts[]} children
 */
export function shape(name, attributes = {}, ...children) {
  const made = document.createElementNS(SVG, name)
  for (const [attribute, value] of Object.entries(attributes)) made.setAttribute(attribute, String(value))
  made.append(...flattened(children))
  return made
}

/**
 * @param {Point} middle
 * @param {string | number} text
 * @param {Attributes} attributes
 */
export function label([x, y], text, attributes = {}) {
  const look = { dy: "0.35em", "text-anchor": "middle", fill: "currentColor" }
  return shape("text", { x, y, ...look, ...attributes }, String(text))
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} stroke
 * @param {Attributes} attributes
 */
export function segment([x1, y1], [x2, y2], stroke, attributes = {}) {
  return shape("line", { x1, y1, x2, y2, stroke, ...attributes })
}

// The look of a shape that hides what lies beneath it.
export const paper = () => ({ class: "paper", fill: backgroundColour() })

/**
 * Measured in the font of a saved picture, which is wider than the page's.
 * @param {string} text
 */
export function widthOf(text, size = FONT_SIZE) {
  ruler.font = `${size}px sans-serif`
  return ruler.measureText(text).width
}

/**
 * @param {string} text
 * @param {number} width
 */
export function shortened(text, width) {
  if (widthOf(text) <= width) return text
  const letters = [...text].slice(0, width / 3)
  while (letters.length > 1 && widthOf(`${letters.join("")}…`) > width) letters.pop()
  return `${letters.join("")}…`
}

/**
 * Slide a part into its place from this far away.
 * @param {SVGElement} part
 * @param {Point} offset
 * @param {number} delay
 */
export function glide(part, [dx, dy], delay) {
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration: GLIDE_MILLISECONDS, delay, easing: "ease-in-out", fill: "backwards" }
  if (mayMove()) part.animate({ translate: [`${dx}px ${dy}px`, "0 0"] }, timing)
  return part
}

/**
 * A die that shows pips for a number up to 6, and otherwise its face as text.
 * @param {Point} middle
 * @param {number} size
 * @param {number | string} face
 * @param {{ink: string, edge?: string, tumbles?: boolean}} look
 */
export function die([x, y], size, face, { ink, edge = ink, tumbles = false }) {
  const pips = typeof face === "number" && PIPS[face - 1]
  const text = typeof face === "number" ? grouped(face) : face
  const offset = (/** @type {number} */ line) => (line - 1) * 0.26 * size
  const fontSize = size * Math.min(0.55, 1.4 / text.length)
  const square = { x: x - size / 2, y: y - size / 2, width: size, height: size, rx: size / 5 }
  const drawn = shape(
    "g",
    { class: "die", "data-face": face },
    shape("rect", { ...square, fill: "white", stroke: edge, "stroke-width": edge === ink ? 2 : 4 }),
    pips
      ? pips.map(pip =>
          shape("circle", { cx: x + offset(pip % 3), cy: y + offset(Math.floor(pip / 3)), r: size / 11, fill: ink }),
        )
      : label([x, y], text, { fill: ink, "font-size": fontSize, "font-weight": 700 }),
  )
  if (tumbles && mayMove()) drawn.animate({ rotate: ["-120deg", "0deg"], scale: [0.5, 1] }, 250)
  return drawn
}
