// A visitor's game, step by step: the newest outcomes, the line that drew them, and the variables.

import { drawnBy } from "../player/canvas.js"
import { die, label, segment, shape } from "../player/drawing.js"

/**
 * @import { Moment, Palette } from "../player/canvas.js"
 *
 * @typedef {{line: number, outcome: string, face: number | string, isChoice: boolean, values: (string | null)[]}} Step
 * @typedef {{lines: string[], names: string[], steps: Step[], ending: string}} Log
 */

const DIE = 38
const ROW = 22
const CODE = { "text-anchor": "start", "font-family": "monospace" }
const CODE_LETTER = 7.9 // pixels

/**
 * @param {string} text
 * @param {number} width
 */
const clipped = (text, width) => {
  const room = Math.floor(width / CODE_LETTER)
  return text.length > room ? `${text.slice(0, room - 1)}…` : text
}

/**
 * As many as fit, in the order drawn. All but the newest are faded.
 * @param {Step[]} steps
 * @param {number} width
 * @param {Palette} palette
 * @param {boolean} hasAdvanced
 */
function outcomes(steps, width, palette, hasAdvanced) {
  const shown = steps.slice(-Math.floor(width / (DIE + 8)))
  return shown.map(({ face, isChoice }, index) => {
    const isNewest = index === shown.length - 1
    const look = { ink: palette.ink, edge: isChoice ? palette.exact : palette.ink, tumbles: hasAdvanced && isNewest }
    const drawn = die([DIE / 2 + 2 + index * (DIE + 8), DIE / 2 + 6], DIE, face, look)
    return shape("g", { opacity: isNewest ? 1 : 0.45 }, drawn)
  })
}

/** @param {Moment<Log>} moment */
function drawLogbook({ scene, palette, step, last, width, hasAdvanced }) {
  const height = DIE + 50 + ROW * scene.names.length
  if (step === 0) {
    const waiting = die([DIE / 2 + 2, DIE / 2 + 6], DIE, "?", { ink: palette.ink })
    return { height, parts: [waiting], words: last ? "Nothing has been rolled yet." : scene.ending }
  }
  const [now, before] = [scene.steps[step - 1], scene.steps[step - 2]]
  const variables = scene.names.map((name, index) => {
    const value = now.values[index]
    const look = { ...CODE, class: "variable", "font-weight": value === before?.values[index] ? 400 : 700 }
    return value !== null && label([2, DIE + 56 + ROW * index], clipped(`${name} = ${value}`, width), look)
  })
  const line = clipped(`${now.line}: ${scene.lines[now.line - 1].trim()}`, width)
  const parts = [
    outcomes(scene.steps.slice(0, step), width, palette, hasAdvanced),
    label([2, DIE + 24], line, { ...CODE, opacity: 0.8 }),
    segment([0, DIE + 40], [width, DIE + 40], palette.grey, { opacity: 0.4 }),
    variables,
  ]
  const told = `Line ${now.line} ${now.isChoice ? "chooses" : "draws"} ${now.outcome}.`
  return { height, parts, words: step === last ? `${told} ${scene.ending}` : told }
}

export default drawnBy(drawLogbook)
